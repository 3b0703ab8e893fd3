"""Exchanging turns through a shared git repository.

Turns are compared and taken in by the gate, and published as fresh commits on top of the remote's newest.
So git is never asked to merge a save, and the exchange works whatever state the local branch is in.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from orbis_cli.app.folder import is_set_aside, load_game, looks_like_save, saves_in
from orbis_cli.app.gate import Arrival, take_in
from orbis_cli.app.git_commits import commit_game, files_of, game_in, good_game_in, has_picture
from orbis_cli.app.table import Table, at_table, standing
from orbis_cli.errors import OrbisError
from orbis_cli.record import limits
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.files import read_file, write_file
from orbis_cli.record.game import Event
from orbis_cli.render.picture import looks_like_picture
from orbis_cli.text import shell_path
from orbis_cli.transport.git_branch import is_attributes, move_branch, rebased
from orbis_cli.transport.git_history import changed
from orbis_cli.transport.git_remote import Clone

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
        self.warnings: list[str] = []
        self._tip: str | None = None
        self._held = False  # the local branch stays put until a fork or a rollback is settled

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
            self._move_to(target)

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
                for path in good:
                    name = self._inside(path)
                    self.report(path).sent = self.history.tree(target).get(name) != self.history.tree(
                        tip
                    ).get(name)
                if not self._held:
                    self.clone.accept(target)
                self._tip = target
                self._follow(target)
            self._mark(good, sent=True)
            return
        raise OrbisError("git-failed", f"Others pushed first {PUSH_ATTEMPTS} times in a row.")

    def _take_in(self, name: str, report: Report, accepted: str | None, asked_for: bool) -> None:
        file = shell_path(report.path)
        incoming = game_in(self.history, self._tip, name, f"The shared {file}")
        if not self.repair:
            self._check_not_rolled_back(name, accepted)
        if incoming is None:
            if not asked_for and name in self.history.tree(accepted):
                del self.reports[name]  # finished or moved, so git may remove it
            return
        if not asked_for and not os.path.lexists(report.path):
            report.arrived = name not in self.history.tree(self.clone.head())
            return
        command = f"orbis sync {file} --theirs"
        theirs = self.theirs and asked_for
        self._note(
            report,
            take_in(incoming, report.path, "the shared repository", command, theirs, older_is_fine=True),
        )

    def _check_not_rolled_back(self, name: str, accepted: str | None) -> None:
        remote = self.history.tree(self._tip)
        if self.history.tree(accepted).get(name) == remote.get(name):
            return
        before, now = good_game_in(self.history, accepted, name), good_game_in(self.history, self._tip, name)
        if before and now and compare(before, now).verdict == "older":
            raise _rewritten(
                f"The shared {shell_path(name)} went back from {standing(before)} to {standing(now)}."
            )
        if before and name not in remote and not before.over:
            moved = (
                good_game_in(self.history, self._tip, path)
                for path in self.history.paths_holding(self._tip, before.id)
            )
            if not any(game and extends(game, before) for game in moved):
                raise _rewritten(
                    f"{shell_path(name)} was removed from the shared repository before its game ended."
                )

    @staticmethod
    def _note(report: Report, arrival: Arrival) -> None:
        report.table = arrival.table
        report.arrived |= arrival.result in ("new", "further", "switched")
        report.events += arrival.events
        report.remarks += arrival.remarks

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
        """The local branch if it holds nothing but these games' turns. The player's other commits are theirs to push."""
        head, tip = self.clone.head(), self._tip
        if tip is None:
            return self._with_games(head, paths)
        files = {file for path in paths for file in files_of(self._inside(path))}
        if head and self.history.is_ancestor(tip, head):
            touched = [
                self.history.own_changes(*commit) for commit in self.history.commits_only_in(head, tip)
            ]
            if all(
                not paths or (paths & files and all(p in files or is_attributes(p) for p in paths))
                for paths in touched
            ):
                return self._with_games(head, paths)
        return self._with_games(tip, paths)

    def _follow(self, tip: str) -> None:
        head = self.clone.head()
        if self._held or (head and self.history.is_ancestor(tip, head)):
            return
        try:
            target = rebased(self.history, head, tip, self._looked_after(tip)) if head else tip
        except OrbisError:
            target = None
        if target:
            self._move_to(target)
        else:
            self._branch_left("commits of your own clash with the shared ones")

    def _move_to(self, target: str) -> None:
        keep = self._looked_after(target)
        try:
            move_branch(self.clone, target, keep)
            for name in keep:
                self._refresh_picture(target, name)
        except (OrbisError, OSError) as error:
            self._branch_left(f"git could not update your files{str(error).partition('orbis sync')[2]}\n")

    def _branch_left(self, why: str) -> None:
        warning = f"Your branch was left where it is, because {why}. The turns were exchanged all the same."
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _looked_after(self, target: str) -> set[str]:
        """The files that git must not write: saves that the gate has judged, and what is made from them."""
        kept = set()
        for name, report in self.reports.items():
            if report.error or os.path.lexists(report.path):
                save, board, picture = files_of(name)
                kept |= {save, board} | ({picture} if has_picture(self.history, target, name) else set())
        return kept

    def _refresh_picture(self, target: str, name: str) -> None:
        file = self.clone.root / name
        is_picture = name.endswith(".svg") and name not in self.reports and file.parent.is_dir()
        if is_picture and (not os.path.lexists(file) or looks_like_picture(read_file(file))):
            write_file(file, self.history.content(self.history.tree(target).get(name), limits.FILE_BYTES))

    def _mark(self, paths: Iterable[Path], sent: bool) -> None:
        for path in paths:
            report = self.report(path)
            if report.table and not report.error and (sent or self._differs(self._tip, path, report.table)):
                with at_table(path) as table:
                    if table.game.hash == report.table.game.hash:
                        table.mark_sent(sent)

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


def _rewritten(what: str) -> OrbisError:
    return OrbisError(
        "rewritten",
        f"{what} Nothing here was changed to match. Ask the others what happened. To go on from what is there "
        "now and put the missing turns back: orbis sync --repair",
    )
