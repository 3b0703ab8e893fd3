"""Reading and writing commits, without touching the branch, the index or the work tree."""

import os
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, OtherCommand, Remedy
from orbis_cli.transport.git.program import Git

PLAIN_FILE = "100644"


class Blob(NamedTuple):
    mode: str
    id: str


Tree = Mapping[str, Blob]
Changes = Mapping[str, Blob | None]


def changed(old: Tree, new: Tree) -> list[str]:
    return sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))


class History:
    def __init__(self, git: Git) -> None:
        self.git = git
        self._trees: dict[str, Tree] = {}
        self._sizes: dict[str, int] = {}
        self._contents: dict[str, bytes] = {}

    def commit_named(self, name: str) -> str | None:
        return self.git.maybe("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")

    def is_ancestor(self, earlier: str, later: str) -> bool:
        return self.git.attempt("merge-base", "--is-ancestor", earlier, later).status == 0

    def tree(self, commit: str | None) -> Tree:
        if commit is None:
            return {}
        if commit not in self._trees:
            tree = {}
            for line in self.git.raw("ls-tree", "-r", "-z", "-l", "--full-tree", commit).split(b"\0")[:-1]:
                about, _, path = line.partition(b"\t")
                mode, _, blob, size = about.decode().split()
                tree[os.fsdecode(path)] = Blob(mode, blob)
                self._sizes[blob] = int(size) if size.isdigit() else 0
            self._trees[commit] = tree
        return self._trees[commit]

    def content(self, blob: Blob | None, limit: int) -> bytes:
        """A file's bytes. One that is over the limit gives filler one byte longer than that, unread."""
        if blob is None or not blob.mode.startswith("100"):
            return b""
        if self._sizes.get(blob.id, 0) > limit:
            return b" " * (limit + 1)
        if blob.id not in self._contents:
            self._contents[blob.id] = self.git.raw("cat-file", "blob", blob.id)
        return self._contents[blob.id]

    def paths_holding(self, commit: str | None, text: str) -> set[str]:
        if commit is None:
            return set()
        found = self.git.attempt(
            "grep", "-l", "-z", "-F", "--no-color", "--full-name", "-e", text, commit, "--"
        )
        return {os.fsdecode(line.partition(b":")[2]) for line in found.output.split(b"\0")[:-1]}

    def store(self, content: bytes, like: Blob | None = None) -> Blob:
        mode = like.mode if like and like.mode.startswith("100") else PLAIN_FILE
        blob = Blob(mode, self.git.text("hash-object", "-w", "--stdin", "--no-filters", feed=content))
        self._contents[blob.id] = content
        return blob

    def commit(
        self, parent: str | None, changes: Changes, message: bytes, author: Mapping[str, str] | None = None
    ) -> str:
        with tempfile.TemporaryDirectory() as folder:
            env = {"GIT_INDEX_FILE": str(Path(folder) / "index")}
            self.git.raw("read-tree", parent or "--empty", env=env)
            self.set_index(changes, env)
            tree = self.git.text("write-tree", env=env)
        options = [*(["-p", parent] if parent else []), *(["-S"] if self._signs else [])]
        return self.git.text(
            "-c", "i18n.commitEncoding=UTF-8", "commit-tree", *options, tree, feed=message, env=author
        )

    def copy_commit(self, commit: str, parent: str, changes: Changes) -> str:
        header, _, message = self.git.raw("cat-file", "commit", commit).partition(b"\n\n")
        line = os.fsdecode(next(line for line in header.split(b"\n") if line.startswith(b"author ")))
        name, _, rest = line.removeprefix("author ").partition(" <")
        address, _, date = rest.partition("> ")
        author = {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": address, "GIT_AUTHOR_DATE": f"@{date}"}
        return self.commit(parent, changes, message, author)

    def set_index(self, changes: Changes, env: Mapping[str, str] | None = None) -> None:
        lines = [
            (f"{blob.mode} {blob.id}\t" if blob else f"0 {self._no_object}\t").encode()
            + os.fsencode(path)
            + b"\0"
            for path, blob in changes.items()
        ]
        if lines:
            self.git.raw("update-index", "-z", "--index-info", feed=b"".join(lines), env=env)

    def commits_only_in(self, head: str, other: str) -> list[tuple[str, list[str]]]:
        """Each commit with its parents, the oldest first."""
        lines = self.git.text(
            "rev-list", "--reverse", "--topo-order", "--parents", head, f"^{other}", "--"
        ).splitlines()
        return [(line.split()[0], line.split()[1:]) for line in lines]

    def own_changes(self, commit: str, parents: list[str]) -> set[str]:
        """The paths in which a commit differs from every one of its parents."""
        trees = [self.tree(parent) for parent in parents] or [{}]
        return set.intersection(*(set(changed(tree, self.tree(commit))) for tree in trees))

    @cached_property
    def _signs(self) -> bool:
        # Unlike `git commit`, `git commit-tree` does not read this setting itself.
        return self.git.maybe("config", "--bool", "commit.gpgSign") == "true"

    @cached_property
    def _no_object(self) -> str:
        return "0" * len(self.git.text("hash-object", "--stdin"))


def history_at(folder: Path) -> tuple[History, Path | None]:
    """The repository around a folder, and its work tree unless it is bare."""
    git = Git(folder)
    found = git.attempt("rev-parse", "--git-dir")
    if found.status:
        cause = Lines(Message("This folder is not in a git repository."), found.complaint)
        remedy = Remedy(
            "Clone the one that you share, or run '{command}' here.", command=OtherCommand("git", "init")
        )
        raise OrbisError("git-setup", cause, remedy=remedy)
    top = git.maybe("rev-parse", "--show-toplevel")
    # Inside a hook, git's own environment says where the repository is, relative to the folder given.
    if not top or "GIT_DIR" in os.environ:
        return History(git), None
    return History(Git(Path(top))), Path(os.path.realpath(top))
