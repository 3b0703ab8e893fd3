import io
from xml.etree import ElementTree

import fontpkg_roboto
import pytest
from PIL import Image, ImageFont

import orbis_cli
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.messages import sentences
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.render.picture.board import picture
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.png import png_of
from orbis_cli.render.picture.shapes import MARK
from orbis_cli.render.picture.tile_sheet import tile_sheet
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.pieces import TILE_KINDS, Edition
from tests.render.test_languages import Wide
from tests.support.games import played
from tests.support.machine import ROOT

SVG = "{http://www.w3.org/2000/svg}"


def test_the_picture_shows_every_piece_with_its_letter_and_marks_the_last_move():
    game = played(14, "<Ann> & \uffff,Bo")
    root = ElementTree.fromstring(picture(public_sight(game)))
    cards = [group for group in root.iter(f"{SVG}g") if group.get("data-cell")]
    for card, tile in zip(cards, game.position.market, strict=True):
        assert tile.colour in card.itertext()
    texts = list(root.itertext())
    assert any(text.startswith("<Ann> & ") for text in texts) and texts.count("A1") == 2
    assert [shape.tag for shape in root.iter() if shape.get("stroke") == MARK] == [f"{SVG}polygon"]
    refills = [card.get("data-cell") for card in cards if "new" in card.itertext()]
    assert refills == [CELL_NAMES[game.turns[-1].move.cell]]


def test_png_draws_text_with_no_font_of_the_machines():
    svg = picture(public_sight(played(0)))
    assert svg.isascii()  # so the machine's fonts are not looked at
    heading = Image.open(io.BytesIO(png_of(svg))).convert("L").crop((0, 0, 840, 100))
    assert sum(heading.histogram()[:100]) > 1000


def test_render_by_suffix_and_turn(ann):
    orbis_cli.save(played(6), ann.save)
    ann.ok("render save.json -o board.PNG")
    assert Image.open(ann.folder / "board.PNG").width == 840
    ann.ok("render save.json -o board.svg --at 2")
    assert "turn 3: Ann to move" in (ann.folder / "board.svg").read_text()
    ann.ok("render save.json -o game.html")
    assert "After turn 2" in (ann.folder / "game.html").read_text(encoding="utf-8")
    ann.refused(2, "usage", "render save.json -o board.gif")
    ann.refused(3, "unwritable", "render save.json -o nowhere/board.svg")


def test_a_heap_of_cubes_stays_on_its_card():
    game = played(2)
    heap = game.position._replace(cubes=("RYYGGB" + "W" * 12, *game.position.cubes[1:]))
    card = ElementTree.fromstring(picture(Sight(game, heap))).find(".//*[@data-cell='1,1']")
    edges = [float(box.get("x")) + float(box.get("width")) for box in card.findall("{*}rect")]
    assert max(edges[1:]) < edges[0]
    assert [label.text for label in card.findall("{*}text")][-6:-1] == ["1R", "2Y", "2G", "1B", "12W"]


def marked(root, kind):
    return [group.get(f"data-{kind}") for group in root.iter() if group.get(f"data-{kind}")]


def span(label):
    width = measured(label.text, int(label.get("font-size")), label.get("font-weight") == "bold")
    left = float(label.get("x")) - width * {None: 0, "middle": 0.5, "end": 1}[label.get("text-anchor")]
    return left, left + width


def test_each_card_and_region_bears_the_emblem_of_its_kind():
    game = played(24)
    root = ElementTree.fromstring(picture(public_sight(game)))

    def kind(tile):
        return "infinity farm" if tile.infinity else tile.kind

    drawn = [marked(group, "emblem") for group in root.iter() if group.get("data-cell")]
    assert drawn == [[kind(tile)] for tile in game.position.market]
    regions = [region for player in game.position.players for region in player.pyramid.regions if region]
    drawn = [marked(group, "emblem") for group in root.iter() if group.get("data-region")]
    assert drawn == [["wasteland" if region.wasteland else kind(region.tile)] for region in regions]


@pytest.mark.parametrize("wide", [False, True])
def test_no_label_overprints_its_neighbour_or_leaves_the_picture(monkeypatch, wide):
    sight = public_sight(played(21, f"{'W' * 20},{'한' * 10}"))
    if wide:
        monkeypatch.setattr(sentences, "catalogue", Wide)
    for block in ElementTree.fromstring(picture(sight)).findall("{*}g"):
        labels = [(float(label.get("y")), *span(label), label.text) for label in block.iter(f"{SVG}text")]
        for n, (y, left, right, words) in enumerate(labels):
            assert left >= 0 and right <= 420, words
            for other_y, other_left, other_right, other in labels[:n]:
                assert abs(y - other_y) > 8 or right <= other_left or other_right <= left, (words, other)


@pytest.mark.parametrize("words", ["WWWWMMMM", "mmmwww", "2 symbols, no. 8", "Illinois - to move"])
def test_a_measure_covers_the_real_font(words):
    font = ImageFont.truetype(fontpkg_roboto.ROOT / "files" / "Roboto[wdth,wght].ttf", 100)
    assert 1 <= measured(words, 100) / font.getlength(words) < 1.2


def test_a_sealed_picture_says_why_a_cell_is_face_down(ann):
    ann.ok("new save.json --players Ann,Bo --sealed")
    ann.ok("render save.json -o board.svg")
    words = " ".join(ElementTree.parse(ann.folder / "board.svg").getroot().itertext())
    assert words.count("face down") == words.count("Sealed game:") == 9


def test_the_sheet_has_every_piece_by_era_and_star(ann):
    orbis_cli.save(played(0), ann.save)
    edition = pieces_of(built_in_edition())
    (ann.folder / "box.json").write_bytes((ROOT / "samples" / "edition.json").read_bytes())
    for number, source in enumerate(["box.json", "--tiles", "save.json --tiles"]):
        ann.ok(f"render {source} -o {number}.svg")
        assert (ann.folder / f"{number}.svg").read_text() == tile_sheet(edition)
    root = ElementTree.fromstring(tile_sheet(edition))
    groups = {tile.id: (tile.era, tile.min_players) for tile in edition.tiles}
    assert sorted(marked(root, "tile")) == sorted(groups)
    assert [groups[tile] for tile in marked(root, "tile")] == sorted(groups.values())
    assert marked(root, "god") == [god.id for god in edition.gods]
    assert len(marked(root, "token")) == sum(map(len, edition.temple_tokens.values()))
    assert set(marked(root, "emblem")) == {*TILE_KINDS, "plain", "infinity farm", "god"}
    ann.refused(2, "usage", "render box.json -o tiles.html")
    ann.refused(2, "usage", "render box.json -o tiles.svg --at 0")


def test_an_empty_box_has_a_sheet_too():
    assert "Era 3, no star: 0 tiles" in tile_sheet(Edition("<empty>", (), (), {}))


def test_an_unfinished_spreadsheet_is_drawn_as_far_as_it_goes(ann):
    ann.ok("edition export --out box.csv")
    box = ann.folder / "box.csv"
    box.write_bytes(b"".join(box.read_bytes().splitlines(keepends=True)[:7]))  # after a header and a name
    assert "orbis edition check box.csv" in ann.ok("render box.csv -o tiles.svg")
    assert len(marked(ElementTree.parse(ann.folder / "tiles.svg").getroot(), "tile")) == 5
