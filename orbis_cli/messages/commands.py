"""A command that a player may type, kept as its words until it is printed."""

import os
from typing import TYPE_CHECKING, TypeAlias

from orbis_cli.text import plain, shell_path, shell_word

if TYPE_CHECKING:
    from orbis_cli.messages.sentences import Term


class AsTyped(str):
    """Words of our own that need no quotes in a command, such as a move."""


# A Term stands for what the player must fill in, such as FILE.
Word: TypeAlias = "str | int | os.PathLike[str] | Term"


class Command:
    """`Command("undo", path)` is `orbis undo save.json`. Names and paths are quoted as they need."""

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


def _quoted(word: Word) -> str:
    if isinstance(word, AsTyped):
        return plain(word)
    if isinstance(word, os.PathLike):
        return shell_path(word)
    return shell_word(str(word))
