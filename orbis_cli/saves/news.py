"""The facts that an exchange gathers, game by game."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Event


class News:
    """The facts that an exchange has gathered so far."""

    def __init__(self) -> None:
        self.games: dict[Path, list[f.Fact]] = {}
        self.general: list[f.Fact] = []
        self._spellings: dict[str, Path] = {}

    def of(self, path: Path) -> list[f.Fact]:
        return self.games.setdefault(self._spellings.setdefault(os.path.realpath(path), path), [])

    @property
    def facts(self) -> list[f.Fact]:
        return [*self.general, *(fact for facts in self.games.values() for fact in facts)]


@contextmanager
def noting_failure(facts: list[f.Fact]) -> Iterator[None]:
    try:
        yield
    except OrbisError as error:
        facts.append(f.Failed(error))


def from_elsewhere(events: Iterable[Event]) -> list[f.Fact]:
    return [f.Logged(event, "elsewhere") for event in events]
