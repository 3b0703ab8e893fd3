"""A guest's mail as plain text."""

from collections.abc import Sequence
from typing import assert_never

from orbis_cli.messages import Term
from orbis_cli.render.frame import Text, width_of
from orbis_cli.render.mail.marks import CLOSING, harmless, opening, starts_like_an_order
from orbis_cli.render.mail.parts import Card, Choice, Paragraph, Part, Picture

_WIDTH = 60


def as_text(game_name: str, parts: Sequence[Part]) -> str:
    blocks = [[opening(game_name)], *map(_lines, parts), [CLOSING]]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def _lines(part: Part) -> list[str]:
    match part:
        case Paragraph(words, "fixed"):
            return [harmless(line) for line in str(words).split("\n")]
        case Paragraph(words, "title" | "heading"):
            lines = _wrapped(words)
            return [*lines, "=" * min(_WIDTH, max(map(width_of, lines)))]
        case Paragraph(words, look):
            return _wrapped(words, "    " if look == "note" else "")
        case Choice():
            return _choice(part, "")
        case Card():
            facts = [line for fact in part.facts for line in _wrapped(fact, "  ")]
            choices = [line for choice in part.choices for line in _choice(choice, "  ")]
            return [*_wrapped(part.title), *facts, *choices]
        case Picture():
            return []
        case _:
            assert_never(part)


def _choice(choice: Choice, indent: str) -> list[str]:
    """The reply is never wrapped, so that it can be copied."""
    reply = harmless(Term("what to write", "reply with: {reply}", reply=choice.reply))
    if choice.label is None:
        return [indent + reply]
    detail = _wrapped(choice.detail, indent + "  ") if choice.detail else []
    return [*_wrapped(f"* {choice.label}", indent), *detail, f"{indent}  {reply}"]


def _wrapped(words: Text, indent: str = "") -> list[str]:
    """A line is never broken before a word that a reply could begin with."""
    first, *others = harmless(words).split() or [""]
    runs = [first]
    for index, word in enumerate(others):
        if starts_like_an_order(" ".join(others[index : index + 3])):
            runs[-1] += f" {word}"
        else:
            runs.append(word)
    lines = [indent + runs[0]]
    for run in runs[1:]:
        if width_of(f"{lines[-1]} {run}") > _WIDTH:
            lines.append(indent + run)
        else:
            lines[-1] += f" {run}"
    return lines
