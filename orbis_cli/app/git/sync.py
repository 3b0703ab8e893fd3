"""Exchanging turns through a shared git repository.

Turns are compared and taken in by the gate, and published as fresh commits on top of the remote's newest.
So git is never asked to merge a save, and the exchange works whatever state the local branch is in.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from orbis_cli.app.cautions import require_current
from orbis_cli.app.copies.gate import Offer, take_in
from orbis_cli.app.git.commits import CommittedGames, commit_game, files_of
from orbis_cli.app.git.local import LocalBranch
from orbis_cli.app.report import Report
from orbis_cli.app.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Term, Words
from orbis_cli.record import limits
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.render.story import standing
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import looks_like_save, saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.transport.git.branch import is_attributes
from orbis_cli.transport.git.clone import Clone
from orbis_cli.transport.git.history import changed

PUSH_ATTEMPTS = 5


@dataclass
class Progress:
    """How far the exchange has come with one game."""

    session: Session
    game: Game | None = None  # as it was last committed
    arrival: Report | None = None
    checked_out: bool = False  # it is new here, and git has written it
    sent: bool = False
    error: OrbisError | None = None

    @property
    def path(self) -> Path:
        return self.session.path

    @property
    def arrived(self) -> bool:
        return self.checked_out or bool(self.arrival and self.arrival.arrived)

    def add(self, arrival: Report) -> None:
        earlier = self.arrival
        if earlier and earlier.arrived:
            events, remarks = earlier.events + arrival.events, earlier.remarks + arrival.remarks
            arrival = arrival._replace(result=earlier.result, events=events, remarks=remarks)
        self.arrival = arrival


class Sync:
    def __init__(
        self,
        machine: Machine,
        folder: Path,
        theirs: bool = False,
        repair: bool = False,
        picture: bool = False,
    ) -> None:
        self.machine, self.clone = machine, Clone(folder)
        self.history = self.clone.history
        self.theirs, self.repair, self.picture = theirs, repair, picture
        self.reports: dict[str, Progress] = {}
        self._games = CommittedGames(self.history, machine.reader)
        self._local = LocalBranch(self.clone)
        self._tip: str | None = None
        self._held = False  # the local branch stays put until a fork or a rollback is settled
        self._warnings: list[Words] = []

    @property
    def warnings(self) -> tuple[Words, ...]:
        return (*self._warnings, *([self._local.left_behind] if self._local.left_behind else []))

    def report(self, path: Path) -> Progress:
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
                key = self.machine.load(path).id
            found.setdefault(key, path)
        return sorted(found.values())

    def pull(self, paths: Sequence[Path]) -> None:
        wanted = {self._inside(path): path for path in paths}
        accepted, self._tip, self._held = self.clone.accepted(), self.clone.fetch(), False
        tip = self._tip
        if accepted and not (tip and self.history.is_ancestor(accepted, tip)) and not self.repair:
            raise _rewritten(
                Message(
                    "The history on '{remote}' was rewritten: commits that it had are gone.",
                    remote=self.clone.remote,
                )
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
                            "git-failed",
                            Lines(Message("The remote refused the push, or did not answer."), complaint),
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
        raise OrbisError(
            "git-failed", Message("Others pushed first {count} times in a row.", count=PUSH_ATTEMPTS)
        )

    def _take_in(self, name: str, report: Progress, accepted: str | None, asked_for: bool) -> None:
        file, incoming = report.path, self._shared_game(name, report)
        has_changed = self.history.tree(accepted).get(name) != self.history.tree(self._tip).get(name)
        before = self._games.good_at(accepted, name) if has_changed and not self.repair else None
        if before and incoming and compare(before, incoming).verdict == "older":
            raise _rewritten(
                Message(
                    "The shared {file} went back from {before} to {now}.",
                    file=file,
                    before=standing(before),
                    now=standing(incoming),
                )
            )
        if before and not incoming:
            if not self._games.may_be_gone(self._tip, before):
                raise _rewritten(
                    Message("{file} was removed from the shared repository before its game ended.", file=file)
                )
            if os.path.exists(report.path) and not extends(before, self.machine.load(report.path)):
                raise _rewritten(
                    Message(
                        "{file} was moved in the shared repository, while your copy holds more.", file=file
                    )
                )
            del self.reports[name]  # so git may remove it
        elif incoming and not asked_for and not os.path.lexists(report.path):
            report.checked_out = name not in self.history.tree(self.clone.head())
            with suppress(OrbisError):
                self.machine.memory(incoming.id).mark_unshown(file, None, incoming, shared=0)
        elif incoming:
            source, again = Term("source", "the shared copy"), Command("sync", file, "--theirs")
            offer = Offer(
                incoming, source, again, self.theirs and asked_for, older_is_fine=True, fetched=True
            )
            report.add(take_in(report.session, offer))

    def _shared_game(self, name: str, report: Progress) -> Game | None:
        try:
            return self._games.at(self._tip, name, Term("source", "the shared {file}", file=report.path))
        except OrbisError as fault:
            if fault.code in ("newer-format", "not-orbis"):
                raise
            if self.repair:
                return None
            remedy = Remedy(
                "Whoever has a good copy can put it in its place with: {command}",
                command=Command("sync", "--repair"),
            )
            raise OrbisError(fault.code, fault.cause, remedy=remedy) from None

    def _with_games(self, base: str | None, paths: Iterable[Path]) -> str | None:
        for path in paths:
            report = self.report(path)
            if report.error or not os.path.exists(path):
                continue
            try:
                with report.session.opened() as table:
                    require_current(table)
                    report.game = table.game
            except OrbisError as error:
                report.error = error
                continue
            if self._differs(base, path, report.game):
                self.clone.require_identity()
            base = commit_game(self._games, base, self._inside(path), report.game, self.picture)
        return base

    def _differs(self, base: str | None, path: Path, game: Game) -> bool:
        committed = self._games.good_at(base, self._inside(path))
        return committed is None or committed.hash != game.hash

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
            if report.game and not report.error and (sent or self._differs(self._tip, path, report.game)):
                self._warnings += report.session.mark_sent(report.game, sent)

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

    def _report(self, name: str, path: Path | None) -> Progress:
        session = Session(self.machine, path or Path(os.path.relpath(self.clone.root / name)))
        return self.reports.setdefault(name, Progress(session))

    def _inside(self, path: Path) -> str:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.clone.root):
            raise OrbisError(
                "git-setup",
                Message("{file} leads out of the repository.", file=path),
                remedy=Remedy("Move the save into it."),
            )
        return real.relative_to(self.clone.root).as_posix()


def _changes_only(files: set[str], changes: set[str]) -> bool:
    """A .gitattributes counts as a game's own only in a commit with one of the game's files."""
    others = changes - files
    return not others or (others != changes and all(map(is_attributes, others)))


def _rewritten(what: Words) -> OrbisError:
    remedy = Remedy(
        "Ask the others what happened. "
        "To go on from what is there now and put the missing turns back: {command}",
        command=Command("sync", "--repair"),
    )
    return OrbisError(
        "rewritten", Sentences(what, Message("Nothing here was changed to match.")), remedy=remedy
    )
