import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.rules.pieces import God
from tests.support.positions import filled, pyramid, table, tile

VILLAGE = tile("Y", "*", 3, "village", offering=2)
VOLCANO = tile("R", kind="volcano", cubes="B")


@pytest.mark.parametrize(
    ("position", "short", "full"),
    [
        (table(tile("G", "BB"), "RRRRRRB"), "", "at right trade R:B"),
        (table(tile("G", "BB"), "RRB"), "", "waste at right"),
        (table(tile("G"), built=pyramid("RRRRR")), "", "waste at B1"),
        (table(tile("G", "*"), "RBB"), "", "at right pay B"),
        (table(tile("G", "*"), "RBB", infinity="R"), "", "at right pay R"),
        (table(tile("G", "*"), "RRR"), "pay G", "at right trade R:G pay G"),
        (table(tile("G", kind="farm", cubes="*"), "RYBW"), "", "at right gain G"),
        (table(VILLAGE, "RGB"), "", "at right pay RGB"),
        (table(VILLAGE, "RG"), "", "at right pay R skip"),
        (table(VILLAGE, "RGB"), "pay G", "at right pay G skip"),
        (table(VILLAGE, "RRR"), "trade R:B", "at right trade R:B pay B skip"),
        (table(VOLCANO, lying={"1,1": "B", "3,3": "GB"}), "", "at right burn B@3,3"),
        (table(VOLCANO, lying={"2,2": "B"}), "", "at right skip"),
        (table(cubes="RRRRYYYYYY", lying={"2,2": "W"}), "", "at right discard Y"),
        (table(tile("G", kind="farm", cubes="*"), "RR"), "trade R:B", "at right trade R:B gain R"),
        (table(tile("G", "*"), "RRRRRRRRYB", {"2,2": "GG"}), "discard Y", "at right pay R discard Y"),
        (table(tile("G", kind="farm", cubes="*"), "R" * 10), "discard W", "at right gain W discard W"),
        (table(tile("B", points=3, kind="lake", needs="YB"), built=pyramid("RBY")), "", "at B2"),
        (table(tile("G", points=3, kind="forest", needs="Y"), built=pyramid("YRR")), "", "at left"),
        (
            table(tile("Y"), built=pyramid([tile("G", points=3, kind="forest", needs="Y"), "R"])),
            "",
            "at left",
        ),
        (table(tile("Y"), built=pyramid("YR")), "", "at B1"),
    ],
)
def test_what_is_filled_in(position, short, full):
    assert filled(position, f"take 2,2 {short}") == f"take 2,2 {full}"


def test_a_sacrifice_is_made_if_it_can_be():
    gods = [God("hunger", "Hunger", 4, "sacrifice", offering=2)]
    assert filled(table(cubes="RY", gods=gods), "god hunger") == "god hunger pay RY"
    assert filled(table(cubes="R", gods=gods), "god hunger") == "god hunger skip"


@pytest.mark.parametrize(
    ("position", "short", "code"),
    [
        (table(tile("G", "B")), "at right", "cannot-pay"),
        (table(tile("G", "BB"), "RRRRRR"), "trade R:B", "cannot-pay"),
        (table(tile("G", "**"), "RRR"), "pay R", "bad-clause"),
        (table(tile("G", kind="farm", cubes="**")), "gain R", "bad-clause"),
        (table(cubes="R" * 10, lying={"2,2": "RRR"}), "discard R", "bad-clause"),
    ],
)
def test_a_given_clause_is_never_extended_and_only_a_bare_move_flips(position, short, code):
    with pytest.raises(OrbisError) as caught:
        filled(position, f"take 2,2 {short}")
    assert caught.value.code == code
