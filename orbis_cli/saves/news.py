"""The facts that an exchange gathers, game by game."""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Event, Game
from orbis_cli.render.sentences.sayings import new_sayings


class News:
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


def in_order(game: Game, facts: Iterable[f.Fact]) -> list[f.Fact]:
    """Joins, entries and sayings as they happened, and then the rest."""
    numbers = {entry.hash: number for number, entry in enumerate(game.log)}

    def place(fact: f.Fact) -> float:
        match fact:
            case f.Joined():
                return -1
            case f.Said(saying):
                return saying.after
            case f.Logged(event):
                return numbers[event.entry.hash] + 0.5
        return math.inf

    return sorted(facts, key=place)


def arrivals(before: Game, after: Game, entries: Iterable[f.Fact]) -> list[f.Fact]:
    """All that a later copy has brought."""
    joins = [f.Joined(join.player) for join in after.joins if join not in before.joins]
    sayings = map(f.Said, new_sayings(before, after))
    return in_order(after, [*joins, *entries, *sayings, f.RecordsArrived(before, after)])
