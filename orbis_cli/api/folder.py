"""The games in a folder: what the commands about many games do, as methods."""

from collections.abc import Callable, Generator, Iterator
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from orbis_cli.api.arguments import File, as_path, checked
from orbis_cli.api.computer import Computer, computer_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Command, Message, Remedy, Term, Words
from orbis_cli.render.sentences.alerts import Round
from orbis_cli.render.text.status import StatusData
from orbis_cli.report import FolderReport
from orbis_cli.saves.status import finished_games, status
from orbis_cli.store.folder import free_save_in as free_save_in
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.folder import own_files_in as own_files_in

if TYPE_CHECKING:
    from orbis_cli.analysis.standings import Standings
    from orbis_cli.exchange.alerts import Channel
    from orbis_cli.render.text.standings import StandingsData


class Folder:
    """`home` stands in for ORBIS_HOME. `path` may also be one save, as in the commands."""

    def __init__(self, path: File = ".", *, home: File | Computer | None = None) -> None:
        self.path, self._machine = as_path(path, "path"), computer_of(home).machine

    def saves(self) -> list[Path]:
        return saves_in(self.path) if self.path.is_dir() else [self.path]

    def save_of(self, game_id: str) -> Path | None:
        return next((path for path in self.saves() if game_id_of(path) == game_id), None)

    def status(self) -> StatusData:
        return {"games": status(self._machine, self.path)}

    def standings(self) -> "StandingsData":
        from orbis_cli.render.text.standings import standings_data

        return standings_data(self.results()[0])

    def results(self) -> "tuple[Standings, list[Words]]":
        """The standings as a value, and a warning for each game that does not count."""
        from orbis_cli.analysis.standings import standings

        games, warnings = finished_games(self._machine, self.path)
        return standings(games), warnings

    @checked
    def sync(
        self,
        *,
        theirs: bool = False,
        repair: bool = False,
        picture: bool = False,
        yes: bool = False,
        as_name: str | None = None,
        every_game: bool = False,
    ) -> FolderReport:
        from orbis_cli.exchange.collecting import SyncOptions, sync

        return sync(self._machine, self.path, SyncOptions(theirs, repair, picture, yes, as_name, every_game))

    def sync_until_my_turn(
        self,
        *,
        theirs: bool = False,
        repair: bool = False,
        picture: bool = False,
        yes: bool = False,
        as_name: str | None = None,
    ) -> Iterator[tuple[FolderReport, bool]]:
        """Each exchange, and whether it is the last."""
        from orbis_cli.exchange.collecting import SyncOptions, sync_until_my_turn

        return sync_until_my_turn(
            self._machine, self.path, SyncOptions(theirs, repair, picture, yes, as_name)
        )

    @checked
    def fetch(self, *, accept: str | None = None, into: File | None = None) -> FolderReport:
        from orbis_cli.exchange.collecting import fetch
        from orbis_cli.mail.fetch import Acceptance

        if into is not None and accept is None:
            example = Command("fetch", "--accept", Term("placeholder", "ID"), "--into", Path(into))
            remedy = Remedy("For example: {command}", command=example)
            raise OrbisError("usage", Message("--into goes with --accept."), remedy=remedy)
        return fetch(
            self._machine,
            self.path,
            None if accept is None else Acceptance(accept, Path(into) if into else None),
        )

    def collect(self, confirm: Callable[[Words], bool] = lambda _: False) -> FolderReport:
        """As `sync`, for a front end that shows each game later. It shares no game that is not shared yet."""
        from orbis_cli.exchange.collecting import collect

        return collect(self._machine, self.path, confirm)

    def collect_unattended(self, reads_mailbox: bool) -> FolderReport:
        """As `collect`, for a front end that does so again and again. A refused login is left alone."""
        from orbis_cli.exchange.collecting import collect

        machine = copy(self._machine)
        machine.is_attended = False
        return collect(machine, self.path, lambda _: False, reads_mailbox)

    def watch(self, fallback: "Channel", every: int) -> "Generator[Round, None, None]":
        """A round at once, then one after each wait. With no `notify` set, `fallback` takes the alerts."""
        from orbis_cli.exchange.watcher import rounds

        return rounds(self._machine, self.path, fallback, every)

    def verify(self, since: str, until: str | None = None) -> list[str]:
        """The saves that changed in git since that commit, if each only grew."""
        from orbis_cli.git.verify import verify_since

        return verify_since(self._machine, self.path, since, until)
