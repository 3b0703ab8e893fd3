"""Fetching from remotes and pushing to them, and remembering the last commit accepted from each."""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.clone import HEADS, Clone, not_ready
from orbis_cli.git.plumbing.program import Result
from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy

_ACCEPTED = "refs/orbis/"
_FETCHED = "refs/orbis-fetched/"
_QUIET_FETCH = (
    "-c",
    "gc.auto=0",
    "-c",
    "maintenance.auto=false",
    "fetch",
    "--quiet",
    "--refmap=",
    "--no-tags",
)
_REF_CONTENT = re.compile(rb"\s*(?:[0-9a-f]{40}|ref:)")


class Place(NamedTuple):
    remote: str
    branch: str

    def __str__(self) -> str:
        return f"{self.remote}/{self.branch}"


class Remotes:
    """What a clone knows of its remotes, with no connection to any."""

    def __init__(self, clone: Clone) -> None:
        self._clone, self._history = clone, clone.history
        self._names = [
            key[7:-4] for key in clone.config if key.startswith("remote.") and key.endswith(".url")
        ]
        self._setting = f"branch.{clone.branch}"
        followed = clone.config.get(f"{self._setting}.merge")
        self.has_upstream = followed is not None
        self.upstream = Place(self._pick_remote(), (followed or clone.branch).removeprefix(HEADS))

    def was_played_at(self, place: Place) -> bool:
        return self._history.ref(f"{_ACCEPTED}{place}") is not None

    def played_at(self) -> list[Place]:
        refs = self._clone.git.text("for-each-ref", "--format=%(refname)", _ACCEPTED).split()
        starts = {name: f"{_ACCEPTED}{name}/" for name in self._names}
        return [
            Place(name, ref[len(start) :])
            for ref in refs
            for name, start in starts.items()
            if ref.startswith(start)
        ]

    def accepted(self, place: Place) -> str | None:
        """The last commit that was taken in. It has a ref of its own, since any fetch moves git's."""
        own, tracking = self._history.ref(f"{_ACCEPTED}{place}"), self._history.ref(f"refs/remotes/{place}")
        if own is None or tracking is None or own == tracking:
            return own or tracking
        was_pulled = self._history.is_ancestor(own, tracking) and self._history.is_ancestor(
            tracking, self._clone.head()
        )
        return tracking if was_pulled else own

    def accept(self, place: Place, tip: str | None) -> None:
        refs = [f"{_ACCEPTED}{place}", f"refs/remotes/{place}"]
        stale = [ref for ref in refs if self._history.ref(ref) != tip]
        orders = "".join(f"update {ref} {tip}\n" if tip else f"delete {ref}\n" for ref in stale)
        if orders:
            self._clone.git.raw("update-ref", "--stdin", feed=os.fsencode(orders))

    def follow(self, place: Place) -> None:
        """Make it the upstream of the local branch."""
        if not self.has_upstream or place != self.upstream:
            self._clone.git.raw("config", f"{self._setting}.remote", place.remote)
            self._clone.git.raw("config", f"{self._setting}.merge", HEADS + place.branch)
            self.has_upstream, self.upstream = True, place

    def _pick_remote(self) -> str:
        for name in (self._clone.config.get(f"{self._setting}.remote"), "origin"):
            if name and name in self._names:
                return name
        if len(self._names) == 1:
            return self._names[0]
        if self._names:
            raise not_ready(
                Message("This branch follows none of the remotes."),
                Remedy(
                    "Choose one with: {command}", command=OtherCommand("git", "push", "-u", "REMOTE", "HEAD")
                ),
            )
        raise not_ready(
            Message("The repository has no remote."),
            Remedy(
                "Add the one that you share with: {command}",
                command=OtherCommand("git", "remote", "add", "origin", "URL"),
            ),
        )


class Fetch:
    """All of a remote's branches, from one connection. No ref of the player's moves."""

    def __init__(self, clone: Clone, remote: str) -> None:
        self._clone, self.remote = clone, remote
        here = f"{_FETCHED}{remote}/"
        # As a pattern, HEAD may be absent, as it is in an empty repository.
        wanted = (f"+{HEADS}*:{here}heads/*", f"+HEAD*:{here}HEAD*")
        result = clone.git.attempt(*_QUIET_FETCH, "--prune", "--recurse-submodules=no", "--", remote, *wanted)
        if result.status:
            raise self._failure(result)
        lines = clone.git.text("for-each-ref", "--format=%(objectname) %(refname)", here).splitlines()
        refs = {ref.removeprefix(here): tip for tip, _, ref in (line.partition(" ") for line in lines)}
        self._head = refs.pop("HEAD", None)
        self.tips = {ref.removeprefix("heads/"): tip for ref, tip in refs.items()}

    @cached_property
    def default(self) -> str | None:
        """The branch that a new clone starts on. The remote is asked only if two are at one commit."""
        at_head = [branch for branch, tip in self.tips.items() if tip == self._head]
        if len(at_head) > 1:
            listing = self._clone.git.maybe("ls-remote", "--symref", "--", self.remote, "HEAD") or ""
            at_head = [branch for branch in at_head if f"ref: {HEADS}{branch}\t" in listing]
        return at_head[0] if at_head else None

    def _failure(self, result: Result) -> OrbisError:
        """The network is blamed only if it is not this clone that is at fault."""
        git = self._clone.git
        if stray := _stray_file(self._clone.git_dir / "refs"):
            cause = Message("git cannot fetch, because {file} lies among this clone's refs.", file=stray)
            return not_ready(cause, Remedy("Delete that file, then: {command}", command=Command("sync")))
        if not result.timed_out and git.attempt("ls-remote", "--heads", "--", self.remote).status == 0:
            cause = Message(
                "The remote '{remote}' answers, but this clone cannot fetch from it.", remote=self.remote
            )
            remedy = Remedy("Mend what git says, then: {command}", command=Command("sync"))
        else:
            cause = Message("The remote '{remote}' cannot be reached.", remote=self.remote)
            remedy = Remedy("Check the network and your access.")
        return OrbisError("git-failed", Lines(cause, result.complaint), remedy=remedy)


def _stray_file(refs: Path) -> Path | None:
    """A file that is no ref, such as desktop.ini. A reftable repository has a note in refs/heads."""
    files = (file for file in refs.rglob("[!.]*") if file.is_file() and file != refs / "heads")
    return next((file for file in files if not _REF_CONTENT.match(file.read_bytes())), None)


def push(clone: Clone, place: Place, commit: str) -> OrbisError | None:
    """Why it failed, if it did."""
    refspec = f"{commit}:{HEADS}{place.branch}"
    result = clone.git.attempt("push", "--porcelain", "--no-follow-tags", "--", place.remote, refspec)
    if not result.status:
        return None
    # The standard output has git's verdict on the branch, and whatever a hook of this clone printed.
    said = result._replace(errors=result.output + result.errors).complaint
    hook = clone.git.text("rev-parse", "--git-path", "hooks/pre-push").strip()
    if re.search(rb"(?m)^!\t", result.output):
        cause = Message("The remote refused the push.")
        remedy = Remedy(
            "If that names a rule, waiting will not help: mend your git settings, such as user.email, "
            "or have the repository's owner let you push to {branch}.",
            branch=place.branch,
        )
    elif not result.timed_out and os.access(clone.git.folder / hook, os.X_OK):
        cause = Message("The push was stopped, perhaps by your own hook, {file}.", file=hook)
        remedy = Remedy("Mend what git says, then: {command}", command=Command("sync"))
    else:
        cause = Message("The remote did not let the push begin.")
        remedy = Remedy("Check the network and your access.")
    return OrbisError("git-failed", Lines(cause, said), remedy=remedy)


def push_redirection(clone: Clone, remote: str) -> list[str] | None:
    """If pushes go to another URL than fetches come from, the words for `git config` that end that."""
    url = clone.config.get(f"remote.{remote}.url", "")
    if clone.config.get(f"remote.{remote}.pushurl", url) != url:
        return ["--unset-all", f"remote.{remote}.pushurl"]
    for key, start in clone.config.items() if f"remote.{remote}.pushurl" not in clone.config else ():
        if key.endswith(".pushinsteadof") and url.startswith(start):
            return [f"remote.{remote}.pushurl", re.sub(r"(?<=://)[^/]*:[^/]*@", "", url)]
    return None
