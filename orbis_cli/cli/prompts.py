"""Asking at a terminal."""

import typer

from orbis_cli.cli.output import console
from orbis_cli.compose.draft import Draft
from orbis_cli.compose.questions import Flip, Question, YesOrNo
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position


def ask(position: Position, move: Move) -> Move:
    """The move with the player's answers added. What had only one answer is still left to be filled in."""
    draft = Draft(position, move)
    while question := draft.question:
        try:
            draft = draft.answer(_answer_to(question))
        except OrbisError as refusal:
            if isinstance(question, Flip):
                raise  # the player gave up the move
            console.say(refusal.advice)
    return draft.chosen


def confirm(question: Words, default: bool) -> bool:
    return typer.confirm(str(question), default=default)


def _answer_to(question: Question) -> bool | str:
    if isinstance(question, YesOrNo):
        return confirm(question.wording, question.default)
    answer: str = typer.prompt(str(question.wording), default=question.default, prompt_suffix=" ")
    return answer
