"""A move in the making."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from orbis_cli.compose.advice import full_move
from orbis_cli.compose.decisions import decisions_in
from orbis_cli.compose.gods import with_god_id
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Words
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position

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
        # Most moves are played with no question, and start sooner without these.
        from orbis_cli.compose.consequences import consequences
        from orbis_cli.compose.open_questions import open_questions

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
