"""Moving and rebasing the local branch, without disturbing what the player has staged or edited."""

import json
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import chain
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.attributes import added_lines, attributes_in, is_attributes, with_lines
from orbis_cli.git.plumbing.clone import HEADS, Clone
from orbis_cli.git.plumbing.commit_writer import MADE_BY_ORBIS
from orbis_cli.git.plumbing.history import Blob, Changes, Commit, Tree, changed
from orbis_cli.messages import Command, Message, Remedy

# The files and the ref cannot move in one step. This says what was begun, should the process die between.
_JOURNAL = "orbis-move.json"

_COPIED_HEADERS = {b"tree", b"parent", b"author", b"committer"}

IsDerived = Callable[[str, Blob | None], bool]


def move_branch(clone: Clone, target: str, keep: Collection[str]) -> None:
    """Point the branch at `target` and update the files, except those in `keep`, which are the caller's."""
    head, journal = clone.head(), clone.git_dir / _JOURNAL
    if head == target:
        return
    journal.write_text(json.dumps([clone.branch, head, target, sorted(keep)]))
    try:
        _move(clone, head, target, keep)
    except (OrbisError, OSError):
        journal.unlink()
        raise
    journal.unlink()


def finish_interrupted_move(clone: Clone) -> None:
    journal = clone.git_dir / _JOURNAL
    if not journal.exists():
        return
    # Where it cannot be finished, the next move of the branch says why.
    with suppress(OrbisError, OSError, TypeError, ValueError):
        branch, head, target, keep = json.loads(journal.read_text())
        if (branch, head) == (clone.branch, clone.head()):
            _move(clone, head, target, keep)
    journal.unlink(missing_ok=True)


def _move(clone: Clone, head: str | None, target: str, keep: Collection[str]) -> None:
    old, new = clone.history.tree(head), clone.history.tree(target)
    paths = changed(old, new)
    if all(path in keep for path in paths):
        clone.set_index({path: new.get(path) for path in paths})
    else:
        _update_files(clone, head, target, paths, keep)
    clone.git.raw("update-ref", "-m", "orbis sync", HEADS + clone.branch, target, head or "")


def _update_files(
    clone: Clone, head: str | None, target: str, paths: list[str], keep: Collection[str]
) -> None:
    history, index = clone.history, clone.index()
    old, new = history.tree(head), history.tree(target)
    others = [path for path in paths if path not in keep]
    written = {
        path
        for path in others
        if index.get(path) in (old.get(path), new.get(path)) and _file_matches(clone, path, new)
    }
    edited = {
        path: lines
        for path in others
        if path not in written and (lines := _lines_for_edited(clone, path, old, new, index))
    }
    kept = [path for path in paths if path in keep or path in edited or path in written]
    for path in others:
        if path in new and path not in index and path not in kept:
            _require_free(clone, path, index)
    # With the index already at the target for a path, a two-way read-tree leaves its file alone.
    clone.set_index({path: new.get(path) for path in kept})
    clone.git.attempt("update-index", "-q", "--refresh")
    try:
        clone.git.raw("read-tree", "-m", "-u", head or clone.git.text("mktree"), target)
    except OrbisError:
        clone.set_index({path: index.get(path) for path in kept})
        raise
    for path, lines in edited.items():
        file = clone.root / path
        file.write_bytes(with_lines(file.read_bytes(), lines))
        if index.get(path) != old.get(path):
            staged = with_lines(attributes_in(history, index.get(path)), lines)
            clone.set_index({path: clone.commit_writer.store(staged)})


def _require_free(clone: Clone, path: str, index: Tree) -> None:
    """git would overwrite an ignored file without a word, even one in the place of a folder."""
    root, place = clone.root, clone.root / path
    around = [root / outer for outer in reversed(Path(path).parents)]
    for file in chain(around, [place], () if place.is_symlink() else place.rglob("*")):
        if (file.is_symlink() or file.is_file()) and file.relative_to(root).as_posix() not in index:
            cause = Message(
                "Your own {file} is in the way of a shared file.", file=Path(os.path.relpath(file))
            )
            remedy = Remedy("Rename yours, then: {command}", command=Command("sync"))
            raise OrbisError("exists", cause, remedy=remedy)
        if file.is_symlink() and file in around:
            return  # git replaces the link, and nothing behind it


def _file_matches(clone: Clone, path: str, tree: Tree) -> bool:
    """Whether the file is already as the tree has it, as after a checkout that was cut short."""
    file = clone.root / path
    return (
        path in tree
        and _is_plain_file(clone, path)
        and clone.commit_writer.id_of(file.read_bytes()) == tree[path].id
    )


def _lines_for_edited(clone: Clone, path: str, old: Tree, new: Tree, index: Tree) -> list[bytes]:
    """The lines to add to a .gitattributes that the player has edited too."""
    if not is_attributes(path) or not _is_plain_file(clone, path):
        return []
    before = attributes_in(clone.history, old.get(path)).splitlines()
    if (
        path in old
        and index.get(path) == old[path]
        and (clone.root / path).read_bytes().splitlines() == before
    ):
        return []
    return added_lines(clone.history, old.get(path), new.get(path))


def _is_plain_file(clone: Clone, path: str) -> bool:
    file = clone.root / path
    return os.path.realpath(file) == str(file) and os.path.isfile(file)


def rebased(
    clone: Clone, head: str, onto: str, superseded: Collection[str], is_derived: IsDerived
) -> str | None:
    """The unpushed commits copied on top of `onto`, or None if one conflicts or cannot be copied exactly.

    Where both sides changed a `superseded` file, the version in `onto` is kept. A derived version of a file
    gives way to a person's.
    """
    commits = clone.history.commits_only_in(head, onto)
    if any(len(commit.parents) > 1 for commit in commits) or (commits and _is_published(clone, commits[0])):
        return None
    for commit in commits:
        changes = _changes_on(clone, commit, onto, superseded, is_derived)
        if changes is None:
            return None
        if changes or not clone.history.own_changes(commit):
            if not _can_be_copied(commit):
                return None
            onto = clone.commit_writer.copy(commit, onto, changes)
    return onto


def _is_published(clone: Clone, commit: Commit) -> bool:
    """A tag or another remote would be left with the original."""
    return bool(
        clone.git.text("for-each-ref", "--count=1", "--contains", commit.id, "refs/tags", "refs/remotes")
    )


def _can_be_copied(commit: Commit) -> bool:
    """A copy would lose a signature or other extra header."""
    return commit.headers.keys() <= _COPIED_HEADERS or commit.message.endswith(MADE_BY_ORBIS)


def _changes_on(
    clone: Clone, commit: Commit, onto: str, superseded: Collection[str], is_derived: IsDerived
) -> Changes | None:
    history = clone.history
    old, new = history.tree(next(iter(commit.parents), None)), history.tree(commit.id)
    paths, base, changes = history.own_changes(commit), history.tree(onto), {}
    is_game_commit = any(path in superseded for path in paths)
    for path in paths:
        if is_game_commit and is_derived(path, new.get(path)):
            continue
        if base.get(path) == old.get(path) or is_derived(path, base.get(path)):
            changes[path] = new.get(path)
        elif is_game_commit and is_attributes(path):
            added = added_lines(history, old.get(path), new.get(path))
            changes[path] = clone.commit_writer.store(
                with_lines(attributes_in(history, base.get(path)), added)
            )
        elif base.get(path) != new.get(path) and path not in superseded:
            return None
    return {path: blob for path, blob in changes.items() if blob != base.get(path)}
