"""Putting the player's unpushed commits on top of the shared ones, where that loses nothing."""

from collections.abc import Collection

from orbis_cli.git.plumbing.attributes import added_lines, attributes_in, is_attributes, with_lines
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.git.plumbing.commit_writer import MADE_BY_ORBIS
from orbis_cli.git.plumbing.history import Changes, Commit

_COPIED_HEADERS = {b"tree", b"parent", b"author", b"committer"}


def rebased(clone: Clone, head: str, onto: str, superseded: Collection[str]) -> str | None:
    """None if a commit clashes with `onto`, or is one that a copy would not equal.

    Where a commit changed a `superseded` file and `onto` has too, that of `onto` stands.
    """
    commits = clone.history.commits_only_in(head, onto)
    if not all(map(_can_be_copied, commits)):
        return None
    for commit in commits:
        changes = _changes_on(clone, commit, onto, superseded)
        if changes is None:
            return None
        if changes or not clone.history.own_changes(commit):
            onto = clone.commit_writer.copy(commit, onto, changes)
    return onto


def _can_be_copied(commit: Commit) -> bool:
    """Neither a merge nor a commit with a signature, or with any other header, can be."""
    is_plain = commit.headers.keys() <= _COPIED_HEADERS or commit.message.endswith(MADE_BY_ORBIS)
    return is_plain and len(commit.parents) < 2


def _changes_on(clone: Clone, commit: Commit, onto: str, superseded: Collection[str]) -> Changes | None:
    history = clone.history
    old, new = history.tree(next(iter(commit.parents), None)), history.tree(commit.id)
    paths, base, changes = history.own_changes(commit), history.tree(onto), {}
    is_game_commit = any(path in superseded for path in paths)
    for path in paths:
        if base.get(path) == old.get(path):
            changes[path] = new.get(path)
        elif is_game_commit and is_attributes(path):
            added = added_lines(history, old.get(path), new.get(path))
            changes[path] = clone.commit_writer.store(
                with_lines(attributes_in(history, base.get(path)), added)
            )
        elif base.get(path) != new.get(path) and path not in superseded:
            return None
    return {path: blob for path, blob in changes.items() if blob != base.get(path)}
