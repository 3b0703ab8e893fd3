"""Bringing turns in, by whatever way each game travels."""

from pathlib import Path

from orbis_cli.cli.playing.failures import Failures
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_machine
from orbis_cli.errors import OrbisError
from orbis_cli.exchange.unattended import UnattendedMachine
from orbis_cli.git.exchange import is_shared
from orbis_cli.git.play import SyncOptions, sync
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.messages import Message, Names
from orbis_cli.saves.report import Collected, Report
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.settings import load_settings


class Collector:
    def __init__(self, target: Path, failures: Failures) -> None:
        self._target, self._failures = target, failures
        # A turn counts as shown only when its game is visited.
        self._machine = UnattendedMachine(this_machine().home, this_machine().now)
        self._machine.written = this_machine().written
        self._collected = Collected()
        self._stuck: set[Path] = set()

    def collect(self) -> dict[Path, Report | None]:
        """The games that can be played, each with how it arrived, if an exchange took it along."""
        game_id = None if self._target.is_dir() else game_id_of(self._target)
        with self._failures.told():
            self._through_git()
        if game_id and not self._target.exists():
            renamed = (report.path for report in self._collected.reports if report.game.id == game_id)
            self._target = next(renamed, self._target)
        with self._failures.told():
            self._by_mail()
        games: dict[Path, Report | None] = dict.fromkeys(self._saves())
        for report in self._collected.reports:
            known = next((path for path in games if path.resolve() == report.path.resolve()), None)
            if known or self._target.is_dir():
                games[known or report.path] = report
        return {path: report for path, report in games.items() if path.resolve() not in self._stuck}

    def _saves(self) -> list[Path]:
        return saves_in(self._target) if self._target.is_dir() else [self._target]

    def _through_git(self) -> None:
        saves = self._saves()
        shared = [path for path in saves if is_shared(self._machine, path)]
        if not saves and not self._may_hold_games():
            return
        # To sync a folder would publish the games in it that were never shared.
        for target in [self._target] if shared == saves else shared:
            collected = self._add(sync(self._machine, target, SyncOptions()))
            asked_for = {path.resolve() for path in shared if target in (path, self._target)}
            self._stuck |= asked_for - {report.path.resolve() for report in collected.reports}

    def _may_hold_games(self) -> bool:
        """An exchange moves the branch, which is not done unasked in a clone of something else."""
        try:
            clone = Clone(self._target)
        except OrbisError:
            return False
        question = Message("There are no games in this clone yet. Fetch from its remote to look for some?")
        return not clone.tracked or confirm(question, default=False)

    def _by_mail(self) -> None:
        machine = self._machine
        if not load_settings(machine.home).imap_host:
            return
        from orbis_cli.guests.fetch import fetch

        folder = self._target if self._target.is_dir() else self._target.parent
        invitations = self._add(fetch(machine, folder)).invitations
        for game in invitations if self._target.is_dir() else ():
            names = Names(seat.name for seat in game.seats)
            question = Message(
                "You are invited to '{game}', with {names}. Take it?", game=game.name, names=names
            )
            if confirm(question, default=False):
                with self._failures.told():
                    self._add(fetch(machine, folder, accept=game.id[:8]))

    def _add(self, collected: Collected) -> Collected:
        self._failures.tell(*collected.errors)
        self._failures.warn(*collected.warnings)
        self._collected = self._collected.and_then(collected)
        return collected
