"""A host's account with the guests of one game: the keys issued, the replies handled, and what is owed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ConfigDict

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages import Lines, Message, Words
from orbis_cli.store.files import locked
from orbis_cli.store.home import move_aside, read_private, write_private


class _Changing(Model):
    model_config = ConfigDict(frozen=False)


class ReplyToken(Model):
    """What a key in a guest's mail stands for."""

    guest: str
    head: str  # the log's last hash
    request: str = ""  # the code of the one request that the mail asked about
    confirms: str = ""  # what "yes" means in a reply to it


class Guest(_Changing):
    welcomed: bool = False
    stopped: bool = False
    mailed: str = ""  # the state of the game that their last turn mail showed
    note: str = ""  # for their next turn
    day: str = ""
    answers: int = 0  # on that day


class Answer(Model):
    """An answer that is yet to go out. Its moves and its question hold only at `head`."""

    guest: str
    head: str
    lines: list[str]
    with_board: bool = False
    is_receipt: bool = False
    moves: list[str] = []
    words: list[str] = []
    confirms: str = ""
    in_reply_to: str = ""


class Acting(Model):
    """A reply that is being played. After a kill, the log tells whether it was."""

    reply: str
    guest: str
    entries: int
    sayings: int = 0  # the guest's
    in_reply_to: str = ""


class Ledger(_Changing):
    keys: dict[str, ReplyToken] = {}
    guests: dict[str, Guest] = {}
    handled: list[str] = []
    acting: Acting | None = None
    outbox: list[Answer] = []
    owes_push: bool = False
    owes_table_mail: bool = False
    is_in_git: bool = False
    settled: str = ""  # the digest of the save's bytes, when nothing was owed

    @property
    def is_at_rest(self) -> bool:
        return not (self.acting or self.outbox or self.owes_push or self.owes_table_mail)


class LedgerFile:
    def __init__(self, home: Path, game_id: str) -> None:
        self._path = home / "games" / game_id / "guests" / "ledger.json"
        self.warning: Words | None = None

    @property
    def exists(self) -> bool:
        return os.path.isdir(self._path.parent)

    def glance(self) -> Ledger | None:
        """Without the lock. None if it is damaged."""
        try:
            return read_private(self._path, Ledger)
        except OrbisError:
            return None

    @contextmanager
    def opened(self) -> Iterator[Ledger]:
        """Its lock is taken after a mailbox's, and before a clone's or a save's."""
        if not self.exists:
            write_private(self._path.with_name(".keep"), b"")
        with locked(self._path):
            yield self._read()

    def write(self, ledger: Ledger) -> None:
        write_private(self._path, ledger)

    def _read(self) -> Ledger:
        if not os.path.lexists(self._path):
            return Ledger()
        try:
            return read_private(self._path, Ledger)
        except OrbisError as fault:
            afresh = Message("Replies to earlier mails no longer count, so each guest gets a new first mail.")
            self.warning = Lines(fault.cause, move_aside(self._path), afresh)
            return Ledger()


def hosted_ids(home: Path, id_start: str = "") -> list[str]:
    return [folder.parent.name for folder in home.glob(f"games/{id_start}*/guests")]
