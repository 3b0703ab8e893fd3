"""What this machine remembers of one game, outside the save."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from orbis_cli.formats.save_file import write_game
from orbis_cli.formats.save_reader import SaveReader
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import Held
from orbis_cli.record.model import Model
from orbis_cli.record.save import Digest
from orbis_cli.store.files import read_file
from orbis_cli.store.home import read_private, write_private


class Notes(Model):
    """Paths are kept as the hex of their bytes, since not every file name is text."""

    seats: dict[str, list[Digest]] = {}  # each seat held here, with its secrets, the newest last
    addresses: dict[str, str] = {}
    unsent: str = ""  # the hash of a save that holds something from here which has not gone out
    path: str = ""  # the game's own file
    seen_in: str = ""  # a second file, if the furthest copy was seen there
    unshown: dict[str, dict[str, int]] = {}  # by file and fetched hash: the number of entries that were shown


class Memory:
    def __init__(self, folder: Path, reader: SaveReader) -> None:
        self.notes_file, self._seen_file = folder / "notes.json", folder / "seen.json"
        self._reader = reader
        self.exists = os.path.exists(self.notes_file)
        # Not validated when there is no file, which spares hot-seat play the cost of building the model.
        self.notes = read_private(self.notes_file, Notes) if self.exists else Notes.model_construct()

    @property
    def held(self) -> Held:
        return Held(self.notes.seats)

    @property
    def own_file(self) -> Path | None:
        return _path_from(self.notes.path)

    @property
    def seen_in(self) -> Path | None:
        return _path_from(self.notes.seen_in)

    def update(self, **changes: Any) -> None:
        notes = self.notes.model_copy(update=changes)
        if notes != self.notes:
            write_private(self.notes_file, notes)
            self.notes, self.exists = notes, True

    def add_secrets(self, name: str, secrets: Sequence[str]) -> None:
        known = self.notes.seats.get(name, [])
        self.update(seats=self.notes.seats | {name: known + [new for new in secrets if new not in known]})

    def forget_seat(self, name: str) -> None:
        self.update(seats={seat: secrets for seat, secrets in self.notes.seats.items() if seat != name})
        if not self.notes.seats:
            self._seen_file.unlink(missing_ok=True)
            self.update(path="", seen_in="")

    def seen(self, likely: Game | None = None) -> Game | None:
        """The furthest copy seen here. If that is `likely`, it is not read a second time."""
        if not self.notes.seats or not os.path.exists(self._seen_file):
            return None
        raw = read_file(self._seen_file)
        if likely and raw.endswith(f'"hash": "{likely.hash}"\n}}\n'.encode()):
            return likely
        return self._reader.read(raw, self._seen_file)

    def remember(self, game: Game, second_file: Path | None) -> None:
        write_private(self._seen_file, write_game(game))
        self.update(seen_in=_hex_of(second_file) if second_file else "")

    def settle_in(self, path: Path) -> None:
        self.update(path=_hex_of(path))

    def was_at(self, path: Path) -> bool:
        return _hex_of(path) in (self.notes.path, self.notes.seen_in)

    def unshown(self, path: Path, game: Game) -> tuple[Event, ...]:
        """What orbis fetched into the file and has not shown. A save put there since then counts as seen."""
        shown = self.notes.unshown.get(_key_of(path), {}).get(game.hash) if self.notes.unshown else None
        return () if shown is None else game.events[shown:]

    def mark_unshown(self, path: Path, before: Game | None, fetched: Game, shared: int) -> None:
        """The mark of `before` stays too, in case the fetched game is never written."""
        marks = self.notes.unshown.get(_key_of(path), {})
        earlier = {before.hash: marks[before.hash]} if before and before.hash in marks else {}
        shown = min([shared, *earlier.values()])
        if shown < len(fetched.events):
            self.update(unshown=self.notes.unshown | {_key_of(path): earlier | {fetched.hash: shown}})

    def mark_shown(self, path: Path) -> None:
        if self.notes.unshown:
            self.update(
                unshown={key: marks for key, marks in self.notes.unshown.items() if key != _key_of(path)}
            )


def _hex_of(path: Path) -> str:
    return os.fsencode(os.path.abspath(path)).hex()


def _key_of(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).hex()


def _path_from(digits: str) -> Path | None:
    try:
        return Path(os.fsdecode(bytes.fromhex(digits))) if digits else None
    except ValueError:
        return None
