"""The files that lie beside a save: its board, other copies of it, and other games."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import is_board, text_of
from orbis_cli.formats.save_file import read_game, write_game
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.render.board import board
from orbis_cli.store.files import read_file, write_file
from orbis_cli.text import shell_path

_SET_ASIDE = re.compile(r"\.(lost|rival|broken|replaced)-[0-9a-f]{8}\.json$")
_SAVE_MARK = re.compile(r'\s*[{<].*?"format"\s*:\s*"orbis-save"', re.DOTALL)


def load_game(path: Path) -> Game:
    return read_game(read_file(path), shell_path(path))


def looks_like_save(raw: bytes) -> bool:
    return _SAVE_MARK.match(text_of(raw, errors="replace")) is not None


def looks_like_board(raw: bytes) -> bool:
    return is_board(text_of(raw, errors="replace"))


def beside(save: Path, suffix: str) -> Path:
    return save.parent / (
        f"{save.stem}.board{suffix}" if save.suffix.lower() == suffix else save.stem + suffix
    )


def board_file(game: Game, save: Path) -> bytes:
    """Made from the save and its name alone, so that every player's machine writes the same bytes."""
    return board(game, shell_path(save.name)).encode()


def write_board(game: Game, save: Path) -> None:
    path, content = beside(save, ".txt"), board_file(game, save)
    if os.path.lexists(path):
        old = read_file(path) if path.is_file() else b""
        if old == content:
            return
        if not looks_like_board(old):
            message = f"{shell_path(path)} is not a board of ours, so it was left alone."
            raise OrbisError("exists", f"{message} Rename it to get the board.")
    write_file(path, content)


def write_output(path: Path, content: bytes) -> None:
    """Write a mail or a picture, but never over a save."""
    if path.is_file() and looks_like_save(read_file(path)):
        raise OrbisError(
            "exists", f"{shell_path(path)} holds a game, so it was left alone. Choose another name."
        )
    write_file(path, content)


def aside(save: Path, why: str, short_hash: str) -> Path:
    return save.with_name(f"{save.stem}.{why}-{short_hash}.json")


def set_aside(game: Game, save: Path, why: str) -> Path:
    path = aside(save, why, game.short_hash)
    write_file(path, write_game(game))
    return path


def is_set_aside(path: Path) -> bool:
    return _SET_ASIDE.search(path.name) is not None


def saves_in(folder: Path) -> list[Path]:
    """Every save, whole or not, known by its content or, if that is gone, by the board beside it."""
    if not os.path.isdir(folder):
        raise OrbisError(
            "missing", f"There is no folder {shell_path(folder)}. Name the folder that holds your games."
        )
    return [path for path in _files_in(folder) if not is_set_aside(path) and _is_save(path)]


def _is_save(path: Path) -> bool:
    try:
        start = read_file(path, 64).lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n\xc2\xa0")
        if start[:1] in (b"{", b"<") and looks_like_save(read_file(path)):
            return True
        its_board = beside(path, ".txt")
        return path.suffix == ".json" and its_board.is_file() and looks_like_board(read_file(its_board, 400))
    except OrbisError:
        return path.suffix == ".json"


def further_copies(game: Game, save: Path) -> Iterator[tuple[Path, Game]]:
    """Files beside the save that hold more of the same game, such as a download named `save (1).json`."""
    marks = [game.id.encode(encoding) for encoding in ("ascii", "utf-16-le", "utf-16-be")]
    for path in _files_in(save.parent):
        named_alike = ".json" in path.name.lower() or path.name.startswith(save.stem)
        if named_alike and path.name != save.name and not is_set_aside(path):
            with suppress(OrbisError):
                raw = read_file(path)
                if any(mark in raw for mark in marks) and game.hash.encode() not in raw:
                    other = read_game(raw, shell_path(path))
                    if compare(game, other).verdict == "further":
                        yield path, other


def _files_in(folder: Path) -> list[Path]:
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []
    return [folder / name for name in names if os.path.isfile(folder / name)]
