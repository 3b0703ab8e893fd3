"""The players' mail addresses: those in the save, and those set on this machine, with their languages."""

from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import ENGLISH, Command, Message, Remedy, Sentences, Term, Words
from orbis_cli.notation.values import read_language
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.save import checked_address
from orbis_cli.saves.actions.actor import seat_called
from orbis_cli.saves.session import Session
from orbis_cli.store.table import Table


class AddressBook(NamedTuple):
    addresses: dict[str, str | None]
    languages: dict[str, str]

    @property
    def is_all_english(self) -> bool:
        return set(self.languages.values()) <= {ENGLISH}


def languages_at(table: Table) -> list[str]:
    """By seat, the language of the player's mail."""
    chosen = table.memory.notes.languages
    return [chosen.get(seat.name, table.game.language) for seat in table.game.seats]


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


def addresses(
    session: Session, name: str | None = None, address: str | None = None, language: str | None = None
) -> AddressBook:
    """Everyone's, after setting those of `name`. A name with nothing to set asks for that player's alone."""
    code = None if language is None else read_language(language)
    if code and name is None:
        command = Command("address", session.path, Term("placeholder", "NAME"), "--language", code)
        cause = Message("A language is set for one player's mail.")
        raise OrbisError("usage", cause, remedy=Remedy("Name the player: {command}", command=command))
    with session.opened() as table:
        game, seats, memory = table.game, table.game.people, table.memory
        if name is not None:
            seat = seat_called(game, name)
            player = game.seats[seat].name
            if address is not None:
                memory.update(addresses=memory.notes.addresses | {player: checked_address(address)})
            if code:
                memory.update(languages=memory.notes.languages | {player: code})
            if address is None and code is None:
                seats = [seat]
        known, languages = addresses_at(table), languages_at(table)
    return AddressBook(
        {game.seats[seat].name: known.get(seat) for seat in seats},
        {game.seats[seat].name: languages[seat] for seat in seats},
    )
