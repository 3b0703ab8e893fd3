"""One hosted game, for whoever holds its lock for sending: its guests, and what each has been told."""

import base64
import secrets
from collections.abc import Sequence

from orbis_cli import facts as f
from orbis_cli.messages.language import speaking
from orbis_cli.messages.sentences import Message, Words
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event
from orbis_cli.record.save import Saying
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.saves.sights import sight_for
from orbis_cli.store.state import GUESTS, Answer, Guest, Ledger, ReplyToken, part_id

ANSWERS_A_DAY = 20
NO_STATE = "none"  # the head of a key that serves only for what changes no game


class HostedGame:
    """What the host is to be told goes into `facts`."""

    def __init__(self, saved: SavedGame, facts: list[f.Fact]) -> None:
        self.saved, self.facts = saved, facts
        self.read()
        self.ledger = self.state.ledger or Ledger()

    def read(self) -> None:
        with self.saved.locked() as save:
            require_current(save)
            self.game, self.state, self._memory = save.game, save.state, save.memory

    def write(self) -> None:
        with self._memory.changing() as state:
            state.ledger = self.ledger

    def set_language(self, seat: int, language: str) -> None:
        with self._memory.changing() as state:
            state.languages[self.name(seat)] = self.state.languages[self.name(seat)] = language

    def note_all_told(self) -> None:
        self.ledger.told_up_to = self.game.hash
        with self._memory.changing() as state:
            state.ledger = self.ledger
            if self.guests:
                state.sending.has[GUESTS] = len(self.state.sending.made)
            else:
                state.sending.has.pop(GUESTS, None)

    @property
    def guests(self) -> list[int]:
        held = self.state.held
        return [seat for seat in held.guests_in(self.game) if held.hosts(self.game, seat)]

    def name(self, seat: int) -> str:
        return self.game.seats[seat].name

    def address(self, seat: int) -> str | None:
        return self.state.address_of(self.game, seat)

    def language(self, seat: int) -> str:
        return self.state.language_of(self.game, self.name(seat))

    def guest(self, seat: int) -> Guest:
        return self.ledger.guests.setdefault(self.name(seat), Guest())

    def sight(self, seat: int) -> Sight:
        name = self.name(seat)
        if seat not in self.guests:
            return public_sight(self.game)
        return sight_for(
            self.game, Actor(self.saved.machine.now(), held=self.state.held.only(name), name=name)
        )

    def asked_of(self, seat: int) -> list[str]:
        """The codes of the requests that wait for the guest."""
        return [request.code for request in self.game.waiting if seat in request.missing]

    def news_for(self, seat: int) -> str:
        """Changes whenever the guest must act or hear the result. Empty while the game waits for others."""
        game, asked = self.game, self.asked_of(seat)
        if game.over or seat in game.awaited or asked:
            return digest("mailed", game.head, asked, self.address(seat))[:16]
        return "handed over" if seat in game.handed_over else ""

    def corrections_for(self, seat: int) -> list[Words]:
        """What an earlier mail told the guest that is no longer so."""
        guest, in_log = self.guest(seat), {entry.hash for entry in self.game.log}
        corrections: list[Words] = [
            Message("The game forked, and went on without your move ({move}).", move=move)
            for entry, move in guest.confirmed.items()
            if entry not in in_log
        ]
        if guest.expects_to_act and not self.news_for(seat):
            corrections.append(Message("The game has changed, and no longer waits for you."))
        return corrections

    def is_owed_a_turn_mail(self, seat: int) -> bool:
        guest = self.guest(seat)
        has_news = self.news_for(seat) not in ("", guest.mailed) or bool(self.corrections_for(seat))
        return not guest.stopped and (not guest.welcomed or has_news)

    def unheard_by(self, seat: int) -> list[Saying]:
        guest = self.guest(seat)
        if guest.heard is None:
            self.note_heard(seat)
        others = [saying for saying in self.game.sayings if saying.player != self.name(seat)]
        return [
            saying for saying in others if not guest.stopped and part_id(saying) not in (guest.heard or ())
        ]

    def note_heard(self, seat: int) -> None:
        self.guest(seat).heard = [part_id(saying) for saying in self.game.sayings]

    def note_board_sent(self, seat: int) -> None:
        guest, in_log = self.guest(seat), {entry.hash for entry in self.game.log}
        guest.welcomed, guest.mailed = True, self.news_for(seat)
        guest.expects_to_act = seat in self.game.awaited
        guest.confirmed = {entry: move for entry, move in guest.confirmed.items() if entry in in_log}
        self.note_heard(seat)

    def note_played(self, seat: int, events: Sequence[Event]) -> None:
        guest, name = self.guest(seat), self.name(seat)
        turns = [event.turn.entry for event in events if event.turn and event.turn.entry.player == name]
        guest.confirmed |= {entry.hash: entry.move for entry in turns}
        guest.expects_to_act &= seat in self.game.awaited

    def key_for(self, seat: int, head: str | None = None, answer: Answer | None = None) -> str:
        """It is on disk before it goes into a mail. `head` is given for a mail that shows no board."""
        asked = self.asked_of(seat)
        request = asked[0] if len(asked) == 1 and head is None else ""
        token = ReplyToken(
            guest=self.name(seat),
            head=head or self.game.head,
            request=request,
            confirms=answer.confirms if answer else "",
            offers=[*answer.moves, *answer.words] if answer else [],
        )
        key = next((key for key, known in self.ledger.keys.items() if known == token), None)
        if key is None:
            key = f"{self.game.id[:8]}-{base64.b32encode(secrets.token_bytes(10)).decode().lower()}"
            self.ledger.keys[key] = token
            self.write()
        return key

    def _since(self, head: str) -> Sequence[Event]:
        events = self.game.events
        return next((events[at:] for at, event in enumerate(events) if event.found.head == head), ())

    def is_back_at(self, head: str) -> bool:
        """Whether undos have brought back the position of that state."""
        return any(event.found.position == self.game.position for event in self._since(head)[:1])

    def can_undo_from(self, seat: int, head: str) -> bool:
        """Whether all that came after that state is one turn of the guest's, and the bots' answers."""
        people = [each for each in self._since(head) if not (each.turn and each.turn.entry.bot)]
        return [(each.author, bool(each.turn)) for each in people] == [(seat, True)]

    def answer(
        self, seat: int, lines: Sequence[Words | str], may_loop: bool = False, **details: object
    ) -> None:
        """Keep an answer until it has gone out. Those that a robot may be answering have a day's share."""
        guest, today = self.guest(seat), self.saved.machine.now()[:10]
        if may_loop:
            guest.day, guest.answers = today, guest.answers * (guest.day == today) + 1
            if guest.answers > ANSWERS_A_DAY:
                return
            if guest.answers == ANSWERS_A_DAY:
                lines = [*lines, Message("For the rest of today, only a move or a word of ours is answered.")]
        with speaking(self.language(seat)):
            fields = {"guest": self.name(seat), "head": self.game.head, "lines": list(map(str, lines))}
        self.ledger.answers.append(Answer.model_validate(fields | details))
