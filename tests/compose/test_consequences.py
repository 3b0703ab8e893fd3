import pytest

from orbis_cli.compose.draft import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from tests.support.positions import pyramid, table, tile

FOREST = tile("G", points=2, kind="forest", needs="B")
LOST = "The forest at {slot} can no longer be met, so its points are lost."
WAIVED = "Infinity already waives {cubes} of its cost."


def draft_of(position, text="take 2,2"):
    return Draft(position, read_move(text))


def ids(*words):
    return [message.id for each in words for message in each.messages()]


@pytest.mark.parametrize(
    ("position", "lines"),
    [
        (
            table(tile("Y", points=1), built=pyramid("RRRR", A1=FOREST, B1="R")),
            [
                "left: +1 point; opens a slot for Y or G",
                "right: +1 point; loses the forest at A1; opens a slot for R or Y",
            ],
        ),
        (
            table(tile("B"), built=pyramid("RR", A1=FOREST)),
            [
                "left: +2 points; meets the forest at A1; opens a slot for G or B",
                "right: +0 points; opens a slot for R or B",
            ],
        ),
        (
            table(tile("Y", points=3, kind="village", offering=2), "RB"),
            ["yes: +3 points; leaves you no cubes", "no: +0 points; leaves you RB"],
        ),
        (table(tile("G", "G"), "R"), ["yes: -1 point; leaves you R", "no: nothing is played"]),
        (table(tile("G", "G"), "RRRBBB"), ["R:G: leaves you BBB", "B:G: leaves you RRR"]),
        (table(tile("G", "*"), "RBB"), ["R: leaves you BB", "B: leaves you RB"]),
        (
            table(tile("R", kind="volcano", cubes="B"), lying={"1,1": "B", "3,3": "BBW"}),
            ["yes: +0 points; leaves you no cubes", "no: +0 points; leaves you no cubes"],
        ),
    ],
)
def test_a_question_gives_each_answers_consequence(position, lines):
    question = draft_of(position).question
    assert list(map(str, question.consequences)) == lines
    assert str(question.wording).splitlines()[-3:] == [
        *(f"  {line}" for line in lines),
        str(question.sentence),
    ]


def test_a_move_that_loses_a_forest_says_so():
    position = table(tile("Y"), built=pyramid("RRRR", A1=FOREST, B1="R"))
    assert ids(*draft_of(position, "take 2,2 at right").decisions) == [LOST]
    assert draft_of(position, "take 2,2 at left").decisions == ()


@pytest.mark.parametrize("infinity", ["R", "W"])
def test_a_cost_that_is_too_high_says_what_infinity_waives(infinity):
    position = table(tile("G", "RG"), infinity=infinity)
    with pytest.raises(OrbisError) as refusal:
        draft_of(position, "take 2,2 at right")
    for words in (refusal.value.cause, draft_of(position).question.wording):
        assert ids(words).count(WAIVED) == (infinity == "R")
