import json
from collections import Counter

import pytest

from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.pieces import TILE_KINDS

EDITION = pieces_of(built_in_edition())


def test_the_built_in_edition_is_true_to_what_is_known_of_the_box():
    tiles, gods = EDITION.tiles, {god.id: god for god in EDITION.gods}
    assert Counter(tile.era for tile in tiles) == {1: 20, 2: 20, 3: 25}
    assert sorted(tile.infinity for tile in tiles if tile.infinity) == sorted("RYGBW")
    assert sum(not tile.cost for tile in tiles if tile.era == 1) > 10
    assert {tile.symbols for tile in tiles if tile.kind == "temple"} == {1, 2}
    for measure in (lambda tile: len(tile.cost), lambda tile: tile.points):
        means = [
            sum(measure(tile) for tile in tiles if tile.era == era) / n
            for era, n in ((1, 20), (2, 20), (3, 25))
        ]
        assert means == sorted(set(means))
    assert len({god[2:] for god in gods.values()}) == 10
    assert {god.kind for god in gods.values()} == {"plain", "gift", "sacrifice", "most", "fewest", "set"}
    assert (gods["love"].gift, gods["love"].points) == (5, 1)
    assert (gods["oceans"].things, gods["oceans"].points, gods["fire"].things) == (("B",), 3, ("volcano",))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_game_size_has_every_kind_and_even_colours(players):
    tiles = [tile for tile in EDITION.tiles if tile.min_players <= players]
    assert {tile.kind for tile in tiles} == {"plain", *TILE_KINDS}
    colours = Counter(tile.colour for tile in tiles).values()
    assert max(colours) - min(colours) <= 1


def test_show_says_whose_tiles_these_are(ann):
    out = ann.ok("edition show")
    assert all(
        words in out for words in ("not the publisher's", "unofficial", "Tim Armstrong", "Space Cowboys")
    )


def test_changed_tiles_are_not_called_our_own_whatever_their_name(ann):
    box = json.loads(ann.ok("edition export"))
    box["tiles"][0]["points"] = 9
    (ann.folder / "box.json").write_text(json.dumps(box))
    assert "own design" not in ann.ok("edition show box.json")
    ann.ok("new")
    assert "own design" in ann.ok("edition show save.json")


def test_an_owners_edition_goes_into_the_save_and_comes_out_again(ann):
    exported = ann.ok("edition export")
    assert "null" not in exported
    box = json.loads(exported) | {"name": "My Box"}
    box["tiles"][0]["points"] = 9
    (ann.folder / "box.json").write_text(json.dumps(box))
    ann.ok("new --edition box.json")
    (ann.folder / "box.json").unlink()
    assert json.loads(ann.ok("edition export save.json")) == box
    assert ann.json("edition check save.json")["name"] == "My Box"
    assert "publisher" not in ann.ok("edition show save.json")


def test_an_edition_typed_by_hand(ann):
    text = ann.ok("edition export")
    typed = (
        text.replace('"colour": "R"', '"Colour": "Red"')
        .replace('"farm"', '"FARM"')
        .replace('"of": "B"', '"of": "blue"')
    )
    typed = typed.replace('"cubes": "RG"', '"cubes": "red, green"').replace(
        '"cubes": "G*"', '"cubes": "g any"'
    )
    (ann.folder / "box.json").write_bytes(typed.replace("\n", "\r\n").encode("utf-16"))
    assert typed != text == ann.ok("edition export box.json")


def test_a_syntax_slip_is_pointed_at(ann):
    (ann.folder / "box.json").write_text('{\n  "format": "orbis-edition"\n  "version": 1\n}')
    assert "line 3, column 3" in ann.refused(3, "syntax", "edition check box.json")


def test_check_lists_every_fault_at_once(ann):
    box = json.loads(ann.ok("edition export"))
    tiles = {tile["id"]: tile for tile in box["tiles"]}
    tiles["r1"]["cost"] = "RX"
    tiles["r2"]["effect"]["infinity"] = "R"
    tiles["r3"]["effect"]["cubes"] = "*"
    tiles["y3"]["colour"] = "B"
    tiles["w2"]["effect"]["number"] = tiles["w4"]["effect"]["number"]
    tiles["g1"]["effect"]["kind"] = "castle"
    tiles["g2"]["id"] = "b1"
    del tiles["b2"]["era"]
    box["tiles"].remove(tiles["w13"])
    box["gods"][0]["points"] = "one"
    box["temple_tokens"]["3"].pop()
    (ann.folder / "box.json").write_text(json.dumps(box))
    expected = (
        "tile r1, cost;tile r2, effect;tile r3, effect.cubes;tile y3, colour;tile w2, effect.number;"
        "tile g1, effect.kind;tile b1, id;tile b2, era;4 players need 65 tiles;"
        "god love, points;temple_tokens.3"
    )
    for command in ("edition check box.json", "new --edition box.json"):
        message = ann.refused(3, "bad-edition", command)
        assert [fault for fault in expected.split(";") if fault not in message] == []
