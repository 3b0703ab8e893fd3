"""The turn mail for the players who have orbis: to those who are owed it, as a file, or as text to paste."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.install_source import install_source, is_local
from orbis_cli.limits import CHAT_CHARACTERS
from orbis_cli.mail.addresses import has_readers, readers_of
from orbis_cli.mail.post import Post, no_address, write_draft
from orbis_cli.mail.smtp import RefusedError
from orbis_cli.mail.turn_mail import picture_warnings, sender_of, turn_mails
from orbis_cli.mail.write import Letter, Person
from orbis_cli.messages.sentences import Command, Message, Remedy, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.record.turn_code import BEGIN, END
from orbis_cli.render.mail import player_mail
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.news import noting_failure
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.state import EVERYONE, GUESTS, REMOTE, mail_to, parts_held_by


class PlayersMail:
    """One game's. The caller holds the lock for sending."""

    def __init__(self, saved: SavedGame, post: Post, facts: list[f.Fact]) -> None:
        self._saved, self._post, self._facts = saved, post, facts
        self._read()

    def _read(self) -> None:
        with self._saved.locked() as save:
            require_current(save)
            self._game, self._memory, self._state = save.game, save.memory, save.state
        self._made = len(self._state.sending.made)
        sender = sender_of(self._game, self._state, self._post.settings)
        readers = dict.fromkeys(readers_of(self._game, self._state).values())
        self._people = [person for person in readers if not sender or person.address != sender.address]

    @property
    def has_readers(self) -> bool:
        return has_readers(self._game, self._state)

    def send_what_is_owed(self, served_by_git: Callable[[], Collection[str]]) -> None:
        sending, parts = self._state.sending, parts_held_by(self._game)
        people = self._people if self.has_readers else []
        self._note_destinations(people)
        self._send_unless_served(
            [each for each in people if sending.owes(mail_to(each.name), parts)], served_by_git
        )

    def send_again(self, served_by_git: Callable[[], Collection[str]]) -> None:
        with self._saved.locked() as save, suppress(OrbisError), save.memory.changing() as state:
            state.sending.owe_again(save.game)
        self._read()
        if self._people and self.has_readers:
            self._note_destinations(self._people)
            self._send_unless_served(self._people, served_by_git)
        else:
            self._send(self._people)

    def write_to(self, out: Path) -> None:
        self._note_destinations(self._people)
        self._send(self._people, out)

    def remind(self, out: Path | None) -> None:
        require_awaited(self._game)
        readers = readers_of(self._game, self._state)
        awaited = dict.fromkeys(readers[seat] for seat in self._game.awaited if seat in readers)
        self._send(list(awaited), out, remind=True)

    def _send_unless_served(
        self, people: Sequence[Person], served_by_git: Callable[[], Collection[str]]
    ) -> None:
        sending = self._state.sending
        in_git = REMOTE in sending.has and not sending.any_since(
            sending.has[REMOTE], parts_held_by(self._game)
        )
        if served := [person for person in people if in_git and person.name in served_by_git()]:
            self._note_had(served)
            self._facts.append(f.ServedByGit(tuple(person.name for person in served)))
        if rest := [person for person in people if person not in served]:
            self._send(rest)

    def _send(self, people: Sequence[Person], out: Path | None = None, remind: bool = False) -> None:
        game, path, settings = self._game, self._saved.path, self._post.settings
        mails = turn_mails(game, self._state, path, people, settings, remind)
        first, *_ = mails.values()
        draft = out or path.with_name(first.attachment_name.removesuffix(".json") + ".eml")
        for language, mail in mails.items():
            file = draft if mail is first else draft.with_stem(f"{draft.stem}-{language}")
            with noting_failure(self._facts):
                if out or not settings.can_send:
                    self._facts.append(write_draft(mail, file, is_for_mover=mail is first))
                else:
                    self._deliver(mail, file, remind)
                if not remind:
                    self._note_had([*mail.to, *mail.copies], first.message_id)
            self._facts += picture_warnings(game, language)
        self._facts += self._cautions()

    def _deliver(self, mail: Letter, draft: Path, remind: bool) -> None:
        game = self._game
        try:
            if not mail.to:
                seat = (game.awaited or game.people or [0])[0]
                hosting = hosting_of(game, seat)
                host = hosting.host if hosting and hosting.host in game.names(game.people) else None
                raise no_address(self._saved.path, host or game.seats[seat].name)
            self._facts.append(self._post.deliver(mail))
        except OrbisError as error:
            if isinstance(error, RefusedError) and not remind:
                reached = [each for each in (*mail.to, *mail.copies) if each.address not in error.addresses]
                if reached:
                    self._note_had(reached, mail.message_id)
            raise error.followed_by(*self._ways_on(mail, draft)) from None

    def _ways_on(self, mail: Letter, draft: Path) -> Iterator[Words]:
        yield Message("The move is kept, and shows as unsent.")
        yield Remedy("To send the same turn again: {command}", command=Command("send", self._saved.path))
        if self._saved.machine.is_attended:
            with suppress(OrbisError):
                write_draft(mail, draft, is_for_mover=True)
                yield Remedy("Or send the mail by hand. It is kept as {file}.", file=draft)

    def _note_destinations(self, people: Sequence[Person]) -> None:
        with suppress(OrbisError), self._memory.changing() as state:
            has = state.sending.has
            others = {each: has[each] for each in (REMOTE, GUESTS, EVERYONE) if each in has}
            state.sending.has = others | {
                mail_to(each.name): has.get(mail_to(each.name), 0) for each in people
            }

    def _note_had(self, people: Sequence[Person], message_id: str = "") -> None:
        """A mail with no address is for whomever its sender chooses."""
        with suppress(OrbisError), self._memory.changing() as state:
            state.sending.has |= dict.fromkeys(
                [mail_to(each.name) for each in people] or [EVERYONE], self._made
            )
            state.thread = message_id or state.thread

    def _cautions(self) -> Iterator[f.Caution]:
        game, state = self._game, self._state
        readers, unknown = readers_of(game, state), []
        for seat in game.people:
            hosting, name = hosting_of(game, seat), game.seats[seat].name
            if seat in readers or seat in state.held.all_seats_in(game) or name in state.former_guests:
                continue
            if hosting and hosting.host:
                yield f.HostHasNoAddress(hosting.host, name)
            else:
                unknown.append(name)
        if unknown:
            yield f.NoAddress(tuple(unknown))
        source = (
            install_source(self._post.settings.install_url) if player_mail.greets_newcomers(game) else None
        )
        if source and is_local(source):
            yield f.LocalInstallUrl(source)


def text_to_paste(saved: SavedGame, remind: bool = False) -> list[f.Fact]:
    with saved.locked() as save:
        require_current(save)
        if remind:
            require_awaited(save.game)
        if save.memory.exists:
            with save.going_on(), save.memory.changing() as state:
                state.sending.has[EVERYONE] = len(state.sending.made)
    text = player_mail.for_pasting(save.state.addressed(save.game), Path(saved.path.name), remind)
    is_too_long = text.index(END, text.index(BEGIN)) + len(END) > CHAT_CHARACTERS
    return [f.TextToPaste(text), *save.problems, *([f.CodeTooLong(CHAT_CHARACTERS)] if is_too_long else [])]


def require_awaited(game: Game) -> None:
    if not game.awaited:
        cause = Message("The game is over, so nobody is waited for.")
        raise OrbisError("game-over", cause, remedy=Remedy("Send the result without --remind."))
