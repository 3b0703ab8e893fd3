"""The types of what a program passes in, which pydantic checks."""

import operator
import os
from collections.abc import Callable, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO, ParamSpec, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    InstanceOf,
    PlainValidator,
    Strict,
    ValidationError,
    validate_call,
)

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import in_words
from orbis_cli.messages.sentences import Message
from orbis_cli.record.game import Game
from orbis_cli.report import Report
from orbis_cli.text import excerpt

P = ParamSpec("P")
T = TypeVar("T")


def _path(value: Any) -> str:
    given = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(given, str) or "\0" in given:
        raise ValueError
    return given


def _path_or_stream(value: Any) -> object:
    return value if hasattr(value, "readline") else _path(value)


def as_path(value: object, name: str) -> Path:
    try:
        return Path(_path(value))
    except ValueError:
        cause = Message("{name} must be a path, not {value}.", name=name, value=excerpt(repr(value)))
        raise OrbisError("usage", cause) from None


def _whole_number(value: Any) -> object:
    """numpy's integers count too."""
    return operator.index(value) if hasattr(value, "__index__") and not isinstance(value, bool) else value


File = Annotated[str | os.PathLike[str], PlainValidator(_path)]
FileOrStream = Annotated[str | os.PathLike[str] | BinaryIO, PlainValidator(_path_or_stream)]
Number = Annotated[int, Strict(), BeforeValidator(_whole_number)]
Players = str | Number | Sequence[str]
if TYPE_CHECKING:
    AGame = Game
    GameOrReport = Game | Report
else:
    AGame = InstanceOf[Game]
    GameOrReport = InstanceOf[Game] | InstanceOf[Report]


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """A wrong argument is an `OrbisError` like any other refusal."""
    validated = cache(lambda: validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function))

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        try:
            return validated()(*arguments, **named)
        except ValidationError as invalid:
            if invalid.title not in (function.__name__, function.__qualname__):
                raise
            error = invalid.errors()[0]
            place = error["loc"][0]
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            name = names[min(place, len(names) - 1)] if isinstance(place, int) else place
            cause = Message("{setting}: {problem}", setting=name, problem=in_words(error))
            raise OrbisError("usage", cause) from None

    return call
