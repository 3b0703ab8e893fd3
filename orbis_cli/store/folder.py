"""Finding saves by their content: the games in a folder, and other copies of one game."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import text_of
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.game import Game
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.boards import beside, looks_like_board
from orbis_cli.store.files import read_file
from orbis_cli.store.machine import Machine

ID_PATTERN = '"id": *"([0-9a-f]{16})"'
_SAVE_MARK = re.compile(r'\s*[{<].*?"format"\s*:\s*"orbis-save"', re.DOTALL)


def looks_like_save(raw: bytes) -> bool:
    return _SAVE_MARK.match(text_of(raw, errors="replace")) is not None


def id_in(raw: bytes) -> str | None:
    """The id that a save claims, without the cost of checking it."""
    text = text_of(raw, errors="replace")
    found = re.search(ID_PATTERN, text)
    return found[1] if found and _SAVE_MARK.match(text) else None


def game_id_of(path: Path) -> str | None:
    """None too if the file cannot be read, which whoever loads it will explain."""
    with suppress(OrbisError):
        return id_in(read_file(path))
    return None


def saves_in(folder: Path) -> list[Path]:
    """Every save, whole or not, known by its content or, if that is gone, by the board beside it."""
    if not os.path.isdir(folder):
        raise OrbisError(
            "missing",
            Message("There is no folder {folder}.", folder=folder),
            remedy=Remedy("Name the folder that holds your games."),
        )
    return [path for path in _files_in(folder) if not is_set_aside(path) and _is_save(path)]


def own_files_in(folder: Path, apart_from: Path | None = None, whole: bool = False) -> list[Path]:
    """The saves without their copies, such as `save (1).json`. With `whole`, only those that name a game."""
    left_out = os.path.realpath(apart_from) if apart_from else None
    ids = {path: game_id_of(path) for path in saves_in(folder) if os.path.realpath(path) != left_out}
    own: list[Path] = []
    for path in sorted(ids, key=lambda path: (path.suffix != ".json", len(path.name))):
        same_game = [each for each in own if ids[path] and ids[each] == ids[path]]
        is_copy = any(path.suffix != ".json" or path.name.startswith(each.stem) for each in same_game)
        if not is_copy and (ids[path] or not whole):
            own.append(path)
    return sorted(own)


def _is_save(path: Path) -> bool:
    try:
        start = read_file(path, 200)
        first = start.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n\xc2\xa0")[:1]
        if first in (b"{", b"<") and (looks_like_save(start) or looks_like_save(read_file(path))):
            return True
        its_board = beside(path, ".txt")
        return path.suffix == ".json" and its_board.is_file() and looks_like_board(read_file(its_board, 400))
    except OrbisError:
        return path.suffix == ".json"


def holds_game(path: Path, game: Game) -> bool:
    """Whether the file is some copy of the game, whole or not."""
    try:
        return os.path.isfile(path) and _names_game(read_file(path), game)
    except OrbisError:
        return False


def other_copies(
    machine: Machine, game: Game, save: Path, among: Sequence[Path] | None = None
) -> Iterator[tuple[Path, Game]]:
    """Files beside the save that hold another state of its game, such as a download named `save (1).json`."""
    for path in _files_in(save.parent) if among is None else among:
        named_alike = ".json" in path.name.lower() or path.name.lower().startswith(save.stem.lower())
        if named_alike and path.name != save.name and not is_set_aside(path):
            with suppress(OrbisError):
                raw = read_file(path)
                if _names_game(raw, game) and game.hash.encode() not in raw:
                    yield path, machine.reader.read(raw, path)


def _names_game(raw: bytes, game: Game) -> bool:
    return any(game.id.encode(encoding) in raw for encoding in ("ascii", "utf-16-le", "utf-16-be"))


def _files_in(folder: Path) -> list[Path]:
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []
    return list(filter(os.path.isfile, map(folder.joinpath, names)))


def near(path: Path) -> Path:
    """A remembered path, as short as it can be given from here."""
    here = Path(os.getcwd())
    return path.relative_to(here) if path.is_relative_to(here) else path


def free_save_in(folder: Path) -> Path:
    names = ("save.json" if number == 1 else f"game-{number}.json" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
