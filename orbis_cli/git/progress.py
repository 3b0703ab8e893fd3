"""How far an exchange has come with one game."""

import os
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.record.game import Game
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import id_in


class Progress:
    def __init__(self, session: Session, name: str, asked_for: bool) -> None:
        self.session = session
        self.name = name  # the file's path in the repository
        self.asked_for = asked_for  # or else it only came along
        self.old_name: str | None = None  # where the remote still has it, if it was renamed here
        self.retired = False  # it is over, and has left the repository
        self.game: Game | None = None  # as it was last committed
        self.arrival: Report | None = None
        self.remarks: list[Words] = []
        self.sent = False
        self.error: OrbisError | None = None

    @property
    def path(self) -> Path:
        return self.session.path

    @property
    def arrived(self) -> bool:
        return self.arrival is not None and self.arrival.arrived

    @property
    def goes_out(self) -> bool:
        return self.asked_for and not self.error and not self.retired and os.path.exists(self.path)

    @property
    def game_id(self) -> str | None:
        return id_in(self.raw())

    def raw(self) -> bytes:
        """Nothing if the file cannot be read, which the gate will explain."""
        with suppress(OrbisError):
            return read_file(self.path)
        return b""

    def add(self, arrival: Report) -> None:
        earlier = self.arrival
        if earlier and earlier.arrived:
            events, remarks = earlier.events + arrival.events, earlier.remarks + arrival.remarks
            arrival = arrival._replace(result=earlier.result, events=events, remarks=remarks)
        self.arrival = arrival

    def move_to(self, path: Path, name: str) -> None:
        self.session, self.name = Session(self.session.machine, path), name
