"""Watching a folder, round after round. No failure of one step or one game stops the others."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import copy
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING

from orbis_cli import facts as f
from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.exchange.alerts import Channel, channels_of, undelivered
from orbis_cli.exchange.exchange import Exchange, Plan
from orbis_cli.exchange.notifying import notify, notify_of_troubles, pass_over_old_news, standing_alerts
from orbis_cli.messages import Message, Remedy, Words
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.facts import Wording
from orbis_cli.render.sentences.alerts import Alert, Given, Round, invitation_alert
from orbis_cli.report import errors_in
from orbis_cli.saves.news import News
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.checks import last_checked
from orbis_cli.store.crashes import keep_traceback
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.home import read_private, write_private
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import Settings, load_settings
from orbis_cli.store.state import Alerted

if TYPE_CHECKING:
    from orbis_cli.mail.imap import Connection

_TOLD_AS_ALERTS = ("fork", "disputed")
_NOT_ALERTED = ("locked", "alert-failed")  # the one mends itself, and the other could not arrive


class Watcher:
    """`fallback` takes the alerts while `notify` is not set."""

    def __init__(self, machine: Machine, folder: Path, fallback: Channel) -> None:
        self._machine = copy(machine)
        self._machine.is_attended = False
        self._folder, self._fallback = folder, fallback
        self._crashes: dict[str, OrbisError] = {}
        self._round = Round()
        self._connection: Connection | None = None
        subject = "folder-" + digest("folder", os.fsencode(os.path.realpath(folder)).hex())[:16]
        self._notes = machine.home / "alerts" / subject

    def round(self) -> Round:
        """Raises only if the folder or the settings cannot be read."""
        self._round = Round()
        self._machine.written.clear()
        settings = load_settings(self._machine.home)
        try:
            cautions = self._look(settings)
        except OrbisError as error:
            self._fail(error)
            self._notify_of_troubles(settings, [])
            raise
        with self._step():
            self._drop_repeated_warnings()
        self._notify_of_troubles(settings, [each for each in self._round.warnings if each in cautions])
        return self._round

    def mail_comes_before(self, end: float) -> bool:
        return self._connection is not None and self._connection.mail_comes_before(end)

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _look(self, settings: Settings) -> list[Words]:
        """Returns the warnings that call for the player."""
        machine, paths = self._machine, saves_in(self._folder)
        for path in paths:
            with self._step():
                if game_id := game_id_of(path):
                    pass_over_old_news(machine, game_id, SavedGame(machine, path).load)
        # An empty clone may be waiting for its first game.
        explores = not paths and os.path.lexists(self._folder / ".git")
        plan = Plan("those that use it", "those that use it", "none", bool(settings.imap_host), explores)
        exchange = Exchange(machine, self._folder, plan)
        if plan.reads_mailbox and self._connection is None:
            from orbis_cli.mail import imap

            self._connection = imap.Connection(machine.home, self._folder, is_attended=False)
        exchange.connection = self._connection
        with self._step():
            exchange.run()
        cautions = self._note(exchange.news)
        channels, checked = channels_of(settings.notify) or {"": self._fallback}, last_checked(machine.home)
        for path in dict.fromkeys([*saves_in(self._folder), *exchange.games()]):
            with self._step():
                if standing := standing_alerts(SavedGame(machine, path), checked):
                    self._notify(*standing, channels)
        for fact in exchange.news.general:
            with self._step():
                # With a seat in it, the game is played in another folder.
                if isinstance(fact, f.Invited) and not machine.memory(fact.game.id).state.seats:
                    self._notify(fact.game, [invitation_alert(fact.game)], channels)
        return cautions

    def _notify_of_troubles(self, settings: Settings, warnings: list[Words]) -> None:
        """With no `notify`, they are printed as errors and warnings anyway."""
        faults: dict[str, Words] = {}
        for error in self._round.errors:
            if error.code not in _NOT_ALERTED:
                faults.setdefault(_key_of_fault(error), error.advice)
        events, channels = {_key_of(each): each for each in warnings}, channels_of(settings.notify)
        with self._step():
            for url in notify_of_troubles(self._notes / "troubles.json", faults, events, channels):
                self._fail(undelivered("notify", url))

    def _notify(self, game: Game, alerts: list[Alert], channels: dict[str, Channel]) -> None:
        given, failed = notify(self._machine, game, alerts, channels)
        self._round.given += [Given(game.id, game.name, alert) for alert in given]
        for url in failed:
            self._fail(undelivered("notify", url))

    def _note(self, news: News) -> list[Words]:
        cautions = []
        for error in errors_in(news.facts):
            self._fail(error)
        for path, facts in [(self._folder, news.general), *news.games.items()]:
            for fact in facts:
                if isinstance(fact, f.Caution):
                    self._round.warnings.append(caution_told(fact, path))
                    if not isinstance(fact, f.GuestNotHosted):  # which is among the game's own alerts
                        cautions.append(self._round.warnings[-1])
            if moves := [fact for fact in facts if isinstance(fact, f.Renamed | f.Retired)]:
                with self._step():
                    self._round.warnings += Wording(path, self._machine.load(path)).of(moves)
        return cautions

    def _fail(self, error: OrbisError) -> None:
        is_known = any(error.advice == known.advice for known in self._round.errors)
        if not is_known and error.code not in _TOLD_AS_ALERTS:
            self._round.errors.append(error)

    @contextmanager
    def _step(self) -> Iterator[None]:
        try:
            yield
        except OrbisError as error:
            self._fail(error)
        except Exception as exception:
            self._fail(self._crash(exception))

    def _crash(self, exception: Exception) -> OrbisError:
        """One traceback is kept of each kind, or a fault that comes every minute would fill the disk."""
        kind = type(exception).__name__
        if kind not in self._crashes:
            file = keep_traceback(self._machine, exception)
            cause = Message("A step of watching failed at a fault of orbis's own ({kind}).", kind=kind)
            report = Remedy("Please send {file} with a bug report.", file=file) if file else None
            self._crashes[kind] = OrbisError("unforeseen", cause, remedy=report)
        return self._crashes[kind]

    def _drop_repeated_warnings(self) -> None:
        keyed = {_key_of(each): each for each in self._round.warnings}
        file, told = self._notes / "warnings.json", Alerted()
        with suppress(OrbisError):
            told = read_private(file, Alerted)
        self._round.warnings = [each for key, each in keyed.items() if key not in told.done]
        if told.done != list(keyed):
            write_private(file, Alerted(done=list(keyed)))


def _key_of(words: Words) -> str:
    return digest("warning", ascii(words.in_english()))[:16]


def _key_of_fault(error: OrbisError) -> str:
    """Without a server's or git's own words, which may differ at each attempt."""
    if error.status != TRANSPORT:
        return _key_of(error.cause)
    return digest("fault", error.code, [each.id for each in error.cause.messages()])[:16]


def rounds(machine: Machine, folder: Path, fallback: Channel, every: int) -> Generator[Round, None, None]:
    """Only the first raises, if the folder or the settings cannot be read. Closing it logs out."""
    with closing(Watcher(machine, folder, fallback)) as watcher:
        pauses, done = Pauses(every, watcher.mail_comes_before), watcher.round()
        while True:
            yield done
            pauses.wait(done.errors)
            try:
                done = watcher.round()
            except OrbisError as error:
                done = Round(errors=[error])


LONGEST_BACK_OFF_SECONDS = 300
_SHORTEST_SECONDS = 1


class Pauses:
    def __init__(self, seconds: int, mail_comes_before: Callable[[float], bool]) -> None:
        self._usual = self._seconds = seconds
        self._mail_comes_before = mail_comes_before

    def wait(self, errors: Sequence[OrbisError]) -> None:
        """Ever longer while something is out of reach."""
        if any(error.status == TRANSPORT for error in errors):
            sleep(self._seconds)
            self._seconds = max(self._usual, min(self._seconds * 2, LONGEST_BACK_OFF_SECONDS))
            return
        self._seconds = self._usual
        end = monotonic() + self._seconds
        sleep(_SHORTEST_SECONDS)
        if not self._mail_comes_before(end):
            sleep(max(0.0, end - monotonic()))
