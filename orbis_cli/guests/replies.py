"""Finding a game's replies, and telling whose each is and whether it may be acted on."""

from collections.abc import Iterable

from orbis_cli import facts as f
from orbis_cli.guests.hosted_game import NO_STATE, HostedGame
from orbis_cli.guests.orders import Orders, finish_interrupted
from orbis_cli.guests.reading.reply import Reply, read_reply
from orbis_cli.jsonfile.model import Model
from orbis_cli.mail.addresses import mailbox_of
from orbis_cli.mail.mailbox import Mailbox
from orbis_cli.messages.sentences import Message
from orbis_cli.record.phase import BotsDue, playable
from orbis_cli.saves.actions.turns import let_bot_play
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.mailbox import KeptMail
from orbis_cli.store.state import Ledger, ReplyToken
from orbis_cli.text import excerpt


class Keyed(Model):
    identity: str
    keys: list[str]


class ReplyIndex(Model):
    mails: dict[str, Keyed | None] = {}  # by digest, so that old mail is not parsed again


class MailboxReplies:
    def __init__(self, mailbox: Mailbox) -> None:
        self._mailbox = mailbox
        known = mailbox.folder.read("replies", ReplyIndex).mails
        index = {
            mail.digest: known[mail.digest] if mail.digest in known else self._keyed(mail)
            for mail in mailbox.mails
        }
        if index != known:
            mailbox.folder.write("replies", ReplyIndex(mails=index))
        self._by_game: dict[str, list[tuple[KeptMail, Keyed]]] = {}
        for mail in mailbox.mails:
            if found := index[mail.digest]:
                for game in {key[:8] for key in found.keys}:
                    self._by_game.setdefault(game, []).append((mail, found))

    def new_for(self, game_id: str, ledger: Ledger) -> list[Reply]:
        """The oldest first."""
        mails = [
            mail
            for mail, found in self._by_game.get(game_id[:8], [])
            if found.identity not in ledger.handled and any(key in ledger.keys for key in found.keys)
        ]
        return list(filter(None, (read_reply(self._mailbox.content(mail)) for mail in mails)))

    def _keyed(self, mail: KeptMail) -> Keyed | None:
        reply = read_reply(self._mailbox.content(mail))
        return Keyed(identity=reply.identity, keys=[*reply.keys, *reply.older_keys]) if reply else None


def take_replies(saved: SavedGame, replies: Iterable[Reply], facts: list[f.Fact]) -> None:
    """A reply that could not be dealt with stays unhandled, and is taken up in the next exchange."""
    with saved.machine.memory(saved.load().id).sending():
        hosted = HostedGame(saved, facts)
        finish_interrupted(hosted)
        for reply in replies:
            _take_reply(hosted, reply)
        _let_bots_finish(hosted)


def _take_reply(hosted: HostedGame, reply: Reply) -> None:
    ledger = hosted.ledger
    direct = [ledger.keys[key] for key in reply.keys if key in ledger.keys]
    known = direct or [ledger.keys[key] for key in reply.older_keys if key in ledger.keys]
    if not known or reply.identity in ledger.handled:
        return
    name = known[0].guest
    seat = hosted.game.seat_named(name)
    if reply.kind == "bounce" and seat is not None:
        hosted.facts.append(f.Bounced(name, hosted.address(seat)))
    elif reply.kind in ("person", "bulk") and seat is not None:
        _answer(hosted, seat, reply, [key for key in direct if key.guest == name])
    ledger.handled.append(reply.identity)
    ledger.acting = None
    hosted.write()


def _answer(hosted: HostedGame, seat: int, reply: Reply, keys: list[ReplyToken]) -> None:
    orders = Orders(hosted, seat, reply, keys)
    if reply.kind == "bulk" and not orders.is_a_persons:
        return
    if seat not in hosted.guests:
        hosted.facts.append(f.FormerGuestReplied(hosted.name(seat)))
        if hosted.address(seat):
            told = Message(
                "Your seat is no longer hosted here, so nothing was played. Ask your table who hosts it."
            )
            hosted.answer(seat, [told], may_loop=True, head=NO_STATE)
    elif reply.sender and mailbox_of(reply.sender) == mailbox_of(hosted.address(seat) or ""):
        orders.carry_out()
    else:
        sender = excerpt(reply.sender or "?", 100)
        orders.offer_at_known_address(sender)
        hosted.facts.append(f.WrongSender(hosted.name(seat), sender))


def _let_bots_finish(hosted: HostedGame) -> None:
    """Bots that sit last in a sealed game need a person's links, and a guest has no way to lend them."""
    due = playable(hosted.game.phase)
    if isinstance(due, BotsDue) and due.awaited and due.awaited[0] in hosted.guests:
        guards = Guards(hosted.name(due.awaited[0]), guest_at=hosted.game.head)
        hosted.saved.change(let_bot_play, guards, passes_on=True)
        hosted.facts.append(f.Outcome("further"))
