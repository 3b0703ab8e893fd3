"""What each save of a folder comes to, kept under a hash of its bytes so that it is replayed only once."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages.language import spoken
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.pace import due
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.story import state, state_after
from orbis_cli.rules.scoring import scores
from orbis_cli.store.files import read_file
from orbis_cli.store.home import write_private
from orbis_cli.store.machine import Machine
from orbis_cli.store.state import hex_of, parts_held_by, path_from
from orbis_cli.version import RELEASE


class Summary(NamedTuple):
    """It holds only what everyone may see."""

    id: str
    hash: str
    name: str
    round: int
    turn: int
    over: bool
    state: str  # in the language that was being spoken
    sentence: str  # the same, as a sentence of its own
    waiting_for: list[str]
    since: str
    due: str | None
    scores: dict[str, int]
    winners: list[str]
    parts: list[str]
    is_sealed: bool
    has_company: bool  # more than one person plays
    humans: list[str]  # also those whose seats a bot has taken over
    has_requests: bool
    keys: dict[str, str]  # by player, in a sealed game


def summary_of(game: Game) -> Summary:
    sight = public_sight(game)
    totals = {seat.name: score.total for seat, score in zip(game.seats, scores(game.position), strict=True)}
    return Summary(
        game.id,
        game.hash,
        game.name,
        game.position.round,
        game.position.turn,
        game.over,
        str(state(sight)),
        str(state_after(sight)),
        game.names(game.awaited),
        game.last_time,
        due(game),
        totals,
        game.names(sight.winners),
        parts_held_by(game),
        game.draws.needs_keys,
        len(game.people) > 1,
        [player.name for player in game.setup.players if not player.bot],
        bool(game.waiting),
        {seat.name: seat.key for seat in game.seats if seat.key},
    )


def _checksum(raw: bytes, summary: Summary) -> str:
    """It covers the summary too, so that a damaged one is made again."""
    return sha256(raw + repr(summary).encode()).hexdigest()[:32]


class Kept(Model):
    saves: dict[str, tuple[str, Summary]] = {}  # by file: the checksum and the summary


class Summaries:
    """It can all be worked out again, so a file that cannot be read or written is passed over."""

    def __init__(self, machine: Machine, folder: Path) -> None:
        self._machine, self._is_changed = machine, False
        self._saves: dict[str, tuple[str, Summary]] = {}
        self._name = f"{digest('summaries', hex_of(folder), spoken(), RELEASE)[:16]}.json"
        with suppress(OrbisError, ValidationError):
            self._saves = Kept.model_validate_json(read_file(self._file, 64 * limits.MIB)).saves

    @property
    def _file(self) -> Path:
        return self._machine.home / "summaries" / self._name

    def of(self, path: Path) -> Summary:
        raw, file = read_file(path), hex_of(path)
        checksum, summary = self._saves.get(file, ("", None))
        if summary is None or checksum != _checksum(raw, summary):
            summary = summary_of(self._machine.reader.read(raw, path))
            self._saves[file], self._is_changed = (_checksum(raw, summary), summary), True
        return summary

    def write(self) -> None:
        if self._is_changed:
            there = {
                file: kept for file, kept in self._saves.items() if os.path.exists(path_from(file) or "")
            }
            with suppress(OrbisError):
                write_private(self._file, Kept.model_construct(saves=there).model_dump_json().encode())
            self._is_changed = False
