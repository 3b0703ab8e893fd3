"""The shared games below a folder. A save there that git has never known is the player's own business."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import looks_like_save
from orbis_cli.store.machine import Machine


def shared_saves_below(machine: Machine, folder: Path, clone: Clone) -> Iterator[Path]:
    """Those that git tracks, and those that were moved there from a tracked file."""
    top = Path(os.path.realpath(folder))
    tracked = {name for name in clone.tracked if name.endswith(".json")}
    gone = {name for name in tracked if not os.path.lexists(clone.root / name)}
    others = clone.git.text("ls-files", "-z", "--others", "--exclude-standard").split("\0") if gone else []
    for name in [*sorted(tracked - gone), *(name for name in others if name.endswith(".json"))]:
        file = clone.root / name
        if file.parent == top or not file.is_relative_to(top) or file.is_symlink() or is_set_aside(file):
            continue
        path = folder / file.relative_to(top)
        with suppress(OrbisError):
            if looks_like_save(read_file(path)):
                game_id = machine.load(path).id
                committed = CommittedGames(clone.history, machine.reader)
                if name in tracked or committed.path_of(clone.head(), game_id, name) in gone:
                    yield path
