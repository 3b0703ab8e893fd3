"""This computer, as one command or one Python session sees it."""

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from orbis_cli.home import default_home
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader, write_game
from orbis_cli.store.files import read_file, write_file
from orbis_cli.store.home import require_searchable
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
