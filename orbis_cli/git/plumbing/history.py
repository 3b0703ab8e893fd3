"""Reading commits, without touching the branch, the index or the work tree."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.program import Git, ObjectReader, Result
from orbis_cli.messages import Lines, Message, OtherCommand, Remedy
from orbis_cli.store.files import is_in_a_clone

PLAIN_FILE, FOLDER = "100644", "040000"


class Blob(NamedTuple):
    mode: str
    id: str


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    headers: Mapping[bytes, bytes]
    message: bytes


Tree = Mapping[str, Blob]
Changes = Mapping[str, Blob | None]


def changed(old: Tree, new: Tree) -> list[str]:
    return sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))


def with_changes(tree: Tree, changes: Changes) -> Tree:
    return {path: blob for path, blob in {**tree, **changes}.items() if blob}


class History:
    def __init__(self, git: Git) -> None:
        self.git, self.objects = git, ObjectReader(git)
        self._trees: dict[str, tuple[Tree, Tree]] = {}
        self.is_partial = False  # git then fetches each file that is looked at
        self._bases: dict[tuple[str, str], str | None] = {}

    def commit_named(self, name: str) -> str | None:
        """For a name as a player types it."""
        return self.git.maybe("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")

    def ref(self, name: str) -> str | None:
        found = self.objects.get(name)
        return found.id if found else None

    def commit(self, commit_id: str) -> Commit:
        found = self.objects.get(commit_id)
        header, _, message = (found.content if found else b"").partition(b"\n\n")
        fields = [line.partition(b" ")[::2] for line in header.split(b"\n")]
        parents = tuple(value.decode() for key, value in fields if key == b"parent")
        return Commit(commit_id, parents, dict(fields), message)

    def merge_base(self, one: str | None, other: str | None) -> str | None:
        if one is None or other is None:
            return None
        for earlier, later in ((one, other), (other, one)):
            if earlier == later or earlier in self.commit(later).parents:
                return earlier
        if (one, other) not in self._bases:
            self._bases[one, other] = self._bases[other, one] = self.git.maybe("merge-base", one, other)
        return self._bases[one, other]

    def is_ancestor(self, earlier: str, later: str | None) -> bool:
        return self.merge_base(earlier, later) == earlier

    def tree(self, commit: str | None) -> Tree:
        """Every file, by its path."""
        return self._listing(commit)[0]

    def folders(self, commit: str | None) -> Tree:
        return self._listing(commit)[1]

    def note_tree(self, commit: str, files: Tree, folders: Tree) -> None:
        self._trees[commit] = files, folders

    def _listing(self, commit: str | None) -> tuple[Tree, Tree]:
        if commit is None:
            return {}, {}
        if commit not in self._trees:
            files: dict[str, Blob] = {}
            folders: dict[str, Blob] = {}
            for line in self.git.raw("ls-tree", "-r", "-t", "-z", "--full-tree", commit).split(b"\0")[:-1]:
                about, _, path = line.partition(b"\t")
                mode, _, blob = about.decode().split()
                (folders if mode == FOLDER else files)[os.fsdecode(path)] = Blob(mode, blob)
            self.note_tree(commit, files, folders)
        return self._trees[commit]

    def content(self, blob: Blob | None, limit: int) -> bytes:
        """A file's bytes. One that is over the limit gives filler one byte longer than that, unread."""
        if blob is None or not blob.mode.startswith("100"):
            return b""
        found = self.objects.get(blob.id, limit)
        return found.content if found else b""

    def paths_holding(self, commit: str | None, text: str) -> set[str]:
        if commit is None:
            return set()
        found = self._grep(commit, "-l", "-F", "-e", text)
        return {os.fsdecode(line.partition(b":")[2]) for line in found.split(b"\0")[:-1]}

    def matches(self, commit: str, pattern: str) -> Iterator[tuple[str, bytes]]:
        """Each match of an extended regular expression, with the path of its file."""
        found = self._grep(commit, "-I", "-o", "-E", "-e", pattern).split(b"\0")
        path = found[0]
        for piece in found[1:]:
            match, _, next_path = piece.partition(b"\n")
            yield os.fsdecode(path.partition(b":")[2]), match
            path = next_path

    def _grep(self, commit: str, *options: str) -> bytes:
        plain = (
            "-z",
            "--no-color",
            "--no-line-number",
            "--no-column",
            "--full-name",
            "--no-recurse-submodules",
        )
        only = [":(icase)*.json"] if self.is_partial else []
        if only:  # a diff fetches all that it lacks at once, and a search would connect for each file
            self.git.attempt("diff-tree", "-r", "--shortstat", self.git.text("mktree"), commit, "--", *only)
        return self.git.attempt("grep", *plain, *options, commit, "--", *only).output

    def commits_only_in(self, head: str, other: str) -> list[Commit]:
        """The oldest first."""
        if self.commit(head).parents == (other,):
            return [self.commit(head)]
        found = self.git.text("rev-list", "--reverse", "--topo-order", head, f"^{other}", "--")
        return [self.commit(commit) for commit in found.split()]

    def commits_touching(self, commit: str, paths: Iterable[str]) -> list[str]:
        """The newest first."""
        feed = b"".join(os.fsencode(line) + b"\n" for line in (commit, "--", *paths) if "\n" not in line)
        return self.git.text("--literal-pathspecs", "rev-list", "--stdin", feed=feed).split()

    def own_changes(self, commit: Commit) -> set[str]:
        """The paths in which a commit differs from every one of its parents."""
        trees = [self.tree(parent) for parent in commit.parents] or [{}]
        return set.intersection(*(set(changed(tree, self.tree(commit.id))) for tree in trees))


class Repository(NamedTuple):
    history: History
    git_dir: Path
    root: Path | None  # the work tree, unless it is bare


def repository_at(folder: Path) -> Repository:
    git = Git(folder)
    found = git.attempt("rev-parse", "--absolute-git-dir", "--show-toplevel")
    git_dir, _, top = os.fsdecode(found.output).removesuffix("\n").partition("\n")
    if not git_dir:
        raise _no_repository(folder, found)
    # Inside a hook, git's own environment says where the repository is, relative to the folder given.
    if not top or "GIT_DIR" in os.environ:
        return Repository(History(git), Path(git_dir), None)
    return Repository(History(Git(Path(top))), Path(git_dir), Path(os.path.realpath(top)))


def _no_repository(folder: Path, found: Result) -> OrbisError:
    if is_in_a_clone(folder):
        cause = Lines(Message("git will not work in this clone."), found.complaint)
        return OrbisError("git-setup", cause, remedy=Remedy("Mend what it says, then try again."))
    cause = Lines(Message("This folder is not in a git repository."), found.complaint)
    remedy = Remedy(
        "Clone the one that you share, or run '{command}' here.", command=OtherCommand("git", "init")
    )
    return OrbisError("git-setup", cause, remedy=remedy)
