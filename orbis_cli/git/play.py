"""What a player does through git besides `--push`: sync, and wait for a turn."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import sleep
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.incoming import Choices
from orbis_cli.git.progress import Progress
from orbis_cli.git.route import folder_of, send_later
from orbis_cli.git.subfolders import shared_saves_below
from orbis_cli.git.sync import Sync
from orbis_cli.messages import Message
from orbis_cli.saves.actions.actor import Actor, find_seat
from orbis_cli.saves.cautions import guest_is_awaited
from orbis_cli.saves.report import Collected, Receipt, Report
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.machine import Machine

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 120.0


class SyncOptions(NamedTuple):
    theirs: bool = False
    repair: bool = False
    picture: bool = False
    as_name: str | None = None


def sync(machine: Machine, target: Path, options: SyncOptions) -> Collected:
    """Exchange one game, or all in a folder. Only the games that were asked for count as errors."""
    whole_folder = os.path.isdir(target)
    choices = Choices(options.theirs, options.repair, whole_folder)
    exchange = Sync(machine, folder_of(target), choices, options.picture)
    copies = copies_in(machine, target, exchange) if whole_folder else [[target]]
    siblings = {path: paths for paths in copies for path in paths} if whole_folder else {}
    for paths in copies:
        exchange.ask_for(paths[0])
    failure = _exchange(exchange)
    reports, errors, warnings = [], [failure] if failure else [], list(exchange.warnings)
    for progress in {progress.name: progress for progress in exchange.games}.values():
        if progress.path != target and not progress.error and not os.path.lexists(progress.path):
            continue
        try:
            progress.session.siblings = siblings.get(progress.path)
            reports.append(_report(progress, options.as_name))
        except OrbisError as error:
            if progress.asked_for or _was_asked_for(target, progress.path):
                errors.append(error.followed_by(*progress.remarks))
            else:
                warnings.append(error.advice)
    return Collected(tuple(reports), tuple(errors), tuple(warnings))


def copies_in(machine: Machine, folder: Path, exchange: Sync) -> list[list[Path]]:
    """The files of each game in the folder. One that git tracks comes before a download."""
    tracked = {Path(name).name for name in exchange.clone.tracked}
    copies: dict[str, list[Path]] = {}
    here = sorted(saves_in(folder), key=lambda path: (path.name not in tracked, len(path.name)))
    for path in [*here, *shared_saves_below(machine, folder, exchange.clone)]:
        copies.setdefault(game_id_of(path) or str(path), []).append(path)
    return sorted(copies.values())


def _exchange(exchange: Sync) -> OrbisError | None:
    """If turns came in, a later failure is returned and not raised, so that those turns are still told."""
    try:
        try:
            exchange.pull()
        except OrbisError as error:
            if error.code == "git-failed":
                exchange.keep()
            raise
        exchange.push()
    except OrbisError as error:
        kept = Message("Any move of yours is saved and kept here, but not known to be pushed.")
        failure = error.followed_by(kept, send_later(error))
        if not any(progress.arrived for progress in exchange.games):
            raise failure from None
        return failure
    return None


def _report(progress: Progress, as_name: str | None) -> Report:
    if progress.error:
        raise progress.error
    session = progress.session
    if as_name is not None and find_seat(session.machine.load(session.path), as_name) is None:
        as_name = None  # the name may be for another game of the folder
    if progress.arrival and progress.arrived:
        report = session.show(progress.arrival, as_name, mend=True)
    else:
        report = session.look(as_name, mend=True, current=True)
    receipts = (Receipt(Message("Pushed.")),) if progress.sent else ()
    actor = Actor(session.machine.now(), session.path, session.machine.memory(report.game.id).held)
    for_guests = guest_is_awaited(report.game, actor) if report.arrived else None
    remarks = (*progress.remarks, *report.remarks, *filter(None, [for_guests]))
    return report._replace(remarks=remarks, receipts=receipts)


def _was_asked_for(target: Path, path: Path) -> bool:
    if os.path.isdir(target):
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(target))
    return os.path.realpath(target) == os.path.realpath(path)


def sync_until_my_turn(
    machine: Machine, target: Path, options: SyncOptions
) -> Iterator[tuple[Collected, bool]]:
    """Sync ever less often until a game waits for this machine. Each exchange says if it is the last."""
    pause = FIRST_PAUSE_SECONDS
    collected = sync(machine, target, options)
    while True:
        if len(collected.reports) == 1 and not os.path.lexists(target):
            target = collected.reports[0].path  # it was renamed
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
