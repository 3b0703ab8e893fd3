"""Making each guest's mail, and sending what they are owed."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.guests.hosted_game import NO_STATE, HostedGame
from orbis_cli.mail.addresses import own_address
from orbis_cli.mail.post import Post, no_address, write_draft
from orbis_cli.mail.turn_mail import attachment_name, picture_warnings
from orbis_cli.mail.write import PICTURE_ID, Letter, Person
from orbis_cli.messages.language import speaking
from orbis_cli.notation.read import read_move
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.save import Saying
from orbis_cli.render.mail.guest_mail import GuestMail, Reader, short_mail, turn_mail
from orbis_cli.render.picture.png import light_png_of
from orbis_cli.render.sentences.sayings import saying_told, sayings_of_late
from orbis_cli.saves.news import noting_failure
from orbis_cli.store.state import Answer
from orbis_cli.text import folded


class GuestsMail:
    def __init__(self, hosted: HostedGame, post: Post) -> None:
        self._hosted, self._post = hosted, post
        self._reached: set[int] = set()
        self._written = Counter[Path]()

    def send_what_is_owed(self) -> None:
        """One guest's bad address holds up nobody else."""
        hosted = self._hosted
        ledger, is_all_told = hosted.ledger, True
        answered = (hosted.game.seat_named(each.guest) for each in ledger.answers)
        for seat in {*hosted.guests, *(seat for seat in answered if seat is not None)}:
            try:
                self._send_owed_to(seat)
            except OrbisError as error:
                hosted.facts.append(f.Failed(error))
                is_all_told = False
        if is_all_told:
            hosted.note_all_told()

    def send_again(self, seats: Iterable[int], out: Path | None = None, remind: bool = False) -> None:
        for seat in seats:
            if self._hosted.guest(seat).stopped:
                self._hosted.facts.append(f.GuestStopped(self._hosted.name(seat)))
            elif seat not in self._reached:
                with noting_failure(self._hosted.facts):
                    self._send_board(seat, out=out, remind=remind)
                    self._hosted.write()

    def _send_owed_to(self, seat: int) -> None:
        hosted = self._hosted
        for answer in [each for each in hosted.ledger.answers if each.guest == hosted.name(seat)]:
            self._send_answer(seat, answer)
            hosted.ledger.answers.remove(answer)
            hosted.write()
        if seat not in hosted.guests:
            return
        if hosted.is_owed_a_turn_mail(seat):
            self._send_board(seat)
            hosted.write()
        if unheard := hosted.unheard_by(seat):
            self._send_sayings(seat, unheard)
            hosted.write()

    def _send_board(
        self,
        seat: int,
        lead: Sequence[str] = (),
        in_reply_to: str = "",
        out: Path | None = None,
        remind: bool = False,
    ) -> None:
        hosted, reader = self._hosted, self._reader(seat)
        # The mail itself has only the sayings of the last round.
        missed = [each for each in hosted.unheard_by(seat) if each not in sayings_of_late(hosted.game)]
        with speaking(hosted.language(seat)):
            said = [saying_told(hosted.game, saying) for saying in missed]
            lead = [*lead, *map(str, [*hosted.corrections_for(seat), *said])]
            is_first = not hosted.guest(seat).welcomed
            mail = turn_mail(hosted.sight(seat), reader, PICTURE_ID, lead, is_first=is_first, remind=remind)
        self._send(reader, mail, in_reply_to, out)
        hosted.facts += picture_warnings(hosted.game, hosted.language(seat)) if mail.picture else []
        hosted.note_board_sent(seat)

    def _send_answer(self, seat: int, answer: Answer) -> None:
        hosted = self._hosted
        is_out_of_date = answer.head != hosted.game.head and bool(answer.moves or answer.confirms)
        has_turn = answer.is_receipt and hosted.is_owed_a_turn_mail(seat)
        if seat in hosted.guests and (answer.with_board or is_out_of_date or has_turn):
            self._send_board(seat, [] if is_out_of_date else answer.lines, answer.in_reply_to)
            return
        reader, moves = self._reader(seat, answer.head, answer), list(map(read_move, answer.moves))
        with speaking(hosted.language(seat)):
            mail = short_mail(hosted.sight(seat), reader, answer.lines, moves, answer.words)
        self._send(reader, mail, answer.in_reply_to, ending=f"-answer-{len(hosted.ledger.handled)}")

    def _send_sayings(self, seat: int, sayings: Sequence[Saying]) -> None:
        """A reply to it can play only if the guest has had the present board."""
        hosted = self._hosted
        reader = self._reader(
            seat, head=None if hosted.news_for(seat) == hosted.guest(seat).mailed != "" else NO_STATE
        )
        with speaking(hosted.language(seat)):
            lines = [str(saying_told(hosted.game, saying)) for saying in sayings]
            mail = short_mail(hosted.sight(seat), reader, lines, [], ["board"], is_answer=False)
        self._send(reader, mail, ending=f"-word-{len(hosted.game.sayings)}")
        hosted.note_heard(seat)

    def _reader(self, seat: int, head: str | None = None, answer: Answer | None = None) -> Reader:
        hosted, settings = self._hosted, self._post.settings
        hosting = hosting_of(hosted.game, seat)
        address = (
            settings.address
            or (hosting and hosted.state.address_of_host(hosted.game, hosting))
            or own_address(hosted.game, hosted.state, settings)
        )
        return Reader(seat, hosted.key_for(seat, head, answer), address, (hosting and hosting.host) or "")

    def _send(
        self,
        reader: Reader,
        mail: GuestMail,
        in_reply_to: str = "",
        out: Path | None = None,
        ending: str = "",
    ) -> None:
        hosted, seat = self._hosted, reader.seat
        name, address = hosted.name(seat), hosted.address(seat)
        if address is None:
            raise no_address(hosted.saved.path, name)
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
        if self._post.settings.can_send and out is None:
            hosted.facts.append(self._post.deliver(letter))
        else:
            file = out or self._file_for(seat, ending)
            self._written[file] += 1
            if self._written[file] > 1:  # a mailbox can hold several replies of one guest
                file = file.with_stem(f"{file.stem}-{self._written[file]}")
            hosted.facts.append(write_draft(letter, file, seat in hosted.game.awaited, name))
        self._reached.add(seat)

    def _file_for(self, seat: int, ending: str) -> Path:
        game = self._hosted.game
        slug = "-".join(re.findall(r"[^\W_]+", folded(game.seats[seat].name)))[:30]
        stem = f"{attachment_name(game).removesuffix('.json')}-{game.id[:8]}-{seat + 1}-{slug}"
        return self._hosted.saved.path.with_name(f"{stem}{ending}.eml")
