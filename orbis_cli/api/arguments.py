"""The types of what a program passes in, which the command line gets from its parser."""

import operator
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.game import Game
from orbis_cli.text import excerpt

File = str | os.PathLike[str]


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        cause = Message("{name} must be a string, not {value}.", name=name, value=excerpt(repr(value)))
        raise OrbisError("usage", cause)
    return value


def optional_text(value: object, name: str) -> str | None:
    return None if value is None else text(value, name)


def optional_number(value: Any, name: str) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        cause = Message("{name} must be a whole number, not {value}.", name=name, value=excerpt(repr(value)))
        raise OrbisError("usage", cause)
    return operator.index(value)


def file(value: object, name: str) -> Path:
    given = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(given, str) or "\0" in given:
        cause = Message("{name} must be a path, not {value}.", name=name, value=excerpt(repr(value)))
        raise OrbisError("usage", cause)
    return Path(given)


def players(value: object) -> str | int | list[str]:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Collection):
        return [text(player, "players") for player in value]
    cause = Message(
        "{name} must be a count or names, not {value}.", name="players", value=excerpt(repr(value))
    )
    raise OrbisError("usage", cause)


def game(value: object) -> Game:
    if not isinstance(value, Game):
        cause = Message("{name} must be a Game, not {value}.", name="game", value=excerpt(repr(value)))
        raise OrbisError("usage", cause)
    return value
