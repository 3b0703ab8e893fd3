"""What this machine remembers of one game, outside the save."""

import os
from pathlib import Path
from typing import Any

from orbis_cli.formats.save_file import read_game, write_game
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.model import Model
from orbis_cli.record.save import Digest
from orbis_cli.store.files import read_file
from orbis_cli.store.home import home, read_private, write_private
from orbis_cli.text import shell_path


class Notes(Model):
    seats: dict[str, list[Digest]] = {}  # each seat held here, with its secrets, the newest last
    addresses: dict[str, str] = {}
    unsent: str = ""  # the hash of a save that holds something from here which has not gone out
    path: str = ""


class Memory:
    def __init__(self, game_id: str) -> None:
        self.folder = home() / "games" / game_id
        self.notes_file, self._seen_file = self.folder / "notes.json", self.folder / "seen.json"
        self.exists = os.path.exists(self.notes_file)
        # Not validated when there is no file, which spares hot-seat play the cost of building the model.
        self.notes = read_private(self.notes_file, Notes) if self.exists else Notes.model_construct()

    def update(self, **changes: Any) -> None:
        notes = self.notes.model_copy(update=changes)
        if notes != self.notes:
            write_private(self.notes_file, notes)
            self.notes, self.exists = notes, True

    def seats_in(self, game: Game) -> list[int]:
        return [index for index, seat in enumerate(game.seats) if seat.name in self.notes.seats]

    def keys_of(self, game: Game, seat: int, public: str | None = None) -> Keys | None:
        """The keys held here that the game, or a request for the key `public`, knows the seat by."""
        held = (
            Keys(secret, game.position.last_turn)
            for secret in self.notes.seats.get(game.seats[seat].name, [])
        )
        return next((keys for keys in held if keys.public == (public or game.seats[seat].key)), None)

    def add_secrets(self, name: str, secrets: list[str]) -> None:
        known = self.notes.seats.get(name, [])
        self.update(seats=self.notes.seats | {name: known + [new for new in secrets if new not in known]})

    def seen(self, likely: Game | None = None) -> Game | None:
        """The furthest copy seen here. If that is `likely`, it is not replayed a second time."""
        if not self.notes.seats or not os.path.exists(self._seen_file):
            return None
        raw = read_file(self._seen_file)
        if likely and raw.endswith(f'"hash": "{likely.hash}"\n}}\n'.encode()):
            return likely
        return read_game(raw, shell_path(self._seen_file))

    def remember(self, game: Game, path: Path) -> None:
        if self.notes.seats:
            write_private(self._seen_file, write_game(game))
            self.update(path=os.fsencode(os.path.abspath(path)).hex())

    def was_at(self, path: Path) -> bool:
        return self.notes.path == os.fsencode(os.path.abspath(path)).hex()

    def forget_seat(self, name: str) -> None:
        self.update(seats={seat: secrets for seat, secrets in self.notes.seats.items() if seat != name})
        if not self.notes.seats:
            self._seen_file.unlink(missing_ok=True)


def memories(id_start: str = "") -> list[Memory]:
    folders = sorted((home() / "games").glob("*/"))
    return [Memory(folder.name) for folder in folders if folder.name.startswith(id_start)]
