"""Moving the local branch without a merge, and without disturbing what the player has staged or edited."""

import os
from collections.abc import Collection
from pathlib import PurePosixPath

from orbis_cli.errors import OrbisError
from orbis_cli.transport.git.clone import Clone
from orbis_cli.transport.git.history import Blob, History, Tree, changed

ATTRIBUTES = ".gitattributes"
_ATTRIBUTES_LIMIT = 1 << 24


def is_attributes(path: str) -> bool:
    return PurePosixPath(path).name == ATTRIBUTES


def attribute_line(name: str, attributes: str) -> bytes:
    pattern = b"/" + b"".join(b"\\" + bytes([c]) if c in b"*?[\\" else bytes([c]) for c in os.fsencode(name))
    if any(c <= 32 or c == ord('"') for c in pattern):
        pattern = (
            b'"' + b"".join(b"\\%03o" % c if c < 32 or c in b'"\\' else bytes([c]) for c in pattern) + b'"'
        )
    return pattern + b" " + attributes.encode()


def with_lines(content: bytes, lines: list[bytes]) -> bytes:
    missing = [line + b"\n" for line in lines if line not in content.splitlines()]
    return content + (b"\n" if missing and content[-1:] not in (b"", b"\n") else b"") + b"".join(missing)


def attributes_in(history: History, blob: Blob | None) -> bytes:
    return history.content(blob, _ATTRIBUTES_LIMIT)


def rebased(history: History, head: str, onto: str, superseded: Collection[str]) -> str | None:
    """The player's unpushed commits on top of `onto`, or None if one clashes with it.

    Where a commit changed a `superseded` file and `onto` has too, that of `onto` stands.
    """
    for commit, parents in history.commits_only_in(head, onto):
        paths = history.own_changes(commit, parents)
        if len(parents) > 1:
            if any(path not in superseded for path in paths):
                return None
            continue
        old, new = history.tree(parents[0] if parents else None), history.tree(commit)
        base, changes = history.tree(onto), {}
        is_game_commit = any(path in superseded for path in paths)
        for path in paths:
            if base.get(path) == old.get(path):
                changes[path] = new.get(path)
            elif is_game_commit and is_attributes(path):
                added = _added_lines(history, old.get(path), new.get(path))
                changes[path] = history.store(with_lines(attributes_in(history, base.get(path)), added))
            elif base.get(path) != new.get(path) and path not in superseded:
                return None
        changes = {path: blob for path, blob in changes.items() if blob != base.get(path)}
        if changes:
            onto = history.copy_commit(commit, onto, changes)
    return onto


def move_branch(clone: Clone, target: str, keep: Collection[str]) -> None:
    """Point the branch at `target` and update the files, except those in `keep`, which are the caller's."""
    history, head = clone.history, clone.head()
    if head == target:
        return
    old, new, index = history.tree(head), history.tree(target), _index(clone)
    paths = changed(old, new)
    edited = {path: lines for path in paths if (lines := _lines_for_edited(clone, path, old, new, index))}
    kept = [path for path in paths if path in keep or path in edited]
    # With the index already at the target for a path, a two-way read-tree leaves its file alone.
    history.set_index({path: new.get(path) for path in kept})
    clone.git.attempt("update-index", "-q", "--refresh")
    try:
        clone.git.raw("read-tree", "-m", "-u", head or clone.git.text("mktree"), target)
    except OrbisError:
        history.set_index({path: index.get(path) for path in kept})
        raise
    clone.git.raw("update-ref", "-m", "orbis sync", clone.branch, target, head or "")
    for path, lines in edited.items():
        file = clone.root / path
        file.write_bytes(with_lines(file.read_bytes(), lines))
        if index.get(path) != old.get(path):
            history.set_index(
                {path: history.store(with_lines(attributes_in(history, index.get(path)), lines))}
            )


def _lines_for_edited(clone: Clone, path: str, old: Tree, new: Tree, index: Tree) -> list[bytes]:
    """The lines to add to a .gitattributes that the player has edited too."""
    file = clone.root / path
    if not is_attributes(path) or os.path.realpath(file) != str(file) or not file.is_file():
        return []
    before = attributes_in(clone.history, old.get(path)).splitlines()
    if path in old and index.get(path) == old[path] and file.read_bytes().splitlines() == before:
        return []
    return _added_lines(clone.history, old.get(path), new.get(path))


def _added_lines(history: History, old: Blob | None, new: Blob | None) -> list[bytes]:
    before = attributes_in(history, old).splitlines()
    return [line for line in attributes_in(history, new).splitlines() if line not in before]


def _index(clone: Clone) -> Tree:
    entries = (line.partition(b"\t") for line in clone.git.raw("ls-files", "--stage", "-z").split(b"\0")[:-1])
    return {os.fsdecode(path): Blob(*about.decode().split()[:2]) for about, _, path in entries}
