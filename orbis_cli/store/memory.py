"""One game's folder on this machine: its state, the furthest copy seen, and a spare copy of each seat."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.facts import Repaired
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages.sentences import Command, Remedy
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save import Digest
from orbis_cli.record.save_file import SaveReader, write_game
from orbis_cli.store.files import locked
from orbis_cli.store.home import (
    damaged,
    make_private_folder_for,
    move_aside,
    read_as_written,
    read_private,
    read_private_bytes,
    write_private,
)
from orbis_cli.store.migration import OlderFiles
from orbis_cli.store.state import Ledger, LocalState


class SpareSeat(Model):
    """Written once and never again, so that whatever damages the state leaves it whole."""

    player: str
    secrets: list[Digest] = []
    mark: str | None = None


class Memory:
    """`state` is as it was last read. If it cannot be read, `fault` says why, and nothing is written."""

    def __init__(self, home: Path, game_id: str, reader: SaveReader) -> None:
        self.id, self.folder, self._reader = game_id, home / "games" / game_id, reader
        self._state_file, self._seen_file = self.folder / "state.json", self.folder / "seen.json"
        self._home = home
        self._read()

    @cached_property
    def _older_files(self) -> OlderFiles:
        return OlderFiles(self._home, self.id)

    def _read(self) -> None:
        self.fault: OrbisError | None = None
        has_file, state = os.path.lexists(self._state_file), None
        self.exists = has_file or os.path.isdir(self.folder / "seats")
        try:
            if not has_file and self._older_files.exist():
                self.exists, state = True, self._older_files.as_state()
            elif self.exists:
                state = read_as_written(self._state_file, LocalState)
        except OrbisError as fault:
            self.exists, self.fault = True, fault
        # Not validated while there is no file, which spares hot-seat play the cost of building the model.
        self.state: LocalState = state or LocalState.model_construct()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two copies of one game in two folders share this lock. It is the last to be taken."""
        with locked(self._state_file):
            self._read()
            yield

    @contextmanager
    def changing(self) -> Iterator[LocalState]:
        """The state as it is on disk, written back if the block changes it."""
        make_private_folder_for(self._state_file)
        with self.locked():
            if self.fault:
                raise self.fault
            before = self.state.as_data() if os.path.lexists(self._state_file) else None
            yield self.state
            if self.state.as_data() != before:
                self._write(is_first=before is None)

    def _write(self, is_first: bool) -> None:
        for name, secrets in self.state.seats.items() if is_first else ():
            self._keep_spare(SpareSeat(player=name, secrets=secrets, mark=self.state.guests.get(name)))
        write_private(self._state_file, self.state)
        self.exists = True
        if is_first:
            self._older_files.remove()

    @contextmanager
    def sending(self, even_unnoted: bool = False) -> Iterator[None]:
        """Held while mails or alerts go out, so that two commands do not both send one.

        It refuses if nothing can be written here, or what goes out would go out again in every round.
        """
        lock = self.folder / "sending" / "lock"
        with suppress(OrbisError):
            make_private_folder_for(lock)
        with locked(lock):
            with suppress(OrbisError) if even_unnoted else nullcontext():
                write_private(lock, b"\n")
            self._read()
            yield

    def hold_seat(self, name: str, secrets: Sequence[str] = (), mark: str | None = None) -> None:
        """With a `mark` the seat is a guest's, and otherwise this machine's own."""
        with self.changing() as state:
            known = state.seats.get(name, [])
            state.seats[name] = [*known, *(new for new in secrets if new not in known)]
            state.guests.pop(name, None)
            if mark:
                state.guests[name], state.ledger = mark, state.ledger or Ledger()
            self._keep_spare(SpareSeat(player=name, secrets=state.seats[name], mark=mark))

    def forget_seat(self, name: str) -> None:
        with self.changing() as state:
            del state.seats[name]
            state.guests.pop(name, None)
            state.has_left = True
            for file in self._spares_of(name):
                file.unlink()
            if not state.seats:
                self._seen_file.unlink(missing_ok=True)
                state.path = state.seen_in = ""

    def _keep_spare(self, seat: SpareSeat) -> None:
        earlier = self._spares_of(seat.player)
        with suppress(OrbisError):
            if earlier and read_private(earlier[-1], SpareSeat) == seat:
                return
        write_private(self.folder / "seats" / f"{_stem_of(seat.player)}-{len(earlier):04}.json", seat)

    def _spares_of(self, name: str) -> list[Path]:
        return sorted(self.folder.glob(f"seats/{_stem_of(name)}-*.json"))

    def seen(self, likely: Game | None = None) -> Game | None:
        """The furthest copy seen here. If that is `likely`, it is not read a second time."""
        if not self.state.seats or not os.path.lexists(self._seen_file):
            return None
        if likely and self.has_seen_just(likely.hash):
            return likely
        raw = read_private_bytes(self._seen_file)
        try:
            return self._reader.read(raw, self._seen_file)
        except OrbisError:
            raise damaged(self._seen_file) from None

    def has_seen_just(self, game_hash: str) -> bool:
        with suppress(OrbisError):
            return read_private_bytes(self._seen_file).endswith(f'"hash": "{game_hash}"\n}}\n'.encode())
        return False

    def remember(self, game: Game) -> None:
        file = self._seen_file
        if os.path.lexists(file) and not (os.path.isfile(file) and os.access(file, os.W_OK)):
            move_aside(file)
        write_private(file, write_game(game))

    def refusal(self, fault: OrbisError, save: Path) -> OrbisError:
        which = () if os.path.exists(save) else ("--game", self.id)
        restore = Command("restore", save, *which)
        return fault.followed_by(
            Remedy("To set it aside and keep what can be read: {command}", command=restore)
        )

    def repair(self) -> list[Repaired]:
        """Set aside each file that cannot be read. The seats come back from their spares."""
        repairs = []
        with self.locked():
            if fault := self.fault:
                broken = [
                    file for file in (self._state_file, *self._older_files.seats) if os.path.lexists(file)
                ]
                kept = [move_aside(file) for file in broken]
                repairs.append(Repaired(fault, next(iter(kept), None)))
                self.fault, self.state = None, self._from_spares()
                self._write(is_first=True)
            try:
                self.seen()
            except OrbisError as fault:
                repairs.append(Repaired(fault, move_aside(self._seen_file)))
        return repairs

    def _from_spares(self) -> LocalState:
        spares = {}
        for file in sorted(self.folder.glob("seats/*.json")):
            with suppress(OrbisError):
                spare = read_private(file, SpareSeat)
                spares[spare.player] = spare
        guests = {name: spare.mark for name, spare in spares.items() if spare.mark}
        seats = {name: spare.secrets for name, spare in spares.items()}
        return LocalState(seats=seats, guests=guests, ledger=Ledger() if guests else None)


def _stem_of(name: str) -> str:
    return digest("seat-file", name)[:12]
