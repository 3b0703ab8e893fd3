"""Moving a save to another name, or making way for another game in its file."""

import os
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.game import Game
from orbis_cli.store.aside import set_aside
from orbis_cli.store.boards import beside, looks_like_board
from orbis_cli.store.files import locked, read_file, unwritable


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
