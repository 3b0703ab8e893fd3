"""Whatever a board, a button or a refusal shows of a move can be typed back, in either language."""

import re

import pytest

import orbis_cli
from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Term, speaking
from orbis_cli.notation.read import read_move
from orbis_cli.render.page.guide import CELL_PLACES
from orbis_cli.rules.names import TypedGod, god_name
from tests.support.games import played

SLOTS = {
    "left": [Term("place in a pyramid", "on the left"), "1층 왼쪽", "왼쪽"],
    "right": [Term("place in a pyramid", "on the right"), Term("place in a pyramid", "in row A"), "오른쪽"],
    "B2": [Term("place in a pyramid", "at {slot}", slot="B2"), "B2"],
}
for end in ("left", "right"):
    SLOTS[end].append(Term("slot", "row A, {end}", end=end))


@pytest.fixture(params=["en", "ko"], autouse=True)
def language(request):
    with speaking(request.param):
        yield


def test_every_name_of_a_cell_with_every_name_of_a_slot():
    for cell, place in enumerate(CELL_PLACES):
        row, column = cell // 3 + 1, cell % 3 + 1
        for name in (place, f"{row},{column}", f"{row}행 {column}열", f"row {row}, column {column}"):
            for start in ("", "take ", "가져가기 "):
                assert read_move(f"{start}{name}").cell == cell
                for slot, names in SLOTS.items():
                    for typed in (f"{start}{name} {each}" for each in names):
                        assert (read_move(typed).cell, read_move(typed).slot) == (cell, slot), typed


def test_every_name_of_a_god():
    for god in played(0).edition.gods:
        for name in (god.id, god_name(god), TypedGod(god)):
            assert {read_move(f"{word} {name}").god for word in ("god", "신")} == {god.id}


@pytest.mark.parametrize("turns", [0, 7, 12, 21, 28])
def test_every_move_that_is_listed_or_offered_by_a_refusal(turns):
    game, offered = played(turns), set()
    for move in orbis_cli.moves(game):
        assert read_move(korean.move_in_korean(move)) == read_move(move)
    wrong = (
        "at D1",
        "at left",
        "at A3",
        "pay RRRR",
        "trade R:B",
        "skip",
        "gain R",
        "discard W",
        "burn R@1,1",
    )
    for typed in ("god nobody", *(f"{row},{row} {clause}" for row in (1, 2, 3) for clause in wrong)):
        try:
            orbis_cli.play(game, typed)
        except OrbisError as refusal:
            offered.update(
                re.findall(r"(?m)(?:: |^  )((?:take \d|god \w|가져가기 \d|신 \w).*)$", str(refusal.advice))
            )
    assert offered
    for typed in offered:
        orbis_cli.play(game, typed)
