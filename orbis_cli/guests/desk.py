"""One hosted game, with its ledger locked: who its guests are, and what each has been sent."""

import base64
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from orbis_cli.errors import OrbisError
from orbis_cli.mail.addresses import addresses_at, languages_at
from orbis_cli.messages import Message, Words, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.sight import Sight
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.report import Receipt
from orbis_cli.saves.session import Session
from orbis_cli.saves.sights import sight_for
from orbis_cli.store.ledger import Answer, Guest, Ledger, LedgerFile, ReplyToken

ANSWERS_A_DAY = 20
NO_STATE = "none"  # the head of a key that serves only for what changes no game


class Desk:
    def __init__(self, session: Session, file: LedgerFile, ledger: Ledger) -> None:
        self.session, self.ledger, self._file = session, ledger, file
        self.remarks: list[Words] = []  # for the host, as are the next three
        self.warnings: list[Words] = [file.warning] if file.warning else []
        self.receipts: list[Receipt] = []
        self.errors: list[OrbisError] = []
        self.refresh()

    def refresh(self) -> None:
        with self.session.opened() as table:
            require_current(table)
            self.game, self.held, self.addresses = table.game, table.held, addresses_at(table)
            self.languages = languages_at(table)

    def set_language(self, seat: int, language: str) -> None:
        with self.session.opened() as table:
            table.memory.update(languages=table.memory.notes.languages | {self.name(seat): language})
            self.languages = languages_at(table)

    def write(self) -> None:
        self._file.write(self.ledger)

    @property
    def guests(self) -> list[int]:
        return [seat for seat in self.held.guests_in(self.game) if self.held.hosts(self.game, seat)]

    def name(self, seat: int) -> str:
        return self.game.seats[seat].name

    def state(self, seat: int) -> Guest:
        return self.ledger.guests.setdefault(self.name(seat), Guest())

    def sight(self, seat: int) -> Sight:
        name = self.name(seat)
        return sight_for(self.game, Actor(self.session.machine.now(), held=self.held.only(name), name=name))

    def asked_of(self, seat: int) -> list[str]:
        """The codes of the requests that wait for the guest."""
        return [request.code for request in self.game.waiting if seat in request.missing]

    def news_for(self, seat: int) -> str:
        """Changes whenever the guest is owed another turn mail. Empty while there is nothing to tell them."""
        game, asked = self.game, self.asked_of(seat)
        if game.over or seat in game.awaited or asked:
            return digest("mailed", game.head, asked, self.addresses.get(seat))[:16]
        return "handed over" if seat in game.handed_over else ""

    def is_owed_a_turn_mail(self, seat: int) -> bool:
        state = self.state(seat)
        return not state.stopped and (not state.welcomed or self.news_for(seat) not in ("", state.mailed))

    def warn_of_stop(self, seat: int) -> None:
        name = self.name(seat)
        self.warnings.append(
            Message("{name} wrote stop, and gets no more mail until they write start.", name=name)
        )

    def key_for(self, seat: int, confirms: str = "", head: str | None = None) -> str:
        """It is on disk before it goes into a mail. `head` is given for a mail that shows no board."""
        asked = self.asked_of(seat)
        request = asked[0] if len(asked) == 1 and head is None else ""
        issued = ReplyToken(
            guest=self.name(seat), head=head or self.game.head, request=request, confirms=confirms
        )
        key = next((key for key, known in self.ledger.keys.items() if known == issued), None)
        if key is None:
            key = f"{self.game.id[:8]}-{base64.b32encode(secrets.token_bytes(10)).decode().lower()}"
            self.ledger.keys[key] = issued
            self.write()
        return key

    def owe(self, seat: int, lines: Sequence[Words | str], **details: object) -> None:
        """Add an answer to the outbox, unless the guest has asked for none or had the day's share."""
        state, today = self.state(seat), self.session.machine.now()[:10]
        if state.day != today:
            state.day, state.answers = today, 0
        state.answers += not details.get("is_receipt")
        if state.stopped or (state.answers > ANSWERS_A_DAY and not details.get("is_receipt")):
            return
        if state.answers == ANSWERS_A_DAY and not details.get("is_receipt"):
            lines = [*lines, Message("This is the last answer today. Your moves are still played.")]
        with speaking(self.languages[seat]):
            fields = {"guest": self.name(seat), "head": self.game.head, "lines": list(map(str, lines))}
        self.ledger.outbox.append(Answer.model_validate(fields | details))


@contextmanager
def opened_desk(session: Session) -> Iterator[Desk]:
    file = LedgerFile(session.machine.home, session.machine.load(session.path).id)
    with file.opened() as ledger:
        yield Desk(Session(session.machine, session.path), file, ledger)


def has_guests(session: Session) -> bool:
    return bool(session.machine.memory(session.machine.load(session.path).id).held.guests)
