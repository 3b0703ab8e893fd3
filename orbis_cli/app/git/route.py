"""The two halves of `--push`, around a change to one game."""

import os
from pathlib import Path

from orbis_cli.app.git.sync import Sync
from orbis_cli.app.report import Receipt, Report
from orbis_cli.app.session import Session
from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.game import Game


class Git:
    _exchange: Sync
    _unreachable: OrbisError | None

    def fetch(self, session: Session) -> Report | None:
        self._exchange, self._unreachable = Sync(session.machine, folder_of(session.path)), None
        self._exchange.clone.require_identity()
        progress = self._exchange.report(session.path)
        try:
            self._exchange.pull([session.path])
        except OrbisError as error:
            if error.code != "git-failed":
                raise
            self._unreachable = error
        if progress.error:
            raise progress.error
        return progress.arrival

    def admit(self, session: Session, game: Game) -> None:
        return None

    def pass_on(self, session: Session) -> Receipt:
        exchange, progress = self._exchange, self._exchange.report(session.path)
        try:
            if self._unreachable:
                exchange.commit([session.path])
                if progress.game:
                    session.mark_sent(progress.game, sent=False)
                raise self._unreachable
            exchange.push([session.path])
            if progress.error:
                raise progress.error
        except OrbisError as error:
            kept = Message("The move is saved and kept here, but not known to be pushed.")
            raise error.followed_by(kept, send_later(error, session.path)) from None
        words = Message("Pushed.") if progress.sent else Message("The remote has all of it.")
        return Receipt(words, progress.sent, warnings=exchange.warnings)


def folder_of(path: Path) -> Path:
    return path if os.path.isdir(path) else Path(os.path.realpath(path)).parent


def send_later(error: OrbisError, *file: Path) -> Remedy | None:
    if error.status != TRANSPORT:
        return None
    return Remedy("Send it later, without playing again: {command}", command=Command("sync", *file))
