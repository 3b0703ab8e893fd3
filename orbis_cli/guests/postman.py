"""Making a guest's mail, and sending it or writing it as a file."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.guests.desk import Desk
from orbis_cli.mail.send import deliver
from orbis_cli.mail.turn_mail import attachment_name, picture_warnings
from orbis_cli.mail.write import PICTURE_ID, Letter, Person, mail_bytes
from orbis_cli.messages import Command, Message, Remedy, Term, speaking
from orbis_cli.notation.read import read_move
from orbis_cli.record.beside import hosting_of
from orbis_cli.render.mail.guest_mail import GuestMail, Reader, short_mail, turn_mail
from orbis_cli.render.picture.png import light_png_of
from orbis_cli.saves.report import Receipt
from orbis_cli.store.folder import write_output
from orbis_cli.store.ledger import Answer
from orbis_cli.store.settings import load_settings
from orbis_cli.text import folded


class Postman:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.settings = load_settings(desk.session.machine.home)

    def send_turn_mail(
        self,
        seat: int,
        lead: Sequence[str] = (),
        in_reply_to: str = "",
        out: Path | None = None,
        remind: bool = False,
    ) -> None:
        desk, state = self._desk, self._desk.state(seat)
        reader = self._reader(seat)
        with speaking(desk.languages[seat]):
            mail = turn_mail(
                desk.sight(seat), reader, PICTURE_ID, lead, is_first=not state.welcomed, remind=remind
            )
        self._send(reader, mail, in_reply_to, out)
        cautions = picture_warnings(desk.game, desk.languages[seat]) if mail.picture else ()
        desk.warnings += [caution for caution in cautions if caution not in desk.warnings]
        state.welcomed, state.mailed = True, desk.news_for(seat)

    def send_answer(self, seat: int, answer: Answer) -> None:
        desk = self._desk
        is_current = answer.head == desk.game.head
        is_out_of_date = not is_current and bool(answer.moves or answer.confirms)
        if answer.with_board or is_out_of_date or (answer.is_receipt and desk.is_owed_a_turn_mail(seat)):
            self.send_turn_mail(seat, [] if is_out_of_date else answer.lines, answer.in_reply_to)
            return
        reader = self._reader(seat, answer.confirms, answer)
        moves = [read_move(move) for move in answer.moves]
        with speaking(desk.languages[seat]):
            mail = short_mail(desk.sight(seat), reader, answer.lines, moves, answer.words)
        self._send(reader, mail, answer.in_reply_to, None, is_answer=True)

    def _reader(self, seat: int, confirms: str = "", answer: Answer | None = None) -> Reader:
        desk, hosting = self._desk, hosting_of(self._desk.game, seat)
        key = desk.key_for(seat, confirms, answer.head if answer else None)
        return Reader(seat, key, self._host_address(seat), hosting.host if hosting and hosting.host else "")

    def _host_address(self, seat: int) -> str | None:
        desk, hosting = self._desk, hosting_of(self._desk.game, seat)
        own = (desk.addresses.get(own) for own in desk.held.seats_in(desk.game))
        return next(filter(None, [self.settings.address, hosting.address if hosting else None, *own]), None)

    def _send(
        self, reader: Reader, mail: GuestMail, in_reply_to: str, out: Path | None, is_answer: bool = False
    ) -> None:
        desk, name = self._desk, self._desk.name(reader.seat)
        address = desk.addresses.get(reader.seat)
        if address is None:
            add = Command("address", desk.session.path, name, Term("placeholder", "ADDRESS"))
            cause = Message("There is no address for {names}.", names=name)
            raise OrbisError("mail-setup", cause, remedy=Remedy("Add it: {command}", command=add))
        letter = Letter(
            sender=Person(reader.host, reader.reply_to) if reader.reply_to else None,
            to=[Person(name, address)],
            copies=[],
            subject=mail.subject,
            message_id=f"<{reader.key}.{secrets.token_hex(3)}@orbis.invalid>",
            references=[in_reply_to] if in_reply_to else [],
            text=mail.text,
            html=mail.html,
            picture=light_png_of(mail.picture) if mail.picture else None,
            automatic="auto-replied" if in_reply_to else "auto-generated",
        )
        if self.settings.can_send and out is None:
            deliver(letter, self.settings, desk.session.path.parent)
            desk.receipts.append(
                Receipt(Message("Sent to {addresses}.", addresses=address), recipients=(address,))
            )
            return
        file = out or self._file_for(reader.seat, is_answer)
        write_output(file, mail_bytes(letter, draft=True))
        wrote = Message(
            "Wrote {file}. It is for {name} alone: open it in your mail program, and send it.",
            file=file,
            name=name,
        )
        desk.receipts.append(Receipt(wrote, sent=False, recipients=(address,), file=file, files=(file,)))

    def _file_for(self, seat: int, is_answer: bool) -> Path:
        desk = self._desk
        slug = "-".join(re.findall(r"[^\W_]+", folded(desk.name(seat))))[:30]
        stem = f"{attachment_name(desk.game).removesuffix('.json')}-{desk.game.id[:8]}-{seat + 1}-{slug}"
        return desk.session.path.with_name(
            f"{stem}-answer-{len(desk.ledger.handled)}.eml" if is_answer else f"{stem}.eml"
        )
