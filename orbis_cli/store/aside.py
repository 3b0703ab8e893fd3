"""Saves that make way: kept beside the save under another name, or moved."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.store.boards import beside, looks_like_board
from orbis_cli.store.files import folder_of, is_in_a_clone, locked, read_file, unwritable, write_file

Why = Literal["lost", "rival", "broken", "replaced"]
_SET_ASIDE = re.compile(r"\.(lost|rival|broken|replaced)-[0-9a-f]{8}\.json$")


def aside(save: Path, why: Why, short_hash: str) -> Path:
    return save.with_name(f"{save.stem}.{why}-{short_hash}.json")


def is_set_aside(path: Path) -> bool:
    return _SET_ASIDE.search(path.name) is not None


def set_aside(game: Game, save: Path, why: Why) -> Path:
    path = aside(save, why, game.short_hash)
    write_file(
        path, write_game(game.without_addresses() if is_in_a_clone(folder_of(save)) else game), source=save
    )
    return path


def set_bytes_aside(save: Path, why: Why) -> Path:
    """For a file that this program cannot read as a game."""
    raw = read_file(save)
    if len(raw) > limits.FILE_BYTES:
        raise OrbisError(
            "exists",
            Message("{file} is far larger than any save, so it was left alone.", file=save),
            remedy=Remedy("Choose another name."),
        )
    path = aside(save, why, digest("broken-file", raw.hex())[:8])
    from orbis_cli.store.outputs import keep_out_of_git

    keep_out_of_git(path)  # nobody knows what it holds
    write_file(path, raw, source=save)
    return path


def make_folder_for(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def rename_save(old: Path, new: Path) -> None:
    make_folder_for(new)
    with locked(old):
        if os.path.lexists(new):
            cause = Message("{old} is to be called {new}, but another file has that name.", old=old, new=new)
            raise OrbisError("exists", cause, remedy=Remedy("Move that file away, then try again."))
        try:
            os.rename(os.path.realpath(old), new)
        except OSError as error:
            raise unwritable(new, error) from None


def remove_board(save: Path) -> None:
    with suppress(OrbisError, OSError):
        if looks_like_board(read_file(beside(save, ".txt"))):
            beside(save, ".txt").unlink()


def retire_save(path: Path, finished: Game) -> Path:
    """Keep the finished game beside its file, and empty the place. The caller holds the lock."""
    kept = set_aside(finished, path, "replaced")
    os.unlink(os.path.realpath(path))
    return kept
