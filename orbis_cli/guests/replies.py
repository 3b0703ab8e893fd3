"""Whose a reply is, and whether it may be acted on."""

from orbis_cli.guests.desk import NO_STATE, Desk
from orbis_cli.guests.orders import Orders
from orbis_cli.guests.reading.orders import read_order
from orbis_cli.guests.reading.reply import Reply
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Term
from orbis_cli.text import excerpt


def take_reply(desk: Desk, reply: Reply) -> bool:
    """Whether it had a key of this game and was new. What it calls for is played, and any answer is owed."""
    ledger = desk.ledger
    direct = [ledger.keys[key] for key in reply.keys if key in ledger.keys]
    known = direct or [ledger.keys[key] for key in reply.older_keys if key in ledger.keys]
    if not known or reply.identity in ledger.handled:
        return False
    seat = desk.game.seat_named(known[0].guest)
    if reply.kind == "bounce" and seat is not None:
        desk.warnings.append(_bounced(desk, seat))
    elif reply.kind == "person" and seat in desk.guests and seat is not None:
        if (reply.sender or "").casefold() == desk.addresses.get(seat, "\0").casefold():
            current = [key for key in direct if (key.guest, key.head) == (known[0].guest, desk.game.head)]
            Orders(desk, seat, reply, current[-1] if current else None).carry_out(read_order(reply.lines))
        else:
            _from_another_address(desk, seat, reply)
    elif reply.kind == "person":
        desk.warnings.append(
            Message("{name} has replied, but is no longer hosted here.", name=known[0].guest)
        )
    ledger.handled.append(reply.identity)
    ledger.acting = None
    desk.write()
    return True


def _from_another_address(desk: Desk, seat: int, reply: Reply) -> None:
    """The answer goes to the address on record, and the sender gets none."""
    name, sender = desk.name(seat), excerpt(reply.sender or "?", 100)
    told = Message(
        "A reply to your mail came from {sender}, and not from this address, so nothing was played. If it "
        "was yours, send it again from this address. If not, tell your host.",
        sender=sender,
    )
    desk.owe(seat, [told], with_board=seat in desk.game.awaited, head=NO_STATE)
    command = Command("address", desk.session.path, name, Term("placeholder", "ADDRESS"))
    desk.warnings.append(
        Sentences(
            Message("A reply for {name} came from {sender}, and was not played.", name=name, sender=sender),
            Remedy("If {name} has a new address: {command}", name=name, command=command),
        )
    )


def _bounced(desk: Desk, seat: int) -> Lines:
    name, path = desk.name(seat), desk.session.path
    return Lines(
        Message(
            "A mail to {name} ({address}) came back undelivered.", name=name, address=desk.addresses.get(seat)
        ),
        Remedy(
            "Correct the address, and send it again:\n  {correct}\n  {send}",
            correct=Command("address", path, name, Term("placeholder", "ADDRESS")),
            send=Command("send", path),
        ),
    )
