"""This machine's own folder: settings, seats and secrets. Only its owner can read it."""

import errno
import os
from itertools import count
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Message, Remedy
from orbis_cli.store.files import read_file, unwritable, write_file

M = TypeVar("M", bound=Model)


def out_of_reach(folder: Path) -> OrbisError | None:
    """A fault, if there is no telling what a folder of this machine's holds."""
    try:
        _look_into(folder)
    except FileNotFoundError:
        return None
    except OSError as error:
        cause = Message(
            "{folder} cannot be opened ({reason}), so no seat that is kept there guards this game.",
            folder=folder,
            reason=error.strerror,
        )
        remedy = Remedy("Make it a folder that you may read, or set ORBIS_HOME to one.")
        return OrbisError("unreadable", cause, remedy=remedy)
    return None


def _look_into(folder: Path) -> None:
    # Windows says of a path that leads through a file only that it is not found.
    if any(map(os.path.isfile, (folder, *folder.parents))):
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
    os.stat(os.path.join(folder, os.curdir))


def require_searchable(home: Path) -> None:
    """Or the files in it would seem not to exist."""
    if os.path.isdir(home) and not os.access(home, os.X_OK):
        cause = Message("You have no permission to read {path}.", path=home)
        remedy = Remedy("Make it a folder that you may read, or set ORBIS_HOME to one.")
        raise OrbisError("unreadable", cause, remedy=remedy)


def read_private(path: Path, model: type[M]) -> M:
    """The caller adds the way out."""
    raw = read_private_bytes(path)
    try:
        return model.model_validate(read_json(raw, path))
    except (OrbisError, ValidationError):
        raise damaged(path) from None


def read_as_written(path: Path, model: type[M]) -> M:
    """Several times as quick as `read_private`, for a file that no person edits."""
    try:
        return model.model_validate_json(read_private_bytes(path))
    except ValidationError:
        raise damaged(path) from None


def read_private_bytes(path: Path) -> bytes:
    try:
        return read_file(path)
    except OrbisError as error:
        raise OrbisError(error.code, error.cause) from None


def damaged(path: Path) -> OrbisError:
    cause = Message("{file} is damaged, or was written by a newer orbis.", file=path)
    return OrbisError("invalid", cause)


def move_aside(path: Path) -> Path:
    """Renamed, since it may be unreadable."""
    names = (path.with_name(f"{path.stem}.broken-{number}.json") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    try:
        os.rename(path, kept)
    except OSError as error:
        raise unwritable(kept, error) from None
    return kept


def make_private_folder_for(path: Path) -> None:
    try:
        for folder in reversed([folder for folder in path.parents if not folder.exists()]):
            folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def write_private(path: Path, content: Model | bytes) -> None:
    make_private_folder_for(path)
    raw = content if isinstance(content, bytes) else (lay_out(content.as_data()) + "\n").encode()
    write_file(path, raw, private=True)
