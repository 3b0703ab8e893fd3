"""What this machine remembers of one game, outside the save."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages import Command, Remedy, Words
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.save import Digest, LeftSide
from orbis_cli.record.save_file import SaveReader, write_game
from orbis_cli.store.home import damaged, move_aside, read_private, read_private_bytes, write_private
from orbis_cli.store.salvage import legible_seats


class Notes(Model):
    """Paths are kept as the hex of their bytes, since not every file name is text."""

    seats: dict[str, list[Digest]] = {}  # each seat held here, with its secrets, the newest last
    guests: dict[str, str] = {}  # those seats that are hosted for others, with their hostings' marks
    has_left: bool = False  # a seat was given up here, so none is taken unasked
    addresses: dict[str, str] = {}
    languages: dict[str, str] = {}  # of the mail of those who have chosen one
    unsent: str = ""  # the hash of a save that holds something from here which has not gone out
    path: str = ""  # the game's own file
    seen_in: str = ""  # a second file, if the furthest copy was seen there
    unshown: dict[str, dict[str, int]] = {}  # by file and fetched hash: the number of entries that were shown
    side_shown: list[str] = []  # the joins' keys and the last hash of the other side of the last fork shown
    left: dict[str, list[LeftSide]] = {}  # by player, the sides of forks that they have left


class Memory:
    """If the notes cannot be read, `fault` says why, `notes` is what was salvaged, and nothing is written."""

    def __init__(self, folder: Path, reader: SaveReader) -> None:
        self.folder, self._reader = folder, reader
        self.notes_file, self._seen_file = folder / "notes.json", folder / "seen.json"
        self._spare_file = folder / "spare.json"
        self.exists = any(map(os.path.lexists, (self.notes_file, self._spare_file)))
        self.fault: OrbisError | None = None
        try:
            # Not validated when there is no file, which spares hot-seat play the cost of building the model.
            self.notes = read_private(self.notes_file, Notes) if self.exists else Notes.model_construct()
        except OrbisError as fault:
            self.fault, self.notes = fault, self._salvaged()

    def _salvaged(self) -> Notes:
        spare = Notes()
        with suppress(OrbisError):
            spare = read_private(self._spare_file, Notes)
        seats = legible_seats(self._spare_file)
        for name, secrets in legible_seats(self.notes_file).items():
            seats[name] = list(dict.fromkeys([*seats.get(name, []), *secrets]))
        return spare.model_copy(update={"seats": seats})

    def way_out(self, save: Path) -> Remedy:
        which = () if os.path.exists(save) else ("--game", self.folder.name)
        return Remedy(
            "To set it aside and keep what can be read: {command}", command=Command("restore", save, *which)
        )

    def repair(self) -> list[Words]:
        """Set aside each file that cannot be read, and say so. The caller holds the lock."""
        remarks: list[Words] = []
        if self.fault:
            # First, so that a kill between the next two steps loses nothing that was salvaged.
            self._write_spare(self.notes)
            remarks.append(self.fault.cause)
            if os.path.lexists(self.notes_file):
                remarks.append(move_aside(self.notes_file))
            self.fault = None
            self.write(self.notes)
        try:
            self.seen()
        except OrbisError as fault:
            remarks += [fault.cause, move_aside(self._seen_file)]
        return remarks

    @property
    def held(self) -> HeldSeats:
        return HeldSeats(self.notes.seats, self.notes.left, self.notes.guests)

    @property
    def own_file(self) -> Path | None:
        return _path_from(self.notes.path)

    @property
    def seen_in(self) -> Path | None:
        return _path_from(self.notes.seen_in)

    def update(self, **changes: Any) -> None:
        notes = self.notes.model_copy(update=changes)
        if notes != self.notes:
            self.write(notes)

    def write(self, notes: Notes) -> None:
        if self.fault:
            raise self.fault
        spare_is_current = _lasting(notes) == _lasting(self.notes) and os.path.exists(self._spare_file)
        write_private(self.notes_file, notes)
        self.notes, self.exists = notes, True
        if not spare_is_current:
            self._write_spare(notes)

    def _write_spare(self, notes: Notes) -> None:
        _clear_the_way(self._spare_file)
        write_private(self._spare_file, _lasting(notes))

    def add_secrets(self, name: str, secrets: Sequence[str], mark: str | None = None) -> None:
        """With a `mark` the seat is a guest's, and otherwise this machine's own."""
        guests = self._guests_without(name) | ({name: mark} if mark else {})
        known = self.notes.seats.get(name, [])
        self.update(
            seats=self.notes.seats | {name: known + [new for new in secrets if new not in known]},
            guests=guests,
        )

    def forget_seat(self, name: str) -> None:
        self.update(
            seats={seat: secrets for seat, secrets in self.notes.seats.items() if seat != name},
            guests=self._guests_without(name),
            has_left=True,
        )
        if not self.notes.seats:
            self._seen_file.unlink(missing_ok=True)
            self.update(path="", seen_in="")

    def _guests_without(self, name: str) -> dict[str, str]:
        return {guest: mark for guest, mark in self.notes.guests.items() if guest != name}

    def seen(self, likely: Game | None = None) -> Game | None:
        """The furthest copy seen here. If that is `likely`, it is not read a second time."""
        if not self.notes.seats or not os.path.lexists(self._seen_file):
            return None
        raw = read_private_bytes(self._seen_file)
        if likely and raw.endswith(f'"hash": "{likely.hash}"\n}}\n'.encode()):
            return likely
        try:
            return self._reader.read(raw, self._seen_file)
        except OrbisError:
            raise damaged(self._seen_file) from None

    def remember(self, game: Game, second_file: Path | None) -> None:
        _clear_the_way(self._seen_file)
        write_private(self._seen_file, write_game(game))
        self.update(seen_in=_hex_of(second_file) if second_file else "")

    def settle_in(self, path: Path) -> None:
        self.update(path=_hex_of(path))

    def is_own_file(self, path: Path) -> bool:
        return _hex_of(path) == self.notes.path

    def was_at(self, path: Path) -> bool:
        return _hex_of(path) in (self.notes.path, self.notes.seen_in)

    def unshown(self, path: Path, game: Game) -> tuple[Event, ...]:
        """What orbis fetched into the file and has not shown. A save put there since then counts as seen."""
        shown = self.notes.unshown.get(_key_of(path), {}).get(game.hash) if self.notes.unshown else None
        return () if shown is None else game.events[shown:]

    def has_unshown_requests(self, path: Path, game: Game) -> bool:
        return bool(game.waiting) and game.hash in self.notes.unshown.get(_key_of(path), {})

    def mark_unshown(self, path: Path, before: Game | None, fetched: Game, shared: int) -> None:
        """The mark of `before` stays too, in case the fetched game is never written."""
        marks = self.notes.unshown.get(_key_of(path), {})
        earlier = {before.hash: marks[before.hash]} if before and before.hash in marks else {}
        shown = min([shared, *earlier.values()])
        has_new_request = {each.id for each in fetched.waiting} - {
            each.id for each in (before.waiting if before else ())
        }
        if (shown < len(fetched.events) or has_new_request or earlier) and not self.fault:
            self.update(unshown=self.notes.unshown | {_key_of(path): earlier | {fetched.hash: shown}})

    def mark_side_shown(self, marks: list[str]) -> None:
        self.update(side_shown=marks)

    def mark_shown(self, path: Path) -> None:
        if self.notes.unshown:
            self.update(
                unshown={key: marks for key, marks in self.notes.unshown.items() if key != _key_of(path)}
            )


def _lasting(notes: Notes) -> Notes:
    """What no turn changes, and no save can bring back."""
    return Notes(
        seats=notes.seats,
        guests=notes.guests,
        addresses=notes.addresses,
        languages=notes.languages,
        path=notes.path,
    )


def _clear_the_way(path: Path) -> None:
    if os.path.lexists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        move_aside(path)


def _hex_of(path: Path) -> str:
    return os.fsencode(os.path.abspath(path)).hex()


def _key_of(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).hex()


def _path_from(digits: str) -> Path | None:
    try:
        return Path(os.fsdecode(bytes.fromhex(digits))) if digits else None
    except ValueError:
        return None
