"""A move while it is being chosen, and the reasons for what was filled in without asking."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from orbis_cli.compose.complete import full_move, with_god_id
from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Plural, Sentences, Words
from orbis_cli.notation.write import clauses
from orbis_cli.rules.cubes import CUBE_LIMIT, TRADE_RATE, can_pay, without
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT, SLOT_NAMES
from orbis_cli.rules.terms import Terms, chosen_tile, terms_of

if TYPE_CHECKING:
    from orbis_cli.compose.questions import Question


@dataclass(frozen=True)
class Draft:
    """Always stands for a legal move: making one of an illegal move raises OrbisError.

    while question := draft.question:
        draft = draft.answer(question.default)
    """

    position: Position
    chosen: Move  # what the player typed, with their answers
    exact: bool = False
    answered: frozenset[type["Question"]] = frozenset()
    move: Move = field(init=False)  # the full move, with defaults for whatever is unanswered

    def __post_init__(self) -> None:
        object.__setattr__(self, "chosen", with_god_id(self.position, self.chosen))
        object.__setattr__(self, "move", full_move(self.position, self.chosen, self.exact))

    @cached_property
    def question(self) -> "Question | None":
        """The next choice that has more than one answer."""
        # Most moves are played with no question, and start sooner without this.
        from orbis_cli.compose.open_questions import consequences, open_questions

        questions = open_questions(self.position, self.chosen, self.move)
        question = next((question for question in questions if type(question) not in self.answered), None)
        if question is None:
            return None
        return replace(question, consequences=tuple(consequences(self.position, self.chosen, question)))

    def answer(self, answer: bool | str) -> "Draft":
        """Whatever the question offers is accepted, unless it clashes with a later clause that was typed."""
        question = self.question
        if question is None:
            raise OrbisError("bad-move", Message("The move is complete, so there is nothing to answer."))
        chosen = question.answered(self.chosen, answer)
        return replace(self, chosen=chosen, answered=self.answered | {type(question)})

    @property
    def decisions(self) -> tuple[Words, ...]:
        """Why each flip, trade, cancellation and discard was made for the player, and what the move loses."""
        return tuple(decisions_in(self.position, self.chosen, self.move))


def decisions_in(position: Position, chosen: Move, full: Move) -> Iterator[Words]:
    terms = terms_of(position, full)
    if full.cell is not None and full.waste and not chosen.waste:
        reason = why_unbuildable(position, full.cell)
        flipped = Message("Flipped {cell} to wasteland (-1 point).", cell=CELL_NAMES[full.cell])
        yield Sentences(flipped, reason.cause if reason else None)
    if full.trades and not chosen.trades:
        yield Message(
            "Traded {trades}, {rate} cubes for 1, because you lacked {lacking} to pay.",
            trades=clauses(full)["trade"],
            rate=TRADE_RATE,
            lacking=without(terms.price + chosen.pay, terms.held),
        )
    if full.skip and not chosen.skip:
        yield _why_cancelled(terms, full)
    yield from _losses(position, full)
    if full.discard and not chosen.discard:
        yield Message(
            "Discarded {cubes}, since nobody may keep more than {limit} cubes.",
            cubes=full.discard,
            limit=CUBE_LIMIT,
        )


def _losses(position: Position, full: Move) -> Iterator[Words]:
    outcome = outcome_of(position, full)
    if _builds_lake_in_row_a(position, full):
        yield Message("A lake in row A has no tiles beneath it, so it will be cancelled.")
    elif outcome.tile_lost:
        yield Message("The tile's condition can never be met in that slot, so its points are lost.")
    for index in outcome.lost:
        slot = SLOT_NAMES[index + 1 if full.slot == LEFT else index]
        yield Message("The forest at {slot} can no longer be met, so its points are lost.", slot=slot)
    if outcome.god_lost:
        yield Message("The condition of your god can no longer be met, so its points are lost.")


def _builds_lake_in_row_a(position: Position, full: Move) -> bool:
    if full.cell is None or full.waste:
        return False
    return full.slot in (LEFT, RIGHT) and chosen_tile(position, full.cell).kind == "lake"


def _why_cancelled(terms: Terms, full: Move) -> Message:
    if terms.burn:
        return Message("The volcano is cancelled: the other tiles do not hold {cubes}.", cubes=terms.burn)
    is_sacrifice = full.cell is None
    had_enough = can_pay(terms.held, terms.price, terms.any_price + terms.offering)
    if is_sacrifice and had_enough:
        return Plural(
            "The sacrifice is cancelled: it takes {count} cube, and your move leaves none for it.",
            "The sacrifice is cancelled: it takes {count} cubes, and your move leaves none for it.",
            terms.offering,
        )
    if is_sacrifice:
        return Plural(
            "The sacrifice is cancelled: it takes {count} cube, and you have too few.",
            "The sacrifice is cancelled: it takes {count} cubes, and you have too few.",
            terms.offering,
        )
    if had_enough:
        return Plural(
            "The village is cancelled: it takes {count} cube, and your move leaves none for it.",
            "The village is cancelled: it takes {count} cubes, and your move leaves none for it.",
            terms.offering,
        )
    return Plural(
        "The village is cancelled: it takes {count} cube, and you have too few.",
        "The village is cancelled: it takes {count} cubes, and you have too few.",
        terms.offering,
    )
