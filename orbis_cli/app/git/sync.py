"""Exchanging turns through a shared git repository.

Turns are compared and taken in by the gate, and published as fresh commits on top of the remote's newest.
So git is never asked to merge a save, and the exchange works whatever state the local branch is in.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from orbis_cli.app.copies.gate import take_in
from orbis_cli.app.git.commits import commit_game, files_of, game_in, good_game_in, may_be_gone
from orbis_cli.app.git.local import LocalBranch
from orbis_cli.errors import OrbisError
from orbis_cli.record import limits
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Event, Game
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import is_set_aside, load_game, looks_like_save, saves_in
from orbis_cli.store.table import Table, at_table, standing
from orbis_cli.text import shell_path
from orbis_cli.transport.git.branch import is_attributes
from orbis_cli.transport.git.clone import Clone
from orbis_cli.transport.git.history import changed

PUSH_ATTEMPTS = 5


@dataclass
class Report:
    """What the exchange did with one game."""

    path: Path
    table: Table | None = None
    arrived: bool = False
    events: list[Event] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    sent: bool = False
    error: OrbisError | None = None


class Sync:
    def __init__(
        self, folder: Path, theirs: bool = False, repair: bool = False, picture: bool = False
    ) -> None:
        self.clone = Clone(folder)
        self.history = self.clone.history
        self.theirs, self.repair, self.picture = theirs, repair, picture
        self.reports: dict[str, Report] = {}
        self._local = LocalBranch(self.clone)
        self._tip: str | None = None
        self._held = False  # the local branch stays put until a fork or a rollback is settled

    @property
    def warnings(self) -> list[str]:
        return [self._local.left_behind] if self._local.left_behind else []

    def report(self, path: Path) -> Report:
        return self._report(self._inside(path), path)

    def games_in(self, folder: Path) -> list[Path]:
        """The saves in a folder, less untracked second copies of a game, such as downloads."""
        tracked = self.history.tree(self.clone.head())
        found: dict[str, Path] = {}
        for path in sorted(
            saves_in(folder), key=lambda path: (self._inside(path) not in tracked, len(path.name))
        ):
            key = str(path)
            with suppress(OrbisError):
                key = load_game(path).id
            found.setdefault(key, path)
        return sorted(found.values())

    def pull(self, paths: Sequence[Path]) -> None:
        wanted = {self._inside(path): path for path in paths}
        accepted, self._tip, self._held = self.clone.accepted(), self.clone.fetch(), False
        tip = self._tip
        if accepted and not (tip and self.history.is_ancestor(accepted, tip)) and not self.repair:
            raise _rewritten(
                f"The history on '{self.clone.remote}' was rewritten: commits that it had are gone."
            )
        local, remote = self.history.tree(self.clone.head()), self.history.tree(tip)
        others = (
            [name for name in changed(local, remote) if name not in wanted and self._is_save(name)]
            if tip
            else []
        )
        for name in [*wanted, *others]:
            report = self._report(name, wanted.get(name))
            report.error = None
            try:
                self._take_in(name, report, accepted, asked_for=name in wanted)
            except OrbisError as error:
                report.error = error
                self._held |= error.code in ("fork", "rewritten")
        if not self._held or self.repair:
            self.clone.accept(tip)
        if tip:
            self._follow(tip)

    def commit(self, paths: Sequence[Path]) -> None:
        """Commit on the local branch, so that the turns are in git even if they cannot be pushed."""
        head = self.clone.head()
        target = self._with_games(head, paths)
        if target and target != head:
            self._local.move_to(target, self._judged())

    def push(self, paths: Sequence[Path]) -> None:
        """Publish the games, after a `pull`. A push that loses a race is made again on top of the winner."""
        self.commit(paths)
        for _ in range(PUSH_ATTEMPTS):
            good = [path for path in paths if not self.report(path).error and os.path.exists(path)]
            tip, target = self._tip, self._to_publish(good)
            if target and target != tip:
                self._mark(good, sent=False)
                complaint = self.clone.push(target)
                if complaint is not None:
                    self.pull(paths)
                    if self._tip == tip:
                        raise OrbisError(
                            "git-failed", f"The remote refused the push, or did not answer.{complaint}"
                        )
                    continue
                pushed = changed(self.history.tree(tip), self.history.tree(target))
                for path in good:
                    self.report(path).sent = self._inside(path) in pushed
                if not self._held:
                    self.clone.accept(target)
                self._tip = target
                self._follow(target)
            self._mark(good, sent=True)
            return
        raise OrbisError("git-failed", f"Others pushed first {PUSH_ATTEMPTS} times in a row.")

    def _take_in(self, name: str, report: Report, accepted: str | None, asked_for: bool) -> None:
        file, incoming = shell_path(report.path), self._shared_game(name, report)
        has_changed = self.history.tree(accepted).get(name) != self.history.tree(self._tip).get(name)
        before = good_game_in(self.history, accepted, name) if has_changed and not self.repair else None
        if before and incoming and compare(before, incoming).verdict == "older":
            raise _rewritten(f"The shared {file} went back from {standing(before)} to {standing(incoming)}.")
        if before and not incoming:
            if not may_be_gone(self.history, self._tip, before):
                raise _rewritten(f"{file} was removed from the shared repository before its game ended.")
            if os.path.exists(report.path) and not extends(before, load_game(report.path)):
                raise _rewritten(f"{file} was moved in the shared repository, while your copy holds more.")
            del self.reports[name]  # so git may remove it
        elif incoming and not asked_for and not os.path.lexists(report.path):
            report.arrived = name not in self.history.tree(self.clone.head())
        elif incoming:
            command, theirs = f"orbis sync {file} --theirs", self.theirs and asked_for
            arrival = take_in(incoming, report.path, "the shared copy", command, theirs, older_is_fine=True)
            report.table = arrival.table
            report.arrived |= arrival.result in ("new", "further", "switched")
            report.events += arrival.events
            report.remarks += arrival.remarks

    def _shared_game(self, name: str, report: Report) -> Game | None:
        try:
            return game_in(self.history, self._tip, name, f"The shared {shell_path(report.path)}")
        except OrbisError as fault:
            if fault.code in ("newer-format", "not-orbis"):
                raise
            if self.repair:
                return None
            advice = "Whoever has a good copy can put it in its place with: orbis sync --repair"
            raise OrbisError(fault.code, f"{fault.message.partition('. ')[0]}. {advice}") from None

    def _with_games(self, base: str | None, paths: Iterable[Path]) -> str | None:
        for path in paths:
            report = self.report(path)
            if report.error or not os.path.exists(path):
                continue
            try:
                with at_table(path) as report.table:
                    report.table.require_current()
            except OrbisError as error:
                report.error = error
                continue
            if self._differs(base, path, report.table):
                self.clone.require_identity()
            base = commit_game(self.history, base, self._inside(path), report.table.game, self.picture)
        return base

    def _differs(self, base: str | None, path: Path, table: Table) -> bool:
        committed = good_game_in(self.history, base, self._inside(path))
        return committed is None or committed.hash != table.game.hash

    def _to_publish(self, paths: Sequence[Path]) -> str | None:
        """The local branch if it holds only these games' turns. Other commits are the player's to push."""
        head, tip = self.clone.head(), self._tip
        if tip is None:
            return self._with_games(head, paths)
        files = {file for path in paths for file in files_of(self._inside(path))}
        if head and self.history.is_ancestor(tip, head):
            unpushed = self.history.commits_only_in(head, tip)
            if all(_changes_only(files, self.history.own_changes(*commit)) for commit in unpushed):
                return self._with_games(head, paths)
        return self._with_games(tip, paths)

    def _follow(self, tip: str) -> None:
        if not self._held:
            self._local.follow(tip, self._judged())

    def _judged(self) -> list[str]:
        return [name for name, report in self.reports.items() if report.error or os.path.lexists(report.path)]

    def _mark(self, paths: Iterable[Path], sent: bool) -> None:
        for path in paths:
            report = self.report(path)
            if report.table and not report.error and (sent or self._differs(self._tip, path, report.table)):
                report.table.mark_sent(sent)

    def _is_save(self, name: str) -> bool:
        path = self.clone.root / name
        if (
            is_set_aside(path)
            or ".git" in path.parts[len(self.clone.root.parts) :]
            or os.path.realpath(path) != str(path)
        ):
            return False
        with suppress(OrbisError):
            if path.is_file() and looks_like_save(read_file(path)):
                return True
        blob = self.history.tree(self._tip).get(name)
        return name.lower().endswith(".json") and looks_like_save(
            self.history.content(blob, limits.FILE_BYTES)
        )

    def _report(self, name: str, path: Path | None) -> Report:
        return self.reports.setdefault(name, Report(path or Path(os.path.relpath(self.clone.root / name))))

    def _inside(self, path: Path) -> str:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.clone.root):
            raise OrbisError(
                "git-setup", f"{shell_path(path)} leads out of the repository. Move the save into it."
            )
        return real.relative_to(self.clone.root).as_posix()


def _changes_only(files: set[str], changes: set[str]) -> bool:
    """A .gitattributes counts as a game's own only in a commit with one of the game's files."""
    others = changes - files
    return not others or (others != changes and all(map(is_attributes, others)))


def _rewritten(what: str) -> OrbisError:
    return OrbisError(
        "rewritten",
        f"{what} Nothing here was changed to match. Ask the others what happened. To go on from what is "
        "there now and put the missing turns back: orbis sync --repair",
    )
