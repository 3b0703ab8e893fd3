"""This computer, as one command or one Python session sees it."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.home import default_home
from orbis_cli.record.chains import process_secret
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader, write_game
from orbis_cli.store.files import locked, read_file, write_file
from orbis_cli.store.home import make_private_folder_for, move_aside, require_searchable, write_private
from orbis_cli.store.memory import Memory


def system_clock() -> str:
    """The time, as the log writes it."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Machine:
    def __init__(self, home: Path | None = None, clock: Callable[[], str] = system_clock) -> None:
        self._home = home
        self.now = clock
        self.is_attended = True  # someone reads what it tells
        self.reader = SaveReader()
        self.written: dict[Path, None] = {}  # the saves written so far, in order

    @cached_property
    def home(self) -> Path:
        return self._home or default_home()

    def secret(self) -> str:
        """The one from which this machine's chains come. With no usable home, it lasts for the process."""
        with suppress(OrbisError):
            if not self.stored_secret():
                make_private_folder_for(self._secret_file)
                with locked(self._secret_file):
                    if not self.stored_secret():
                        if os.path.lexists(self._secret_file):
                            move_aside(self._secret_file)
                        write_private(self._secret_file, os.urandom(32).hex().encode())
        return self.stored_secret() or process_secret()

    def stored_secret(self) -> str | None:
        with suppress(OrbisError):
            if found := re.fullmatch(rb"\s*([0-9a-f]{64})\s*", read_file(self._secret_file, 100)):
                return found[1].decode()
        return None

    @property
    def _secret_file(self) -> Path:
        return self.home / "secret"

    def load(self, path: Path) -> Game:
        return self.reader.read(read_file(path), path)

    def write(self, path: Path, game: Game) -> None:
        raw = write_game(game)
        write_file(path, raw)
        self.written[path] = None
        self.reader.note(game, raw)

    def memory(self, game_id: str) -> Memory:
        return Memory(self.home, game_id, self.reader)

    def memories(self, id_start: str = "") -> list[Memory]:
        require_searchable(self.home)
        folders = sorted((self.home / "games").glob("*/"))
        return [self.memory(folder.name) for folder in folders if folder.name.startswith(id_start)]
