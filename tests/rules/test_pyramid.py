import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.rules.pyramid import NEIGHBOURS, SLOT_INDEX, SLOT_NAMES, open_slots, unmet_needs
from tests.support.positions import filled, mover_after, pyramid, table, tile
from tests.support.wording import ids_of


def test_row_a_takes_any_colour_at_either_end_up_to_five():
    assert open_slots(pyramid().colours)["G"] == ("right",)
    assert open_slots(pyramid("RRRR").colours)["G"] == ("left", "right")
    assert open_slots(pyramid("RRRRR").colours)["G"] == ()


def test_a_tile_on_the_left_moves_every_name_up_by_one():
    before = pyramid("RYGB", B1="R", B2="Y", B3="G", C1="R", C2="G", D1="R")
    expected = pyramid("WRYGB", B2="R", B3="Y", B4="G", C2="R", C3="G", D2="R")
    assert mover_after(table(tile("W"), built=before), "take 2,2 at left").pyramid == expected


def test_other_names_for_right():
    assert filled(table(), "take 1,1 at left") == "take 1,1 at right"
    assert filled(table(built=pyramid("RY")), "take 1,1 at A3") == "take 1,1 at right"


def test_a_higher_slot_needs_both_tiles_and_one_of_its_colour_or_wasteland():
    slots = open_slots(pyramid("RYG*B").colours)
    assert slots["Y"] == ("B1", "B2", "B3", "B4")
    assert slots["R"] == ("B1", "B3", "B4")
    assert slots["W"] == ("B3", "B4")
    assert open_slots(pyramid("RY").colours)["*"] == ("left", "right", "B1")


@pytest.mark.parametrize(
    ("row_a", "slot", "template", "named"),
    [
        ("RYRYR", "left", "Row A has its five tiles.", []),
        ("RY", "A1", "{slot} is taken.", ["A1"]),
        (
            "RY",
            "A4",
            "Row A has no gaps, so {slot} is not open: a tile joins at the left or the right end.",
            ["A4"],
        ),
        ("RY", "B2", "{slot} needs tiles at both {left} and {right}.", ["B2", "A2", "A3"]),
        (
            "RY",
            "B1",
            "A {colour} region needs {colour} or wasteland beneath it, "
            "and {slot} rests on {left} and {right}.",
            ["green", "B1", "red", "yellow"],
        ),
    ],
)
def test_a_refused_slot_says_why(row_a, slot, template, named):
    with pytest.raises(OrbisError) as caught:
        mover_after(table(tile("G"), built=pyramid(row_a)), f"take 2,2 at {slot}")
    assert (caught.value.code, ids_of(caught.value)[0]) == ("bad-slot", template)
    assert [str(argument) for argument in caught.value.cause.arguments.values()] == named


def test_neighbours():
    def around(name):
        return {SLOT_NAMES[index] for index in NEIGHBOURS[SLOT_INDEX[name]]}

    assert around("B2") == {"B1", "B3", "A2", "A3", "C1", "C2"}
    assert around("A5") == {"A4", "B4"}
    assert around("D1") == {"D2", "C1", "C2"}


@pytest.mark.parametrize(
    ("needs", "beneath", "unmet"),
    [
        ("RY", "YR", ""),
        ("RR", "RY", "R"),
        ("R*", "RY", ""),
        ("R**", "RY", "*"),
        ("RG", "R*", ""),
        ("GB", "R*", "B"),
        ("GB", "**", ""),
        ("G*", "RY", "G"),
    ],
)
@pytest.mark.parametrize("kind", ["forest", "lake"])
def test_ruling_4_each_symbol_needs_a_tile_of_its_own(kind, needs, beneath, unmet):
    piece = tile("G", kind=kind, needs=needs)
    assert unmet_needs(pyramid(beneath, B1=piece), SLOT_INDEX["B1"], piece) == unmet


def test_a_lake_looks_only_beneath_it_and_a_forest_all_around():
    built = pyramid("RRR", B1="B", B2="Y")
    assert unmet_needs(built, SLOT_INDEX["B1"], tile("B", kind="lake", needs="Y")) == "Y"
    assert unmet_needs(built, SLOT_INDEX["B1"], tile("G", kind="forest", needs="Y")) == ""
    assert unmet_needs(built, SLOT_INDEX["A2"], tile("B", kind="lake", needs="*")) == "*"
