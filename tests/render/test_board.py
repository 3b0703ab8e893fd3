import os
import re
from pathlib import Path
from random import Random

import pytest
from wcwidth import wcswidth

import orbis_cli
from orbis_cli.compose.complete import full_moves
from orbis_cli.editions.model import pieces_of
from orbis_cli.messages import speaking
from orbis_cli.notation.read import read_move
from orbis_cli.record.sight import public_sight, sight_after
from orbis_cli.render.frame import table
from orbis_cli.render.sentences import story
from orbis_cli.render.text.board import board
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Player, deal, refill, set_up
from orbis_cli.rules.turn import play
from tests.support import positions
from tests.support.games import played, random_edition
from tests.support.machine import ROOT, words
from tests.support.positions import pyramid, tile

SAVE = Path("save.json")


@pytest.mark.parametrize("players", ["Ann,Bo", "김민수,Zoë,👩‍👩‍👧," + "가" * 60])
def test_every_line_has_72_columns_and_two_borders(players):
    game = played(
        15 * len(players.split(",")), players, notes=None if players.isascii() else "좋은 수 " * 30 + "x" * 99
    )
    for turn in range(len(game.turns) + 1):
        text = board(sight_after(game, turn)._replace(current=True), SAVE)
        assert {(wcswidth(line), line[0] in "+|", line[-1] in "+|") for line in text.splitlines()} == {
            (72, True, True)
        }
        assert text.isascii() == players.isascii()


def test_the_board_tells_what_happened_since_the_movers_last_turn():
    text = words(board(public_sight(played(7, "Ann,Bo,Cy")), SAVE))
    assert "turn 8: Bo to move" in text and " 6. Cy " in text and " 7. Ann " in text and " 5. Bo " not in text


@pytest.mark.parametrize("players", [2, 3, 4])
def test_transcripts(players):
    """To accept a change, run with UPDATE_TRANSCRIPTS=1 and read the diff."""
    game = orbis_cli.load(ROOT / "samples" / f"finished-{players}.json")
    middle = board(sight_after(game, 9 * players)._replace(current=True), SAVE)
    transcript = "\n".join(
        [*map(str, story.lines_of(game.events)), "", middle, score_sheet(public_sight(game)), ""]
    )
    path = ROOT / "tests" / "transcripts" / f"{players}-players.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(transcript, encoding="utf-8")
    assert transcript == path.read_text(encoding="utf-8")


def test_a_table_takes_markup_and_wide_names_as_text():
    assert table([("[bold]민수", 7), (":smile:", 12)], right=[1]) == ["[bold]민수   7", ":smile:     12"]


def board_of(position):
    return board(public_sight(played(0))._replace(position=position), None)


def row(text, start):
    return next(words(line) for line in text.splitlines() if line.strip("| ").startswith(start))


@pytest.mark.parametrize(
    ("middle", "cubes", "built", "ending"),
    [
        (tile("B", "", 2, "lake", needs="R"), "", "GG", "scores 0 +0"),
        (tile("B", "", 2, "lake", needs="R"), "", "RBG", "+2 at B1 +0"),
        (tile("Y", "", 2, "village", offering=3), "WW", "", "scores 0 +0"),
        (tile("G", "", 3, "forest", needs="R"), "", "", "+3? +3?"),
        (tile("G", "", 3, "forest", needs="R"), "", "RB", "+3 at left +3?"),
        (tile("B", "B", 2), "WWW", "", "+2, trade -"),
        (tile("B", "RGG*", 2), "G", "", "lacks RG* -"),
        (tile("B", "", 2), "", "RRRRR", "no slot +2"),
        (tile("B", "G", 2), "", "RRRRR", "no slot, lacks G -"),
    ],
)
def test_a_tile_says_what_it_brings_the_mover_and_the_next_player(middle, cubes, built, ending):
    assert row(board_of(positions.table(middle, cubes, built=pyramid(built))), "2,2").endswith(ending)


def test_a_cost_shows_what_infinity_waives_and_a_heap_is_counted():
    position = positions.table(tile("B", "RRG", 2), infinity="R", lying={"2,2": "R" * 9 + "G" * 4})
    assert row(board_of(position), "2,2") == "2,2 B region 2 G(RR) 9R4G +2 +2"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_slot_that_a_tile_names_can_be_typed(language):
    position = positions.table(tile("G", "", 3, "forest", needs="R"), built=pyramid("RB"))
    with speaking(language):
        clause = re.search(r"\+3 (.*) \+3\?", row(board_of(position), "2,2"))[1]
    assert read_move(f"take 2,2 {clause}").slot == "left"


def test_each_god_shows_how_it_stands_for_each_player():
    gods = [
        God("sea", "Sea", 3, "most", things=("B",)),
        God("few", "Few", 3, "fewest", things=("R",)),
        God("pair", "Pair", 3, "set", things=("R", "B")),
        God("feast", "Feast", 3, "sacrifice", offering=2),
    ]
    players = (Player("WW", pyramid=pyramid("RBB")), Player(pyramid=pyramid("B")))
    text = board_of(positions.table(gods=gods, players=players))
    for god, ending in zip(gods, ["2 ok 1x", "1? 0 ok", "2/2 ok 1/2?", "ok ?"], strict=True):
        assert row(text, god.id).endswith(ending)
    text = board_of(positions.table(gods=gods[1:], players=(players[0]._replace(god=gods[0]), players[1])))
    assert row(text, "sea").endswith("2 ok 1") and row(text, "few").endswith("tiles 1 0 ok")


@pytest.mark.parametrize("seed", range(4))
def test_an_owners_edition_keeps_the_borders(seed):
    rng = Random(seed)
    edition = pieces_of(random_edition(rng))
    position = deal(set_up(edition, 2), edition, rng.randrange)
    huge = tile("R", "RYGBW" * 6, 999, "volcano", cubes="RYGBW" * 6)
    wordy = God("x" * 40, "X", 999, "set", things=("R", "Y", "G", "B", "W", "farm", "lake", "temple"))
    position = position._replace(market=(huge, *position.market[1:]), gods=(wordy, *position.gods))
    while not position.over:
        with speaking(("en", "ko")[seed % 2]):
            assert {wcswidth(line) for line in board_of(position).splitlines()} == {72}
        position = refill(play(position, rng.choice(full_moves(position))), rng.randrange)
