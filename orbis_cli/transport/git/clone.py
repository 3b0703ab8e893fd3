"""A clone's branch and its counterpart on the remote."""

import os
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy, Words
from orbis_cli.transport.git.history import history_at

_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_HEADS = "refs/heads/"


class Clone:
    def __init__(self, folder: Path) -> None:
        self.history, root = history_at(folder)
        self.git = self.history.git
        if root is None:
            raise _not_ready(
                Message("This repository has no work tree."), Remedy("Clone it, and play in the clone.")
            )
        self.root = root
        self._check_nothing_unfinished()
        branch = self.git.maybe("symbolic-ref", "--quiet", "HEAD")
        if branch is None:
            raise _not_ready(
                Message("The repository is on no branch (a detached HEAD)."),
                Remedy("Go back to one with: {command}", command=OtherCommand("git", "switch", "-")),
            )
        self.branch = branch
        self._config = f"branch.{branch.removeprefix(_HEADS)}"
        self.remote = self._pick_remote()
        self.remote_branch = self.git.maybe("config", f"{self._config}.merge") or branch

    def head(self) -> str | None:
        return self.history.commit_named("HEAD")

    def require_identity(self) -> None:
        if (
            self.git.maybe("var", "GIT_COMMITTER_IDENT") is None
            or self.git.maybe("var", "GIT_AUTHOR_IDENT") is None
        ):
            raise _not_ready(
                Message("git has no identity to commit with."),
                Remedy(
                    "Tell it yours:\n  {set_name}\n  {set_address}",
                    set_name=OtherCommand("git", "config", "--global", "user.name", "Your Name"),
                    set_address=OtherCommand("git", "config", "--global", "user.email", "you@example.org"),
                ),
            )

    def fetch(self) -> str | None:
        """The remote branch's newest commit, fetched without moving any ref. None if it has none."""
        listing = self._with_remote("ls-remote", "--heads", "--", self.remote)
        tips = {name: tip for tip, _, name in (line.partition("\t") for line in listing.splitlines())}
        if self.remote_branch not in tips and len(tips) == 1 and self.head() is None:
            # A clone of an empty repository guesses its branch's name, and the first push may differ.
            (self.remote_branch,) = tips
        tip = tips.get(self.remote_branch)
        if tip and not self.history.commit_named(tip):
            self._with_remote(
                "fetch",
                "--refmap=",
                "--no-tags",
                "--recurse-submodules=no",
                "--",
                self.remote,
                self.remote_branch,
            )
        return tip

    def push(self, commit: str) -> Words | None:
        """What git said if the push failed."""
        result = self.git.attempt(
            "push", "--no-follow-tags", "--", self.remote, f"{commit}:{self.remote_branch}"
        )
        return result.complaint if result.status else None

    def accepted(self) -> str | None:
        """The remote's last commit that was taken in. It has its own ref, since a fetch moves git's."""
        own = self.history.commit_named(self._ref("orbis"))
        tracking = self.history.commit_named(self._ref("remotes"))
        if own is None and tracking:
            self.git.raw("update-ref", self._ref("orbis"), tracking)
        return tracking if own and tracking and self._has_followed(own, tracking) else own or tracking

    def accept(self, tip: str | None) -> None:
        for kind in ("orbis", "remotes"):
            self.git.raw("update-ref", *([self._ref(kind), tip] if tip else ["-d", self._ref(kind)]))
        if tip and self.git.maybe("config", f"{self._config}.merge") != self.remote_branch:
            self.git.raw("config", f"{self._config}.remote", self.remote)
            self.git.raw("config", f"{self._config}.merge", self.remote_branch)

    def _has_followed(self, own: str, tracking: str) -> bool:
        return (
            own != tracking
            and self.history.is_ancestor(own, tracking)
            and self.history.is_ancestor(tracking, "HEAD")
        )

    def _ref(self, kind: str) -> str:
        return f"refs/{kind}/{self.remote}/{self.remote_branch.removeprefix(_HEADS)}"

    def _with_remote(self, *args: str) -> str:
        result = self.git.attempt(*args)
        if result.status:
            cause = Message("The remote '{remote}' cannot be reached.", remote=self.remote)
            remedy = Remedy("Check the network and your access.")
            raise OrbisError("git-failed", Lines(cause, result.complaint), remedy=remedy)
        return os.fsdecode(result.output)

    def _pick_remote(self) -> str:
        remotes = self.git.text("remote").split()
        for name in (self.git.maybe("config", f"{self._config}.remote"), "origin"):
            if name and name in remotes:
                return name
        if len(remotes) == 1:
            return remotes[0]
        if remotes:
            raise _not_ready(
                Message("This branch follows none of the remotes."),
                Remedy(
                    "Choose one with: {command}", command=OtherCommand("git", "push", "-u", "REMOTE", "HEAD")
                ),
            )
        raise _not_ready(
            Message("The repository has no remote."),
            Remedy(
                "Add the one that you share with: {command}",
                command=OtherCommand("git", "remote", "add", "origin", "URL"),
            ),
        )

    def _check_nothing_unfinished(self) -> None:
        git_dir = Path(self.git.text("rev-parse", "--absolute-git-dir"))
        for marker, operation in _UNFINISHED.items():
            if (git_dir / marker).exists():
                raise _not_ready(
                    Message(
                        "A git {operation} is in progress, perhaps from a conflict in 'git pull'.",
                        operation=operation,
                    ),
                    Remedy(
                        "A save is never merged, so leave it; "
                        "your committed turns stay:\n  {abort}\n  {sync}",
                        abort=OtherCommand("git", operation, "--abort"),
                        sync=Command("sync"),
                    ),
                )
        if self.git.raw("ls-files", "--unmerged"):
            raise _not_ready(
                Message("The repository has an unresolved conflict."),
                Remedy(
                    "Settle it ('{status}' says how), then: {sync}",
                    status=OtherCommand("git", "status"),
                    sync=Command("sync"),
                ),
            )


def _not_ready(cause: Message, remedy: Remedy) -> OrbisError:
    return OrbisError("git-setup", cause, remedy=remedy)
