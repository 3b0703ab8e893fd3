"""Games that had to make way, kept beside the save."""

import re
from pathlib import Path
from typing import Literal

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.store.files import read_file, write_file

Why = Literal["lost", "rival", "broken", "replaced"]
_SET_ASIDE = re.compile(r"\.(lost|rival|broken|replaced)-[0-9a-f]{8}\.json$")


def aside(save: Path, why: Why, short_hash: str) -> Path:
    return save.with_name(f"{save.stem}.{why}-{short_hash}.json")


def is_set_aside(path: Path) -> bool:
    return _SET_ASIDE.search(path.name) is not None


def set_aside(game: Game, save: Path, why: Why) -> Path:
    path = aside(save, why, game.short_hash)
    write_file(path, write_game(game))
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
    write_file(path, raw)
    return path
