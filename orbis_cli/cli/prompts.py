"""Asking at a terminal about each real choice in a move."""

import typer

from orbis_cli.cli.output import console
from orbis_cli.compose.advice import full_move
from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.compose.questions import Question, open_questions
from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import clauses, write_move
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position


def ask(position: Position, move: Move) -> Move:
    """The move with the player's answers added. What had only one answer is still left to be filled in."""
    full = full_move(position, move)
    if full.cell is not None and full.waste and not move.waste:
        reason = why_unbuildable(position, full.cell)
        if not typer.confirm(f"{reason.message if reason else ''} Flip it to wasteland?", default=True):
            raise OrbisError(
                "cannot-pay" if reason is None else reason.code,
                "Nothing was played. See your choices: orbis moves",
            )
        move = move._replace(waste=True)
    asked: set[str] = set()
    while question := next((q for q in open_questions(position, move, full) if q.keyword not in asked), None):
        try:
            answered = _answer(question, move, full)
            move, full = answered, full_move(position, answered)
            asked.add(question.keyword)
        except OrbisError as refusal:
            console.say(refusal.message)
    return move


def _answer(question: Question, move: Move, full: Move) -> Move:
    if question.keyword == "skip":
        return move._replace(skip=not typer.confirm(question.text, default=True))
    answer: str = typer.prompt(question.text, default=clauses(full)[question.keyword], prompt_suffix=" ")
    return read_move(
        f"{write_move(move)} {question.keyword} {answer.strip().removeprefix(question.keyword + ' ')}"
    )
