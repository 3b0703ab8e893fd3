from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from orbis_cli.compose.complete import full_move
from orbis_cli.compose.draft import Draft
from orbis_cli.compose.questions import Burn, Discard, Flip, Gain, Pay, Slot, Trade, UseEffect
from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.rules.cubes import ordered
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.pieces import God
from orbis_cli.rules.turn import play
from tests.support.positions import pyramid, table, tile
from tests.support.wording import ids_in, ids_of

VILLAGE = tile("Y", kind="village", offering=2)
VOLCANO = tile("R", kind="volcano", cubes="B")
HUNGER = God("hunger", "Hunger", 4, "sacrifice", offering=2)


def draft_of(position, text="take 2,2"):
    return Draft(position, read_move(text))


def by_default(draft):
    """Each draft on the way, when every question gets its default."""
    drafts = [draft]
    while question := drafts[-1].question:
        drafts.append(drafts[-1].answer(question.default))
    return drafts


def answers_to(question):
    match question:
        case Flip():
            return {True}
        case UseEffect():
            return {True, False}
        case Slot(options=options) | Trade(options=options):
            return set(options)
        case Pay(count=count, spare=cubes) | Discard(count=count, held=cubes):
            return {"".join(picked) for picked in combinations(cubes, count)}
        case Gain(count=count, colours=colours):
            return {"".join(picked) for picked in combinations_with_replacement(colours, count)}
        case Burn(wanted=wanted, lying=lying):
            by_colour = [
                combinations([word for word in lying if word[0] == colour], wanted.count(colour))
                for colour in dict.fromkeys(wanted)
            ]
            return {" ".join(sum(picked, ())) for picked in product(*by_colour)}


def random_draft(rng):
    def cubes(least, most, letters="RRYYGBW"):
        return ordered("".join(rng.choices(letters, k=rng.randint(least, most))))

    cost = cubes(0, 3, "RGBW*")
    middle = rng.choice(
        [
            tile("G", cost, kind="farm", cubes=cubes(1, 3, "RG**")),
            tile("Y", cost, kind="village", offering=rng.randint(1, 3)),
            tile("R", cost, kind="volcano", cubes=cubes(1, 2, "RB")),
        ]
    )
    lying = {name: cubes(0, 2) for name in CELL_NAMES} | {"2,2": cubes(0, 5)}
    gods = [HUNGER, God("love", "Love", 1, "gift", gift=3)]
    position = table(middle, cubes(0, 10), lying, pyramid(cubes(0, 5)), cubes(0, 1), gods)
    return draft_of(position, rng.choice(["take 2,2"] * 8 + ["god hunger", "god love"]))


def test_whatever_is_offered_is_accepted_and_the_defaults_are_the_full_move():
    rng, kinds = Random(0), set()
    for _ in range(300):
        first = random_draft(rng)
        *asking, last = by_default(first)
        assert last.move == first.move == full_move(first.position, first.chosen)
        for draft in asking:
            question = draft.question
            kinds.add(type(question))
            answers = answers_to(question)
            assert question.default in answers and str(question.wording)
            moves = {draft.answer(answer).move for answer in answers}
            assert len(moves) == len(answers)
            assert len(moves) > 1 or isinstance(question, Flip)
            assert all(play(draft.position, move).turn == 1 for move in moves)
    assert kinds == {Flip, Slot, UseEffect, Trade, Pay, Gain, Burn, Discard}


@pytest.mark.parametrize(
    ("position", "asked"),
    [
        (table(tile("G", "*"), "RR"), []),
        (table(tile("G", "*"), "RB"), [Pay]),
        (table(tile("G", "**"), "RB"), []),
        (table(tile("G", "G"), "RRRB"), []),
        (table(tile("G", "G"), "RRRBBB"), [Trade]),
        (table(tile("G", "GG"), "RRRBBB"), []),
        (table(tile("G", "G"), built=pyramid("R")), [Flip, Slot]),
        (table(VOLCANO, lying={"1,1": "BB"}), [UseEffect]),
        (table(VOLCANO, lying={"1,1": "B", "3,3": "B"}), [UseEffect, Burn]),
        (table(cubes="R" * 10, lying={"2,2": "R"}), []),
        (table(cubes="R" * 10, lying={"2,2": "B"}), [Discard]),
        (table(built=pyramid("RYYYY")), []),
    ],
)
def test_only_real_choices_are_asked(position, asked):
    assert [type(draft.question) for draft in by_default(draft_of(position))[:-1]] == asked


def test_an_answer_makes_a_new_draft_and_leaves_the_rest_to_defaults():
    first = draft_of(table(tile("G", "*"), "RBB", built=pyramid("R")))
    second = first.answer("left")
    assert first.question == Slot(("left", "right"), default="right")
    assert second.question == Pay(count=1, held="RBB", spare="RBB", default="B")
    assert write_move(second.chosen) == "take 2,2 at left"
    assert write_move(second.move) == "take 2,2 at left pay B"


@pytest.mark.parametrize(
    ("position", "answer", "code"),
    [
        (table(built=pyramid("R")), "D1", "bad-slot"),
        (table(built=pyramid("R")), "up", "bad-move"),
        (table(built=pyramid("R")), True, "bad-move"),
        (table(VILLAGE, "RB"), "no", "bad-move"),
        (table(tile("G", "*"), "RB"), "W", "cannot-pay"),
        (table(tile("G", "G")), False, "cannot-pay"),
        (table(tile("G"), built=pyramid("RRRRR")), False, "bad-slot"),
        (table(), "right", "bad-move"),
    ],
)
def test_an_answer_that_is_refused(position, answer, code):
    draft = draft_of(position)
    with pytest.raises(OrbisError) as caught:
        draft.answer(answer)
    assert caught.value.code == code


def test_an_exact_draft_fills_in_nothing():
    with pytest.raises(OrbisError) as caught:
        Draft(table(), read_move("take 2,2"), exact=True)
    assert caught.value.code == "missing-clause"


@pytest.mark.parametrize(
    ("position", "text", "template"),
    [
        (table(tile("G", "G")), "take 2,2", "Flipped {cell} to wasteland (-1 point)."),
        (
            table(tile("G", "G"), "RRR"),
            "take 2,2",
            "Traded {trades}, {rate} cubes for 1, because you lacked {lacking} to pay.",
        ),
        (table(VOLCANO), "take 2,2", "The volcano is cancelled: the other tiles do not hold {cubes}."),
        (
            table(VILLAGE),
            "take 2,2",
            "The village is cancelled: it takes {count} cube, and you have too few.",
        ),
        (
            table(VILLAGE, "RRR"),
            "take 2,2 trade R:B",
            "The village is cancelled: it takes {count} cube, and your move leaves none for it.",
        ),
        (
            table(gods=[HUNGER]),
            "god hunger",
            "The sacrifice is cancelled: it takes {count} cube, and you have too few.",
        ),
        (
            table(cubes="RRR", gods=[HUNGER]),
            "god hunger trade R:B",
            "The sacrifice is cancelled: it takes {count} cube, and your move leaves none for it.",
        ),
        (
            table(tile("B", kind="lake", needs="R")),
            "take 2,2",
            "A lake in row A has no tiles beneath it, so it will be cancelled.",
        ),
        (
            table(cubes="R" * 10, lying={"2,2": "R"}),
            "take 2,2",
            "Discarded {cubes}, since nobody may keep more than {limit} cubes.",
        ),
    ],
)
def test_each_decision_has_its_reason(position, text, template):
    (decision,) = draft_of(position, text).decisions
    assert ids_in(decision)[0] == template


def test_what_the_player_answered_was_not_decided_for_them():
    assert draft_of(table(tile("G", "G"))).answer(True).decisions == ()
    assert draft_of(table(VILLAGE, "RB")).answer(False).decisions == ()


@pytest.mark.parametrize(
    ("position", "text", "template", "offers"),
    [
        (table(tile("G", "G")), "take 2,2 at right", "You can flip it: {move}", ["take 2,2 waste at right"]),
        (
            table(tile("G", "*"), "R"),
            "take 2,2 pay B",
            "This would work: {move}",
            ["take 2,2 at right pay R"],
        ),
        (
            table(built=pyramid("R")),
            "take 2,2 at D1",
            "These would work:\n{moves}",
            ["take 2,2 at left", "take 2,2 at right"],
        ),
    ],
)
def test_a_refusal_offers_moves_that_work(position, text, template, offers):
    with pytest.raises(OrbisError) as caught:
        draft_of(position, text)
    (remedy,) = caught.value.remedies
    (offered,) = remedy.arguments.values()
    assert ids_of(caught.value)[-1] == template
    assert [line.strip() for line in str(offered).splitlines()] == offers
    assert all(play(position, read_move(offer)).turn == 1 for offer in offers)
