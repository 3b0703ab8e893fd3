"""The exchanges that a player asks for, for one game or a folder: `sync`, `fetch` and the start of `play`."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, NamedTuple

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.exchange.exchange import Exchange, Games, Plan
from orbis_cli.exchange.passing_on import push_later
from orbis_cli.messages.sentences import Message, Words
from orbis_cli.record.keys import Keys
from orbis_cli.record.seat_names import find_seat
from orbis_cli.report import FolderReport, Report, errors_in, has_arrival
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.boards import beside
from orbis_cli.store.files import folder_of, is_in_a_clone, lies_in
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import settings_if_readable
from orbis_cli.store.state import LocalState
from orbis_cli.store.summaries import Summary

if TYPE_CHECKING:
    from orbis_cli.mail.fetch import Acceptance

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 120.0


class SyncOptions(NamedTuple):
    theirs: bool = False
    repair: bool = False
    picture: bool = False
    yes: bool = False
    as_name: str | None = None
    every_game: bool = False  # report on those too that had no news, which takes replaying them


def sync(machine: Machine, target: Path, options: SyncOptions) -> FolderReport:
    """By every way that each game travels. Naming a save in a clone shares it."""
    is_folder = os.path.isdir(target)
    ids = filter(None, map(game_id_of, saves_in(target) if is_folder else [target]))
    states = (machine.memory(game_id).state for game_id in ids)
    in_clone = is_in_a_clone(folder_of(target))
    has_mailbox = bool(settings_if_readable(machine.home).imap_host)
    # With no other way to travel, git is tried, and says what it lacks.
    needs_git = (in_clone and not is_folder) or not (
        (has_mailbox and not in_clone) or any(each.goes_by_mail for each in states)
    )
    git: Games = "all" if needs_git and not is_folder else "those that use it"
    theirs, repair, picture, yes = options.theirs, options.repair, options.picture, options.yes
    plan = Plan(git, "those that use it", "all", has_mailbox, needs_git, theirs, repair, picture, yes)
    exchange = Exchange(machine, target, plan)
    news = exchange.run()
    if failure := exchange.git_failure:
        kept = Message("Any move of yours is saved and kept here, but not known to be pushed.")
        told = failure.followed_by(kept, push_later(failure)) if exchange.git else failure
        if not any(isinstance(fact, f.Delivery) for fact in news.facts) and not has_arrival(news.facts):
            raise told
        news.general[news.general.index(f.Failed(failure))] = f.Failed(told)
    for path in exchange.games() if is_folder else [] if exchange.git else [target]:
        news.of(path)
    return _reported(machine, exchange, target, options, in_full=True)


def sync_until_my_turn(
    machine: Machine, target: Path, options: SyncOptions
) -> Iterator[tuple[FolderReport, bool]]:
    """Sync ever less often until a game waits for this machine. Each exchange says if it is the last."""
    pause, later = FIRST_PAUSE_SECONDS, SyncOptions(as_name=options.as_name, every_game=True)
    synced = sync(machine, target, options._replace(every_game=True))
    while True:
        if len(synced.reports) == 1 and not os.path.lexists(target):
            target = synced.reports[0].path  # it was renamed
        reports = [report for report in synced.reports if lies_in(report.path, target)]
        all_over = bool(reports) and all(report.game.over for report in reports)
        done = bool(synced.errors) or all_over or any(map(_needs_me, reports))
        yield synced, done
        if done:
            return
        while True:
            sleep(pause)
            pause = min(LONGEST_PAUSE_SECONDS, pause * 1.5)
            try:
                synced = sync(machine, target, later)
                break
            except OrbisError as error:
                if error.code != "git-failed":  # a network that comes and goes is no reason to stop waiting
                    raise


def _needs_me(report: Report) -> bool:
    # With no seat, any news may be this player's cue.
    return any(seat in report.seats for seat in report.game.awaited) if report.seats else report.arrived


def fetch(machine: Machine, folder: Path, accept: "Acceptance | None" = None) -> FolderReport:
    """By the mailbox. A host's guests may have to hear of turns in git, and theirs go there."""
    saves_in(folder)
    exchange = Exchange(machine, folder, Plan("hosted", "those that use it", "hosted", reads_mailbox=True))
    exchange.run(accept)
    return _reported(machine, exchange, folder, SyncOptions())


def collect(
    machine: Machine, target: Path, confirm: Callable[[Words], bool], reads_mailbox: bool = True
) -> FolderReport:
    """As `sync`, but it shares no game, and the turns that come in do not count as shown."""
    has_mailbox = reads_mailbox and bool(settings_if_readable(machine.home).imap_host)
    explores = _explores(target, confirm)
    exchange = Exchange(
        machine, target, Plan("those that use it", "those that use it", "all", has_mailbox, explores)
    )
    exchange.run()
    return _reported(machine, exchange, target, SyncOptions(), shows=False)


def _explores(target: Path, confirm: Callable[[Words], bool]) -> bool:
    """An exchange moves the branch, which is not done unasked in a clone of something else."""
    if not os.path.isdir(target) or saves_in(target) or not is_in_a_clone(target):
        return False
    from orbis_cli.git.plumbing.clone import Clone

    with suppress(OrbisError):
        question = Message("There are no games in this clone yet. Fetch from its remote to look for some?")
        return not Clone(target).tracked or confirm(question)
    return False


def _reported(
    machine: Machine,
    exchange: Exchange,
    target: Path,
    options: SyncOptions,
    in_full: bool = False,
    shows: bool = True,
) -> FolderReport:
    """Only a game that was asked for can fail the whole. `in_full` tells of the games with no news too."""
    reports, facts = [], list(exchange.news.general)
    siblings = exchange.siblings or (_siblings_in(target) if in_full and os.path.isdir(target) else {})
    for path, found in exchange.news.games.items():
        saved, errors = SavedGame(machine, path), errors_in(found)
        saved.siblings = siblings.get(path)
        news = [fact for fact in found if not isinstance(fact, f.Failed)]
        has_news = has_arrival(news) or any(not isinstance(fact, f.Outcome) for fact in news)
        try:
            if has_news and os.path.lexists(path):
                reports.append(_looked_at(saved, news, options.as_name, shows))
            elif in_full and not errors and (path == target or os.path.lexists(path)):
                is_wanted = options.every_game or path == target
                idle = None if is_wanted else _as_idle(saved, exchange, options.as_name)
                facts += idle or []
                reports += (
                    [] if idle else [_looked_at(saved, news, options.as_name, shows, must_be_current=True)]
                )
        except OrbisError as error:
            errors = errors or (error,)
        for fault in errors:
            shared = exchange.shared_game(path)
            is_asked_for = lies_in(path, target) or (shared is not None and shared.asked_for)
            facts.append(f.Failed(fault, path) if is_asked_for else f.Problem(fault))
    exchange.summaries.write()
    return FolderReport(tuple(reports), tuple(facts))


def _siblings_in(folder: Path) -> dict[Path, list[Path]]:
    """For each save, all the files of its game."""
    copies: dict[str | None, list[Path]] = {}
    for path in saves_in(folder):
        copies.setdefault(game_id_of(path), []).append(path)
    return {path: paths for paths in copies.values() for path in paths}


def _looked_at(
    saved: SavedGame, news: list[f.Fact], as_name: str | None, shows: bool, must_be_current: bool = False
) -> Report:
    if as_name is not None and find_seat(saved.load(), as_name) is None:
        as_name = None  # the name may be for another game of the folder
    if must_be_current:
        with saved.locked() as save:
            require_current(save)
    return saved.look(as_name, news, public=not shows, shows=shows, tidies=shows)


def _as_idle(saved: SavedGame, exchange: Exchange, as_name: str | None) -> list[f.Fact] | None:
    """None if a look at the game could have anything to do or to tell."""
    path, summary = saved.path, exchange.summaries.of(saved.path)
    memory = saved.machine.memory(summary.id)
    state = memory.state
    if exchange.git and not exchange.shared_game(path) and not state.goes_by_mail:
        return (
            [f.NotShared(path)]
            if summary.has_company and not summary.over
            else [f.Unchanged(path, summary.sentence)]
        )
    if state.seats:
        is_known = memory.has_seen_just(summary.hash) and not _has_sealed_news(summary, state, as_name)
    else:
        may_take_seat = not (summary.over or summary.is_sealed or state.has_left)
        is_known = not (may_take_seat and settings_if_readable(saved.machine.home).name)
    is_alone = saved.siblings == [path] and os.path.exists(beside(path, ".txt"))
    is_quiet = not (memory.fault or state.unshown or state.former_guests)
    return [f.Unchanged(path, summary.sentence)] if is_known and is_alone and is_quiet else None


def _has_sealed_news(summary: Summary, state: LocalState, as_name: str | None) -> bool:
    """Whether a look could turn up a tile for the player here, or warn them about a seat's key."""
    if not summary.is_sealed or summary.over:
        return False
    lookers = state.seats.keys() - (() if as_name else state.guests)
    has_every_key = all(
        summary.keys.get(name, "") in (Keys(secret, last_turn=0).public for secret in secrets)
        for name, secrets in state.seats.items()
    )
    return summary.has_requests or not has_every_key or not lookers.isdisjoint(summary.waiting_for)
