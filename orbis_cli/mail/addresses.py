"""The players' mail addresses: those in the save, and those set on this machine, with their languages."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.mail.write import Person
from orbis_cli.messages.language import ENGLISH
from orbis_cli.messages.sentences import Command, Message, Remedy, Term
from orbis_cli.notation.values import read_language
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.record.save import checked_address
from orbis_cli.record.seat_names import seat_called
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.settings import Settings
from orbis_cli.store.state import LocalState

_OTHER_NAMES = {"googlemail.com": "gmail.com", "me.com": "icloud.com", "mac.com": "icloud.com"}


class AddressBook(NamedTuple):
    addresses: dict[str, str | None]
    languages: dict[str, str]

    @property
    def is_all_english(self) -> bool:
        return set(self.languages.values()) <= {ENGLISH}


def readers_of(game: Game, state: LocalState) -> dict[int, Person]:
    """Who reads each seat's turn mail. A guest's goes to their host, and that of one hosted here nowhere."""
    readers = {}
    unhosted = set(state.guests_without_orbis(game)) - {hosting.player for hosting in game.hostings}
    for seat, player in enumerate(game.seats):
        name, address = player.name, state.address_of(game, seat)
        if (hosting := hosting_of(game, seat)) and hosting.host:
            hosts_seat = game.seat_named(hosting.host)
            name = hosting.host
            address = state.address_of_host(game, hosting) or (
                None if hosts_seat is None else state.address_of(game, hosts_seat)
            )
        if address and not state.held.hosts(game, seat) and player.name not in unhosted:
            readers[seat] = Person(name, address)
    return readers


def has_readers(game: Game, state: LocalState) -> bool:
    """Whether anyone but this machine's own players and guests gets the game by mail."""
    return not set(readers_of(game, state)) <= set(state.held.all_seats_in(game))


def own_address(
    game: Game, state: LocalState, settings: Settings, other_than: Collection[int] = ()
) -> str | None:
    seats = (seat for seat in state.held.seats_in(game) if seat not in other_than)
    return next(filter(None, [settings.address, *(state.address_of(game, seat) for seat in seats)]), None)


def addresses(
    saved: SavedGame, name: str | None = None, address: str | None = None, language: str | None = None
) -> AddressBook:
    """Everyone's, after setting those of `name`. A name with nothing to set asks for that player's alone."""
    code = None if language is None else read_language(language)
    if code and name is None:
        command = Command("address", saved.path, Term("placeholder", "NAME"), "--language", code)
        cause = Message("A language is set for one player's mail.")
        raise OrbisError("usage", cause, remedy=Remedy("Name the player: {command}", command=command))
    with saved.locked() as save:
        game, seats = save.game, save.game.people
        if name is not None and address is None and code is None:
            seats = [seat_called(game, name)]
        elif name is not None:
            player = game.seats[seat_called(game, name)].name
            changed = {} if address is None else {player: checked_address(address)}
            with save.memory.changing() as state:
                state.addresses |= changed
                state.languages |= {player: code} if code else {}
                if state.ledger:
                    state.ledger.told_up_to = ""
        return AddressBook(
            {game.seats[seat].name: save.state.address_of(game, seat) for seat in seats},
            {name: save.state.language_of(game, name) for name in game.names(seats)},
        )


def mailbox_of(address: str) -> str:
    """The same for two ways of writing one mailbox: with a +tag, or with Gmail's dots."""
    user, _, domain = address.casefold().rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    domain, user = _OTHER_NAMES.get(domain, domain), user.partition("+")[0]
    return f"{user.replace('.', '') if domain == 'gmail.com' else user}@{domain}"
