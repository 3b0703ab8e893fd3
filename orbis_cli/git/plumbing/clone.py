"""A player's clone: its branch, its settings, and whether it is ready for an exchange."""

import os
import unicodedata
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.commit_writer import CommitWriter
from orbis_cli.git.plumbing.history import Blob, Changes, Tree, repository_at
from orbis_cli.git.plumbing.program import Git
from orbis_cli.messages import Command, Message, OtherCommand, Remedy, Term

HEADS = "refs/heads/"
_UNFINISHED_FILES = {"MERGE_HEAD": "merge", "rebase-merge": "rebase", "rebase-apply": "rebase"}
# These are files in some repositories, and not in those that keep their refs in a reftable.
_UNFINISHED_REFS = {"CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}


class Clone:
    def __init__(self, folder: Path) -> None:
        self.history, self.git_dir, root = repository_at(folder)
        self.git = self.history.git
        if root is None and "GIT_DIR" in os.environ:
            raise not_ready(
                Message("GIT_DIR is set, so git may mean another repository than this folder's."),
                Remedy("Unset it, then try again."),
            )
        if root is None:
            raise not_ready(
                Message("This repository has no work tree."), Remedy("Clone it, and play in the clone.")
            )
        self.root, self._folder = root, folder
        self._check_nothing_unfinished()
        self.tracked = set(self.index())
        self.branch = self._current_branch()
        settings = (line.partition("\n") for line in self.git.text("config", "--list", "-z").split("\0"))
        self.config = {key: value if separator else "true" for key, separator, value in settings}
        self.history.is_partial = any(
            key.endswith((".promisor", ".partialclone")) and self.is_set(key) for key in self.config
        )
        hash_name = self.config.get("extensions.objectformat", "sha1")
        # Unlike `git commit`, `git commit-tree` does not read commit.gpgSign itself.
        self.commit_writer = CommitWriter(self.history, hash_name, self.is_set("commit.gpgsign"))
        self._has_identity = "user.name" in self.config and "user.email" in self.config

    def is_set(self, key: str) -> bool:
        return self.config.get(key, "").lower() not in ("", "false", "no", "off", "0")

    def head(self) -> str | None:
        return self.history.ref(HEADS + self.branch)

    def index(self) -> Tree:
        entries = {}
        for line in self.git.raw("ls-files", "--stage", "-z").split(b"\0")[:-1]:
            about, _, path = line.partition(b"\t")
            mode, blob, stage = about.decode().split()
            if stage != "0":
                raise _in_conflict()
            entries[os.fsdecode(path)] = Blob(mode, blob)
        return entries

    def deleted(self) -> list[str]:
        """Tracked files that are gone from the folder that was given. A sparse checkout's do not count."""
        if all(os.path.lexists(self.root / name) for name in self.tracked):
            return []
        return Git(self._folder).text("ls-files", "-z", "--deleted", "--full-name").split("\0")[:-1]

    def set_index(self, changes: Changes) -> None:
        gone = Blob("0", "0" * len(self.commit_writer.id_of(b"")))
        entries = {path: blob or gone for path, blob in changes.items()}
        lines = [
            f"{blob.mode} {blob.id}\t".encode() + os.fsencode(path) + b"\0" for path, blob in entries.items()
        ]
        if lines:
            self.git.raw("update-index", "-z", "--index-info", feed=b"".join(lines))

    def name_of(self, path: Path) -> str:
        """The path as the repository spells it. To macOS and Windows, other spellings are the same file."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            cause = Message("{file} leads out of the repository.", file=path)
            raise not_ready(cause, Remedy("Move the save into it."))
        name = real.relative_to(self.root).as_posix()
        if name in self.tracked:
            return name
        for tracked in self.tracked:
            if spelling_of(tracked) == spelling_of(name) and is_same_file(self.root / tracked, real):
                return tracked
        return unicodedata.normalize("NFC", name) if self.is_set("core.precomposeunicode") else name

    def require_identity(self) -> None:
        self._has_identity = self._has_identity or all(
            self.git.maybe("var", f"GIT_{role}_IDENT") for role in ("COMMITTER", "AUTHOR")
        )
        if not self._has_identity:
            raise not_ready(
                Message("git has no identity to commit with."),
                Remedy(
                    "Tell it yours:\n  {set_name}\n  {set_address}",
                    set_name=OtherCommand("git", "config", "--global", "user.name", "Your Name"),
                    set_address=OtherCommand("git", "config", "--global", "user.email", "you@example.org"),
                ),
            )

    def _current_branch(self) -> str:
        branch = self.git.maybe("symbolic-ref", "--quiet", "HEAD")
        if branch is None:
            # A submodule, or a clone of a tag, has never been on a branch that `git switch -` could find.
            known = (
                self.git.maybe("rev-parse", "--symbolic-full-name", name) for name in ("@{-1}", "origin/HEAD")
            )
            names = (ref.removeprefix(HEADS).removeprefix("refs/remotes/origin/") for ref in known if ref)
            switch = OtherCommand("git", "switch", next(names, None) or Term("placeholder", "BRANCH"))
            raise not_ready(
                Message("The repository is on no branch (a detached HEAD)."),
                Remedy("Go back to one with: {command}", command=switch),
            )
        return branch.removeprefix(HEADS)

    def _check_nothing_unfinished(self) -> None:
        unfinished = [
            operation for file, operation in _UNFINISHED_FILES.items() if (self.git_dir / file).exists()
        ]
        unfinished += [operation for ref, operation in _UNFINISHED_REFS.items() if self.history.ref(ref)]
        for operation in unfinished:
            raise not_ready(
                Message(
                    "A git {operation} is in progress, perhaps from a conflict in 'git pull'.",
                    operation=operation,
                ),
                Remedy(
                    "A save is never merged, so leave it; your committed turns stay:\n  {abort}\n  {sync}",
                    abort=OtherCommand("git", operation, "--abort"),
                    sync=Command("sync"),
                ),
            )


def spelling_of(name: str) -> str:
    """What a file system that ignores letter case and normal forms makes of a name."""
    return unicodedata.normalize("NFC", name).casefold()


def is_same_file(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


def not_ready(cause: Message, remedy: Remedy) -> OrbisError:
    return OrbisError("git-setup", cause, remedy=remedy)


def _in_conflict() -> OrbisError:
    return not_ready(
        Message("The repository has an unresolved conflict."),
        Remedy(
            "Settle it ('{status}' says how), then: {sync}",
            status=OtherCommand("git", "status"),
            sync=Command("sync"),
        ),
    )
