"""Which game each mail is about, and what the player has been told, so that old mail costs little."""

import re
from collections.abc import Iterable

from pydantic import ConfigDict

from orbis_cli.jsonfile.model import Model
from orbis_cli.mail.inbox import Inbox
from orbis_cli.mail.mailbox import Mailbox
from orbis_cli.mail.write import OUR_MESSAGE_ID
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.compare import extent
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader
from orbis_cli.record.turn_code import fault_of
from orbis_cli.store.mailbox import KeptMail
from orbis_cli.store.summaries import Summary
from orbis_cli.version import RELEASE

_MESSAGE_ID = re.compile(rf"(?im)^message-id:\s*({OUR_MESSAGE_ID})".encode())


class Attached(Model):
    id: str
    extent: tuple[int, int, int]
    over: bool


class Contents(Model):
    saves: list[Attached] = []
    games: list[str] = []  # the first digits of each id in a save or a turn code
    faulty: bool = False
    message_id: str = ""  # if orbis wrote it


class Index(Model):
    release: str = ""  # another may read more
    mails: dict[str, Contents] = {}
    done: dict[str, str] = {}  # by game: a digest of a save, and of mails that add nothing to it
    passed_over: list[str] = []  # the bad mails that were reported


class OlderIndex(Model):
    """Release 0.2 kept the reported mails in `told.json`."""

    model_config = ConfigDict(extra="ignore")
    passed_over: list[str] = []


class SortedMail:
    def __init__(self, mailbox: Mailbox, reader: SaveReader) -> None:
        self._mailbox, self._reader = mailbox, reader
        index = mailbox.folder.read("index", Index)
        self._passed_over = set(index.passed_over or mailbox.folder.read("told", OlderIndex).passed_over)
        if index.release != RELEASE:
            index = Index()
        self._done = dict(index.done)
        self.warnings: list[Words] = []
        self._contents: dict[str, Contents] = {}
        self._by_game: dict[str, list[KeptMail]] = {}
        for mail in mailbox.mails:
            contents = index.mails.get(mail.digest)
            if contents is None or contents.faulty:
                contents = self._looked_into(mail)
            self._contents[mail.digest] = contents
            for game in contents.games:
                self._by_game.setdefault(game, []).append(mail)

    def inbox_for(self, game: Game) -> Inbox:
        return self._inbox(self._by_game.get(game.id[:8], []))

    def mentions(self, game_id: str) -> bool:
        return game_id[:8] in self._by_game

    def last_message_id(self, game: Game) -> str:
        ids = (
            self._contents[mail.digest].message_id for mail in reversed(self._by_game.get(game.id[:8], []))
        )
        return next(filter(None, ids), "")

    def is_done(self, summary: Summary) -> bool:
        return self._done.get(summary.id) == self._state(summary)

    def mark_done(self, game: Game) -> None:
        self._done[game.id] = self._state(game)

    def running_games(self, other_than: set[str]) -> list[Game]:
        """The furthest attached save of each."""
        attached = [
            (save, mail) for mail in self._mailbox.mails for save in self._contents[mail.digest].saves
        ]
        furthest = {save.id: (save, mail) for save, mail in sorted(attached, key=lambda pair: pair[0].extent)}
        games = []
        for save, mail in furthest.values():
            if not save.over and save.id not in other_than:
                copies = [game for game in self._inbox([mail]).games.values() if game.id == save.id]
                games += sorted(copies, key=extent)[-1:]
        return games

    def warn_once(self, key: str, *warnings: Words) -> None:
        if key not in self._passed_over:
            self._passed_over.add(key)
            self.warnings += warnings

    def write(self) -> None:
        index = Index(
            release=RELEASE, mails=self._contents, done=self._done, passed_over=sorted(self._passed_over)
        )
        self._mailbox.folder.write("index", index)

    def _state(self, game: Game | Summary) -> str:
        mails = self._by_game.get(game.id[:8], [])
        read_as = [(mail.digest, self._contents[mail.digest].faulty) for mail in mails]
        return digest("fetched", game.hash, read_as)[:32]

    def _inbox(self, mails: Iterable[KeptMail]) -> Inbox:
        inbox = Inbox(self._reader)
        for mail in mails:
            inbox.add(self._mailbox.content(mail), Term("source", "mail {number}", number=mail.uid))
        return inbox

    def _looked_into(self, mail: KeptMail) -> Contents:
        inbox = self._inbox([mail])
        warnings = [fault.cause for fault in inbox.faults] + [
            Message("In {mail}: {fault}", mail=source, fault=fault_of(code).advice)
            for code, source in inbox.codes.items()
            if not code.payload
        ]
        if warnings:
            self.warn_once(mail.digest, *warnings)
        ours = _MESSAGE_ID.search(self._mailbox.content(mail).partition(b"\r\n\r\n")[0])
        saves = [Attached(id=game.id, extent=extent(game), over=game.over) for game in inbox.games.values()]
        games = {save.id[:8] for save in saves} | {code.game for code in inbox.codes if code.game}
        return Contents(
            saves=saves,
            games=sorted(games),
            faulty=bool(inbox.faults),
            message_id=ours[1].decode() if ours else "",
        )
