"""A round of watching a folder. No failure of one step or one game stops the others."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.exchange.collecting import collect_by_git, collect_by_mail, shared_games
from orbis_cli.exchange.notifying import notify, pass_over_old_news, standing_alerts
from orbis_cli.exchange.unattended import UnattendedMachine
from orbis_cli.messages import Message, Remedy, Words
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.alerts import Alert, invitation_alert
from orbis_cli.saves.alerts import Channel, channels_of, undelivered
from orbis_cli.saves.report import Collected
from orbis_cli.store.alerted import Alerted, opened_alerted
from orbis_cli.store.crashes import keep_traceback
from orbis_cli.store.folder import saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import load_settings

_TOLD_AS_ALERTS = ("fork", "disputed")


class Given(NamedTuple):
    game_id: str
    game_name: str
    alert: Alert


@dataclass
class Round:
    given: list[Given] = field(default_factory=list)
    errors: list[OrbisError] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)  # only those that the last round did not have


class Watcher:
    """`fallback` takes the alerts while `notify` is not set."""

    def __init__(self, machine: Machine, folder: Path, fallback: Channel) -> None:
        self._machine = UnattendedMachine(machine.home, machine.now)
        self._machine.written = machine.written
        self._folder, self._fallback = folder, fallback
        self._crashes: dict[str, OrbisError] = {}
        self._round = Round()

    def round(self) -> Round:
        """Raises only if the folder or the settings cannot be read."""
        machine, self._round = self._machine, Round()
        machine.written.clear()
        settings, paths = load_settings(machine.home), saves_in(self._folder)
        exchange, invitations = None, tuple[Game, ...]()
        with self._step():
            exchange = shared_games(machine, self._folder)
        for path in self._with_shared(paths, [each.path for each in exchange.games] if exchange else []):
            with self._step():
                pass_over_old_news(machine, path)
        if exchange:
            with self._step():
                self._note(collect_by_git(machine, exchange))
        with self._step():
            invitations = self._note(collect_by_mail(machine, self._folder, settings)).invitations
        channels = channels_of(settings.notify) or {"": self._fallback}
        shared = [each.path for each in exchange.games] if exchange else []
        for path in self._with_shared(saves_in(self._folder), shared):
            with self._step():
                if standing := standing_alerts(machine, path):
                    self._notify(*standing, channels)
        for game in invitations:
            with self._step():
                if not machine.memory(game.id).exists:  # or it is played in another folder
                    self._notify(game, [invitation_alert(game)], channels)
        with self._step():
            self._drop_repeated_warnings()
        return self._round

    def _with_shared(self, here: list[Path], shared: list[Path]) -> list[Path]:
        top = os.path.realpath(self._folder)
        files = {os.path.realpath(path): path for path in (*shared, *here) if os.path.lexists(path)}
        return [path for real, path in files.items() if path in here or Path(real).is_relative_to(top)]

    def _notify(self, game: Game, alerts: list[Alert], channels: dict[str, Channel]) -> None:
        given, failed = notify(self._machine, game, alerts, channels)
        self._round.given += [Given(game.id, game.name, alert) for alert in given]
        for url in failed:
            self._fail(undelivered("notify", url))

    def _note(self, collected: Collected) -> Collected:
        """Its reports stay here, since they may hold a player's own sight of the market."""
        for error in collected.errors:
            self._fail(error)
        self._round.warnings += collected.warnings
        return collected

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
        subject = "folder-" + digest("folder", os.fsencode(os.path.realpath(self._folder)).hex())[:16]
        keyed = {digest("warning", ascii(each.in_english()))[:16]: each for each in self._round.warnings}
        with opened_alerted(self._machine.home, subject, "warnings") as file:
            self._round.warnings = [each for key, each in keyed.items() if key not in file.alerted.done]
            file.write(Alerted(done=list(keyed)))
