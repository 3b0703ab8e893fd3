"""The parts that every mail is made of, and their layout as text and as HTML."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, assert_never

from orbis_cli.korean.replies import ORDERS
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.turn_code import defused
from orbis_cli.render.frame import Text, width_of
from orbis_cli.render.picture.shapes import FILLS, WIDTH
from orbis_cli.render.templates import rendered
from orbis_cli.text import folded, plain

_COLUMNS = 60
CLOSING = "[/Orbis]"
_BRACKET = re.compile(r"[\[\uff3b\ufe47]")
_ORDER = re.compile(rf"\W*(?:take|god|yes|가져가기|신|{ORDERS['yes']})\b")


class Paragraph(NamedTuple):
    words: Text
    look: Literal["plain", "title", "heading", "item", "note", "small", "drawing", "code", "mark"] = "plain"

    @property
    def lines(self) -> list[str]:
        """A drawing keeps its lines. So do code and marks, whose writer must make them harmless."""
        if self.look in ("code", "mark"):
            return str(self.words).split("\n")
        rows = str(self.words).split("\n") if self.look == "drawing" else [str(self.words)]
        return list(map(harmless, rows))


class Choice(NamedTuple):
    """Something to tap, which starts a mail that says `reply`."""

    reply: str
    label: Words | None = None
    detail: Words | None = None
    is_quiet: bool = False
    shows_detail: bool = True  # on the button, where its card does not have it

    @property
    def instruction(self) -> Words:
        return Term("what to write", "reply with: {reply}", reply=self.reply)


class Card(NamedTuple):
    """A tile, a god or a player. `colour` is a tile's letter."""

    title: Words
    facts: tuple[Text, ...]
    choices: tuple[Choice, ...] = ()
    colour: str | None = None
    columns: int = 2  # of buttons


class Picture(NamedTuple):
    id: str
    description: Words


Part = Paragraph | Choice | Card | Picture


def opening(game_name: str) -> str:
    return f"[Orbis] {harmless(Message('The game {name}', name=game_name))}"


def harmless(words: Text) -> str:
    """One line, in which nothing can pass for one of the marks or for a turn code."""
    line = defused(plain(str(words)))

    def disarmed(bracket: re.Match[str]) -> str:
        letters = re.sub(r"[\W_]", "", folded(line[bracket.end() :]))
        return "(" if letters.startswith("orbis") else bracket[0]

    return _BRACKET.sub(disarmed, line)


def starts_like_an_order(text: str) -> bool:
    return _ORDER.match(folded(text)) is not None


def as_html(parts: Sequence[Part], link: Callable[[str], str | None] = lambda _reply: None) -> str:
    """`link` gives the address that starts a mail with a choice's reply, if there is one."""
    has_code = any(isinstance(part, Paragraph) and part.look == "code" for part in parts)
    return rendered(
        "mail.html",
        parts=[(type(part).__name__, part) for part in parts],
        link=link,
        harmless=harmless,
        width=540 if has_code else 440,  # in pixels; the text board needs the first
        picture_width=WIDTH,
        edges=FILLS | {"W": "#dcdcdc"},  # white would not show on a light screen
    )


def as_text(parts: Sequence[Part]) -> str:
    return "\n\n".join("\n".join(lines) for part in parts if (lines := _lines(part))) + "\n"


def _lines(part: Part) -> list[str]:
    match part:
        case Paragraph(_, "drawing" | "code" | "mark"):
            return part.lines
        case Paragraph(words, "title" | "heading"):
            lines = _wrapped(words)
            return [*lines, "=" * min(_COLUMNS, max(map(width_of, lines)))]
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
    reply = harmless(choice.instruction)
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
        if width_of(f"{lines[-1]} {run}") > _COLUMNS:
            lines.append(indent + run)
        else:
            lines[-1] += f" {run}"
    return lines
