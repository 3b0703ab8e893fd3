import os
from pathlib import Path

import pytest
from wcwidth import wcswidth

import orbis_cli
from orbis_cli.record.sight import public_sight, sight_after
from orbis_cli.render.frame import table
from orbis_cli.render.sentences import story
from orbis_cli.render.text.board import board
from orbis_cli.render.text.score_sheet import score_sheet
from tests.support.games import played
from tests.support.machine import ROOT, words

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
