"""What a player does through git: sync, wait for a turn, or change a game and push it."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import sleep

from orbis_cli.app.git.sync import Report, Sync
from orbis_cli.app.look import look
from orbis_cli.errors import OrbisError
from orbis_cli.text import shell_path

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 120.0


def _folder_of(path: Path) -> Path:
    return path if path.is_dir() else Path(os.path.realpath(path)).parent


def sync(target: Path, theirs: bool = False, repair: bool = False, picture: bool = False) -> Sync:
    """Exchange one game, or all in a folder. If turns came in, a later failure is kept in the reports."""
    exchange = Sync(_folder_of(target), theirs, repair, picture)
    paths = exchange.games_in(target) if target.is_dir() else [target]
    try:
        try:
            exchange.pull(paths)
        except OrbisError:
            exchange.commit(paths)
            raise
        exchange.push(paths)
    except OrbisError as error:
        if not any(exchange.report(path).arrived for path in paths):
            raise _kept(error, "Any move of yours is") from None
        exchange.report(paths[0]).error = _kept(error, "Any move of yours is")
    for report in exchange.reports.values():
        if not report.error:
            try:
                report.table = look(report.path, mend=True).table
            except OrbisError as error:
                report.error = error if report.path == target or os.path.lexists(report.path) else None
    return exchange


def concerns(exchange: Sync, target: Path, report: Report) -> bool:
    """Whether the player asked for this game, or it only came along."""
    if target.is_dir():
        return os.path.samefile(target, report.path.parent) if report.path.parent.is_dir() else False
    return report is exchange.report(target)


def sync_until_my_turn(
    target: Path, theirs: bool = False, repair: bool = False, picture: bool = False
) -> Iterator[tuple[Sync, bool]]:
    """Sync ever less often until a game waits for this machine. Each exchange says if it is the last."""
    pause = FIRST_PAUSE_SECONDS
    exchange = sync(target, theirs, repair, picture)
    while True:
        reports = [report for report in exchange.reports.values() if concerns(exchange, target, report)]
        done = any(map(_needs_me, reports)) or (
            bool(reports) and all(r.table and r.table.game.over for r in reports)
        )
        yield exchange, done
        if done:
            return
        while True:
            sleep(pause)
            pause = min(LONGEST_PAUSE_SECONDS, pause * 1.5)
            try:
                exchange = sync(target)
                break
            except OrbisError as error:
                if error.code != "git-failed":  # a network that comes and goes is no reason to stop waiting
                    raise


def _needs_me(report: Report) -> bool:
    if report.error or report.table is None:
        return report.error is not None
    table = report.table
    # With no seat, any news may be this player's cue.
    return any(seat in table.seats for seat in table.game.awaited) if table.seats else report.arrived


class Push:
    """The two halves of `--push`, around a change to one game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.exchange = Sync(_folder_of(path))
        self.exchange.clone.require_identity()
        self.report = self.exchange.report(path)
        self._unreachable: OrbisError | None = None

    def fetch(self) -> None:
        try:
            self.exchange.pull([self.path])
        except OrbisError as error:
            if error.code != "git-failed":
                raise
            self._unreachable = error
        if self.report.error:
            raise self.report.error

    def unseen_turns(self, meant_turn: int | None) -> OrbisError | None:
        """After a fetch that brought turns, a cell may hold another tile than the player had in mind."""
        events, table = self.report.events, self.report.table
        if not events or table is None:
            return None
        if meant_turn == table.game.acting_turn and not any(event.undone for event in events):
            return None
        return OrbisError(
            "unseen-turns",
            "The fetch brought turns that you had not seen. They are kept, and nothing was played. Look "
            f"at the new board, then choose again: orbis show {table.file}",
        )

    def publish(self) -> None:
        try:
            if self._unreachable:
                self.exchange.commit([self.path])
                look(self.path).table.mark_sent(False)
                raise self._unreachable
            self.exchange.push([self.path])
            if self.report.error:
                raise self.report.error
        except OrbisError as error:
            raise _kept(error, "The move is", shell_path(self.path)) from None


def _kept(error: OrbisError, what: str, file: str = "") -> OrbisError:
    later = f" Send it later, without playing again: orbis sync {file}".rstrip() if error.status == 4 else ""
    return OrbisError(
        error.code, f"{error.message}\n{what} saved and kept here, but not known to be pushed.{later}"
    )
