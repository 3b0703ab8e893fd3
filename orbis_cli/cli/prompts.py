"""Asking at a terminal."""

import typer

from orbis_cli.cli.output import console
from orbis_cli.compose.draft import Draft
from orbis_cli.compose.questions import Flip, Question, YesOrNo
from orbis_cli.errors import OrbisError
from orbis_cli.korean import terminal
from orbis_cli.messages import Message, Words
from orbis_cli.notation.write import as_taught
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.text import folded

_YES = frozenset(folded(f"y yes {terminal.YES}").split())
_GIVE_UP = frozenset(folded(f"cancel quit exit undo {terminal.CANCEL}").split())
_NO = frozenset(folded(f"n no {terminal.NO}").split())


def ask(position: Position, move: Move) -> Move:
    """The move with the player's answers added. What had only one answer is still left to be filled in."""
    draft = Draft(position, move)
    while question := draft.question:
        answer = _answer_to(question)
        if isinstance(answer, str) and folded(answer).strip() in _GIVE_UP:
            raise OrbisError("bad-move", Message("You gave the move up, so nothing was played."))
        try:
            draft = draft.answer(answer)
        except OrbisError as refusal:
            if isinstance(question, Flip):
                raise  # the player gave up the move
            console.say(refusal.advice, Message("To give the move up, type cancel."))
    return draft.chosen


def confirm(question: Words, default: bool) -> bool:
    keys = "Y/n" if default else "y/N"
    while True:
        answer = folded(typer.prompt(f"{question} [{keys}]", default="", show_default=False)).strip()
        if not answer:
            return default
        if answer in _YES | _NO:
            return answer in _YES
        console.say(Message("This question is answered with yes or no."))


def _answer_to(question: Question) -> bool | str:
    if isinstance(question, YesOrNo):
        return confirm(question.wording, question.default)
    answer: str = typer.prompt(str(question.wording), default=as_taught(question.default), prompt_suffix=" ")
    return answer
