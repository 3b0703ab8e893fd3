"""Finding the games of a folder in a clone. A save that git has never known is the player's own business."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import game_id_of, looks_like_save, saves_in
from orbis_cli.store.machine import Machine


def files_of_games(machine: Machine, folder: Path, clone: Clone) -> list[list[Path]]:
    """The files of each game. One that git tracks comes before a download."""
    tracked = {Path(name).name for name in clone.tracked}
    copies: dict[str, list[Path]] = {}
    here = sorted(saves_in(folder), key=lambda path: (path.name not in tracked, len(path.name)))
    for path in [*here, *_shared_saves_below(machine, folder, clone)]:
        copies.setdefault(game_id_of(path) or str(path), []).append(path)
    return sorted(copies.values())


def _shared_saves_below(machine: Machine, folder: Path, clone: Clone) -> Iterator[Path]:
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
