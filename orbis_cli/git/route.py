"""The two halves of `--push`, around a change to one game."""

import os
from pathlib import Path

from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.git.incoming import Choices
from orbis_cli.git.progress import Progress
from orbis_cli.git.sync import Sync
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Words
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.saves.report import Receipt, Report
from orbis_cli.saves.session import Session


class Git:
    _exchange: Sync
    _progress: Progress
    _unreachable: OrbisError | None

    def fetch(self, session: Session) -> Report | None:
        self._exchange = Sync(session.machine, folder_of(session.path), Choices())
        self._exchange.clone.require_identity()
        progress = self._progress = self._exchange.ask_for(session.path)
        self._unreachable = None
        try:
            self._exchange.pull()
        except OrbisError as error:
            if error.code != "git-failed":
                raise
            self._unreachable = error
        if progress.error:
            raise progress.error
        if progress.remarks:
            look = Remedy("Look at it, then choose again: {command}", command=Command("show", progress.path))
            code = "unseen-turns" if progress.path == session.path else "moved"
            raise OrbisError(code, Lines(*progress.remarks, Message("Nothing was played.")), remedy=look)
        return progress.arrival

    def admit(self, session: Session, game: Game) -> None:
        try:
            self._exchange.admit(self._progress, game)
        except OrbisError as error:
            other_name = Command("new", "NAME.json", "--push")
            remedy = Remedy("Nothing was changed. Start it under another name: {command}", command=other_name)
            raise OrbisError(error.code, error.cause, remedy=remedy) from None

    def pass_on(self, session: Session) -> Receipt:
        exchange, progress = self._exchange, self._progress
        progress.retired = False
        told = progress.arrival.events if progress.arrival else ()
        try:
            if self._unreachable:
                exchange.keep()
                raise self._unreachable
            exchange.push()
            if progress.error:
                raise progress.error
        except OrbisError as error:
            kept = Message("The move is saved and kept here, but not known to be pushed.")
            raise error.followed_by(kept, *progress.remarks, send_later(error, progress.path)) from None
        pushed = Message("Pushed.") if progress.sent else Message("The remote has all of it.")
        crossed = lines_of(progress.arrival.events[len(told) :]) if progress.arrival else []
        words = Lines(pushed, *crossed, *progress.remarks, *self._other_games())
        return Receipt(words, progress.sent, warnings=exchange.warnings)

    def _other_games(self) -> list[Words]:
        told: list[Words] = []
        for other in self._exchange.games:
            if other is not self._progress:
                told += other.remarks
            if other is not self._progress and other.arrived:
                see = Remedy("See: {command}", command=Command("show", other.path))
                told.append(Sentences(Message("{file} has news too.", file=other.path), see))
        return told


def folder_of(path: Path) -> Path:
    return path if os.path.isdir(path) else Path(os.path.realpath(path)).parent


def send_later(error: OrbisError, *file: Path) -> Remedy | None:
    if error.status != TRANSPORT:
        return None
    return Remedy("Send it later, without playing again: {command}", command=Command("sync", *file))
