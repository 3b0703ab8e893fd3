"""Whole templates with their arguments, the few ways of putting them side by side, and commands to type.

The English template is the gettext id, and must stand as a literal in the call so that Babel finds it.
`str()` words any of these in the language being spoken.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from orbis_cli.messages.language import ENGLISH, catalogue, speaking
from orbis_cli.text import plain, shell_path, shell_word

_CUBE_ARGUMENTS = {"colour", "colours", "cost", "cubes", "due", "held", "lacking", "trades", "wanted"}
_draws_cubes = ContextVar("draws_cubes", default=False)


@contextmanager
def drawing_cubes() -> Iterator[None]:
    """Cubes' letters come between STX and ETX, for a page to draw. No player's text can hold those."""
    token = _draws_cubes.set(True)
    try:
        yield
    finally:
        _draws_cubes.reset(token)


class Words:
    """Anything that is said to a player."""

    def __init__(self, parts: Iterable[object]) -> None:
        self.parts = tuple(parts)

    def in_english(self) -> str:
        with speaking(ENGLISH):
            return str(self)

    def messages(self) -> Iterator["Message"]:
        """Every template in it, the outermost first."""
        for part in self.parts:
            if isinstance(part, Words):
                yield from part.messages()

    @property
    def commands(self) -> list["Command"]:
        parts = (part for message in self.messages() for part in message.parts)
        inner = (each for part in parts for each in (part.parts if isinstance(part, Lines) else [part]))
        return [each for each in inner if isinstance(each, Command)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self.in_english() == other.in_english()

    def __hash__(self) -> int:
        return hash(self.in_english())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.in_english()!r})"


class Message(Words):
    """An argument is a player's text, a number, a path, or other words. Text stays on one line."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        super().__init__(arguments.values())
        self.id = template
        self.arguments = arguments

    def messages(self) -> Iterator["Message"]:
        yield self
        yield from super().messages()

    def __str__(self) -> str:
        return self._translated().format_map(
            {name: _Field(_worded(each), name) for name, each in self.arguments.items()}
        )

    def _translated(self) -> str:
        return catalogue().gettext(self.id)


class Plural(Message):
    """A template whose form depends on the argument `count`."""

    def __init__(self, template: str, plural: str, /, count: int, **arguments: object) -> None:
        super().__init__(template, count=count, **arguments)
        self.plural = plural
        self.count = count

    def _translated(self) -> str:
        return catalogue().ngettext(self.id, self.plural, abs(self.count))


class Term(Message):
    """A word or label that is no sentence. `context` tells a translator what it is: Term("colour", "red")."""

    def __init__(self, context: str, template: str, /, **arguments: object) -> None:
        super().__init__(template, **arguments)
        self.context = context

    def _translated(self) -> str:
        return catalogue().pgettext(self.context, self.id)


class AsTyped(str):
    """Words of our own that need no quotes in a command, such as a move."""


# A Term stands for what the player must fill in, such as FILE.
Word: TypeAlias = str | int | os.PathLike[str] | Term


class Command:
    """What a player types: `Command("undo", path)` is `orbis undo save.json`. It quotes what needs it."""

    __slots__ = ("words",)

    def __init__(self, *words: Word) -> None:
        self.words: tuple[Word, ...] = ("orbis", *words)

    def __str__(self) -> str:
        return " ".join(map(_quoted, self.words))

    def __repr__(self) -> str:
        return f"<{self}>"


class OtherCommand(Command):
    """A command of another program: `OtherCommand("git", "status")`."""

    __slots__ = ()

    def __init__(self, program: str, *words: Word) -> None:
        self.words = (program, *words)


class Flags(Command):
    """Words to add to the command that the player has typed: `Flags("--as", name)`."""

    __slots__ = ()

    def __init__(self, *words: Word) -> None:
        self.words = words


class Remedy(Message):
    """A next step. Only a remedy holds commands, so whoever has no shell can be told something else."""


class Sentences(Words):
    """Whole sentences, one after another. None is left out."""

    separator = " "

    def __init__(self, *parts: Words | None) -> None:
        super().__init__(part for part in parts if part is not None)

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))


class Lines(Words):
    """One below another. A plain string is text that is not ours, such as a move or what git said."""

    def __init__(self, *parts: Words | Command | str | None, indent: int = 0) -> None:
        super().__init__(part for part in parts if part is not None)
        self.indent = indent

    def __str__(self) -> str:
        lines = [line for part in self.parts for line in str(_worded(part)).split("\n")]
        return "\n".join(" " * self.indent + line for line in lines)


class Names(Words):
    """Ann, Bo and Cy."""

    def __str__(self) -> str:
        if len(self.parts) < 2:
            return "".join(str(_worded(part)) for part in self.parts)
        *most, last = (str(_worded(part)) for part in self.parts)
        return str(self._joined(", ".join(most), last))

    def _joined(self, most: str, last: str) -> Message:
        return Term("list", "{most} and {last}", most=most, last=last)


class Either(Names):
    """left, right or B2."""

    def _joined(self, most: str, last: str) -> Message:
        return Term("list", "{most} or {last}", most=most, last=last)


def did_you_mean(word: str, known: Iterable[str]) -> Message | None:
    from difflib import get_close_matches

    matches = get_close_matches(word[:40], list(known), n=1, cutoff=0.5)
    return Message("Did you mean '{word}'?", word=matches[0]) if matches else None


class _Field:
    """An argument, which a translation may follow with a particle: `{name:이/가}`."""

    def __init__(self, value: object, name: str) -> None:
        self.value, self.name = value, name

    def __format__(self, specification: str) -> str:
        if "/" in specification:
            from orbis_cli.korean.particles import with_particle

            text = with_particle(str(self.value), specification)
        else:
            text = format(self.value, specification)
        if self.name in _CUBE_ARGUMENTS and _draws_cubes.get():
            return re.sub(r"(?<![A-Za-z*\x02])[RYGBW*]++(?![A-Za-z])", "\x02\\g<0>\x03", text)
        return text


def _worded(part: object) -> object:
    if isinstance(part, int | float):
        return part
    if isinstance(part, Words | Command):
        return str(part)
    if isinstance(part, os.PathLike):
        return shell_path(part)
    return plain(str(part))


def _quoted(word: Word) -> str:
    if isinstance(word, AsTyped):
        return plain(word)
    if isinstance(word, os.PathLike):
        return shell_path(word)
    return shell_word(str(word))
