"""This machine's own folder: settings, seats and secrets. Only its owner can read it."""

import os
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import read_json
from orbis_cli.formats.layout import lay_out
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.model import Model
from orbis_cli.store.files import read_file, unwritable, write_file

M = TypeVar("M", bound=Model)


def default_home() -> Path:
    if override := os.environ.get("ORBIS_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    return user_data_path("orbis-cli", appauthor=False)


def read_private(path: Path, model: type[M]) -> M:
    raw = read_file(path)
    try:
        return model.model_validate(read_json(raw, path))
    except (OrbisError, ValidationError):
        raise OrbisError(
            "invalid",
            Message("{file} is damaged, or was written by a newer orbis.", file=path),
            remedy=Remedy("Restore it from a backup, upgrade orbis, or move the file away to start afresh."),
        ) from None


def write_private(path: Path, content: Model | bytes) -> None:
    try:
        for folder in reversed([folder for folder in path.parents if not folder.exists()]):
            folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    raw = content if isinstance(content, bytes) else (lay_out(content.as_data()) + "\n").encode()
    write_file(path, raw, private=True)
