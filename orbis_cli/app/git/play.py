"""What a player does through git besides `--push`: sync, and wait for a turn."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import sleep
from typing import NamedTuple

from orbis_cli.app.actions.actor import find_seat
from orbis_cli.app.git.route import folder_of, send_later
from orbis_cli.app.git.sync import Progress, Sync
from orbis_cli.app.report import Collected, Receipt, Report
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.store.machine import Machine

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 120.0


class SyncOptions(NamedTuple):
    theirs: bool = False
    repair: bool = False
    picture: bool = False
    as_name: str | None = None


def sync(machine: Machine, target: Path, options: SyncOptions) -> Collected:
    """Exchange one game, or all in a folder. Only the games that were asked for count as errors."""
    exchange = Sync(machine, folder_of(target), options.theirs, options.repair, options.picture)
    _exchange(exchange, exchange.games_in(target) if os.path.isdir(target) else [target])
    reports, errors, warnings = [], [], list(exchange.warnings)
    for progress in exchange.reports.values():
        if progress.path != target and not progress.error and not os.path.lexists(progress.path):
            continue
        try:
            reports.append(_report(progress, options.as_name))
        except OrbisError as error:
            if _was_asked_for(target, progress.path):
                errors.append(error)
            else:
                warnings.append(error.advice)
    return Collected(tuple(reports), tuple(errors), tuple(warnings))


def _exchange(exchange: Sync, paths: list[Path]) -> None:
    """If turns came in, a later failure is kept with the first game, so that those turns are still told."""
    try:
        try:
            exchange.pull(paths)
        except OrbisError:
            exchange.commit(paths)
            raise
        exchange.push(paths)
    except OrbisError as error:
        kept = Message("Any move of yours is saved and kept here, but not known to be pushed.")
        failure = error.followed_by(kept, send_later(error))
        if not any(exchange.report(path).arrived for path in paths):
            raise failure from None
        exchange.report(paths[0]).error = failure


def _report(progress: Progress, as_name: str | None) -> Report:
    if progress.error:
        raise progress.error
    session = progress.session
    if as_name is not None and find_seat(session.machine.load(session.path), as_name) is None:
        as_name = None  # the name may be for another game of the folder
    if progress.arrival:
        report = session.show(progress.arrival, as_name, mend=True)
    else:
        report = session.look(as_name, mend=True)
    if progress.checked_out:
        report = report._replace(result="new", events=())
    return report._replace(receipts=(Receipt(Message("Pushed.")),)) if progress.sent else report


def _was_asked_for(target: Path, path: Path) -> bool:
    if os.path.isdir(target):
        return os.path.isdir(path.parent) and os.path.samefile(target, path.parent)
    return os.path.realpath(target) == os.path.realpath(path)


def sync_until_my_turn(
    machine: Machine, target: Path, options: SyncOptions
) -> Iterator[tuple[Collected, bool]]:
    """Sync ever less often until a game waits for this machine. Each exchange says if it is the last."""
    pause = FIRST_PAUSE_SECONDS
    collected = sync(machine, target, options)
    while True:
        reports = [report for report in collected.reports if _was_asked_for(target, report.path)]
        all_over = bool(reports) and all(report.game.over for report in reports)
        done = bool(collected.errors) or all_over or any(map(_needs_me, reports))
        yield collected, done
        if done:
            return
        while True:
            sleep(pause)
            pause = min(LONGEST_PAUSE_SECONDS, pause * 1.5)
            try:
                collected = sync(machine, target, SyncOptions(as_name=options.as_name))
                break
            except OrbisError as error:
                if error.code != "git-failed":  # a network that comes and goes is no reason to stop waiting
                    raise


def _needs_me(report: Report) -> bool:
    # With no seat, any news may be this player's cue.
    return any(seat in report.seats for seat in report.game.awaited) if report.seats else report.arrived
