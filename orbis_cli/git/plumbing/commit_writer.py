"""Writing commits with git's plumbing, without touching the branch, the index or the work tree."""

import hashlib
import os
from collections.abc import Iterable, Mapping

from orbis_cli.git.plumbing.history import (
    FOLDER,
    PLAIN_FILE,
    Blob,
    Changes,
    Commit,
    History,
    Tree,
    with_changes,
)

# Marks a signature as made for a turn, and so as one that may be made again on another parent.
MADE_BY_ORBIS = b"\nMade-by: orbis\n"
_KINDS = {FOLDER: "tree", "160000": "commit"}


class CommitWriter:
    def __init__(self, history: History, hash_name: str, signs: bool) -> None:
        self._history, self._git = history, history.git
        self._hash_name, self._signs = hash_name, signs
        self._stored: set[str] = set()

    def id_of(self, content: bytes) -> str:
        return hashlib.new(self._hash_name, b"blob %d\0%s" % (len(content), content)).hexdigest()

    def store(self, content: bytes, like: Blob | None = None) -> Blob:
        """`like` is the file's earlier version, whose mode is kept."""
        mode = like.mode if like and like.mode.startswith("100") else PLAIN_FILE
        blob = Blob(mode, self.id_of(content))
        if blob != like:
            self.store_all([content])
        return blob

    def store_all(self, contents: Iterable[bytes]) -> None:
        """With one git process, which costs more than the writing does."""
        new = {blob: content for content in contents if (blob := self.id_of(content)) not in self._stored}
        if new:
            feed = b"".join(b"blob\ndata %d\n%s\n" % (len(content), content) for content in new.values())
            self._git.raw("fast-import", "--quiet", feed=feed)
            self._stored.update(new)

    def changes_to(self, tree: Tree, files: Mapping[str, bytes]) -> dict[str, Blob]:
        """Store the files, and give those that the tree has otherwise or not at all."""
        blobs = {path: self.store(content, like=tree.get(path)) for path, content in files.items()}
        return {path: blob for path, blob in blobs.items() if blob != tree.get(path)}

    def commit(self, parent: str | None, changes: Changes, subject: str) -> str:
        return self._commit(
            parent, changes, subject.encode() + b"\n" + (MADE_BY_ORBIS if self._signs else b"")
        )

    def copy(self, commit: Commit, parent: str, changes: Changes) -> str:
        name, _, rest = os.fsdecode(commit.headers[b"author"]).partition(" <")
        address, _, date = rest.partition("> ")
        author = {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": address, "GIT_AUTHOR_DATE": f"@{date}"}
        return self._commit(parent, changes, commit.message, author)

    def _commit(
        self, parent: str | None, changes: Changes, message: bytes, author: Mapping[str, str] | None = None
    ) -> str:
        files = with_changes(self._history.tree(parent), changes)
        folders = dict(self._history.folders(parent))
        # Inner folders first, since each is an entry of the one around it.
        for folder in sorted({outer for path in changes for outer in _folders_around(path)}, reverse=True):
            folders.pop(folder, None)
            if entries := _entries_of(folder, files, folders):
                folders[folder] = Blob(FOLDER, self._write_tree(entries))
        tree = self._write_tree(_entries_of("", files, folders))
        options = [*(["-p", parent] if parent else []), *(["-S"] if self._signs else [])]
        made = self._git.text(
            "-c", "i18n.commitEncoding=UTF-8", "commit-tree", *options, tree, feed=message, env=author
        )
        self._history.note_tree(made, files, folders)
        return made

    def _write_tree(self, entries: Mapping[str, Blob]) -> str:
        lines = [
            f"{entry.mode} {_KINDS.get(entry.mode, 'blob')} {entry.id}\t".encode() + os.fsencode(name) + b"\0"
            for name, entry in entries.items()
        ]
        return self._git.text("mktree", "-z", "--missing", feed=b"".join(lines))


def _folders_around(path: str) -> list[str]:
    return [path[:index] for index, character in enumerate(path) if character == "/"]


def _entries_of(folder: str, files: Mapping[str, Blob], folders: Mapping[str, Blob]) -> dict[str, Blob]:
    split = ((path.rpartition("/"), entry) for path, entry in {**files, **folders}.items())
    return {name: entry for (outer, _, name), entry in split if outer == folder}
