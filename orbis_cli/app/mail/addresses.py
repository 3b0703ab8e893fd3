"""The players' mail addresses: those in the save, and those set on this machine."""

from orbis_cli.app.actions.actor import seat_called
from orbis_cli.app.session import Session
from orbis_cli.messages import Command, Message, Remedy, Sentences, Words
from orbis_cli.record.hosting import hosting_of
from orbis_cli.record.save import checked_address
from orbis_cli.store.table import Table


def addresses_at(table: Table) -> dict[int, str]:
    """By seat, for those who have one."""
    found = (table.memory.notes.addresses.get(seat.name) or seat.email for seat in table.game.seats)
    return {seat: address for seat, address in enumerate(found) if address}


def readers_at(table: Table) -> dict[int, str]:
    """Where each seat's turn mail goes. A guest's goes to their host, and that of one hosted here nowhere."""
    game, known = table.game, addresses_at(table)
    readers = dict(known)
    for seat in range(len(game.seats)):
        if hosting := hosting_of(game, seat):
            readers.pop(seat, None)
            hosts_seat = game.seat_named(hosting.host or "")
            address = hosting.address or (None if hosts_seat is None else known.get(hosts_seat))
            if address and not table.held.hosts(game, seat):
                readers[seat] = address
    return readers


def unreachable_hosts(table: Table) -> list[Words]:
    game, readers = table.game, readers_at(table)
    return [
        Sentences(
            Message(
                "There is no address for {host}, who hosts {name}.", host=hosting.host, name=hosting.player
            ),
            Remedy(
                "Add it to the mail yourself, or have them set one and run: {command}",
                command=Command("host", table.path, hosting.player),
            ),
        )
        for seat in game.people
        if (hosting := hosting_of(game, seat)) and seat not in readers and not table.held.hosts(game, seat)
    ]


def addresses(session: Session, name: str | None = None, address: str | None = None) -> dict[str, str | None]:
    """Everyone's address, after setting that of `name`. A name with no address asks for that one alone."""
    with session.opened() as table:
        game, seats = table.game, table.game.people
        if name is not None and address is None:
            seats = [seat_called(game, name)]
        elif name is not None and address is not None:
            change = {game.seats[seat_called(game, name)].name: checked_address(address)}
            table.memory.update(addresses=table.memory.notes.addresses | change)
        known = addresses_at(table)
    return {game.seats[seat].name: known.get(seat) for seat in seats}
