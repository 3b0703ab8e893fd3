"""Hostings and sayings, and all the sets beside the log together.

Two copies of such a set are merged, so that a record which crosses a move makes no fork.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.game import Game, id_of
from orbis_cli.record.keys import Keys
from orbis_cli.record.requests import with_requests
from orbis_cli.record.save import Hosting, SaveFile, Saying, is_date
from orbis_cli.record.signed import (
    has_present_key,
    has_right_signature,
    known_signers,
    signer_of,
    with_signature,
)


def with_sets_of(game: Game, *others: Game) -> Game:
    """The game with the requests, hostings and sayings of other copies of the same history as well."""
    for other in others:
        game = with_hostings(with_requests(game, other.requests), other.hostings)
        game = with_sayings(game, other.sayings)
    return game


def with_stored_sets(game: Game, save: SaveFile) -> Game:
    game = with_hostings(with_requests(game, save.requests), save.hostings, as_stored=True)
    return with_sayings(game, save.sayings)._replace(
        addresses=save.addresses, host_addresses=save.host_addresses
    )


def sets_as_data(game: Game) -> dict[str, list[dict[str, object]]]:
    sets = {"requests": game.requests, "hostings": game.hostings, "sayings": game.sayings}
    return {name: [record.as_data() for record in records] for name, records in sets.items() if records}


def addresses_as_data(game: Game) -> dict[str, dict[str, str]]:
    found = {"addresses": game.addresses, "host_addresses": game.host_addresses}
    return {name: dict(sorted(addresses.items())) for name, addresses in found.items() if addresses}


def with_addresses(game: Game, players: Mapping[str, str], hosts: Mapping[str, str]) -> Game:
    """These win over its own. Nothing signs an address, so the first that a machine learnt must stand."""
    names, marks = {seat.name for seat in game.seats}, {hosting.mark for hosting in game.hostings}
    return game._replace(
        addresses={name: each for name, each in {**game.addresses, **players}.items() if name in names},
        host_addresses={
            mark: each for mark, each in {**game.host_addresses, **hosts}.items() if mark in marks
        },
    )


def hosting_of(game: Game, seat: int, key: str | None = None) -> Hosting | None:
    """In a sealed game it must be signed with the seat's present key, or with `key` if that is given."""
    own = (game.seats[seat].name, key or game.seats[seat].key or None)
    return next((each for each in game.hostings if (each.player, each.key) == own and each.host), None)


def free_seats(game: Game) -> list[int]:
    """Those that a newcomer may take: not hosted and, in a sealed game, not joined yet."""
    seats = game.unjoined if game.draws.needs_keys else game.people
    return [seat for seat in seats if not hosting_of(game, seat)]


def with_hosting(game: Game, hosting: Hosting, keys: Keys | None) -> Game:
    """`hosting` is numbered and signed here, and takes the place of the seat's last."""
    number = max((each.number for each in game.hostings if each.player == hosting.player), default=0) + 1
    hosting = hosting.model_copy(update={"number": min(number, limits.REQUEST_NUMBER)})
    return with_hostings(game, [with_signature(game, hosting, keys)])


def with_hostings(game: Game, more: Iterable[Hosting], as_stored: bool = False) -> Game:
    """The latest for each seat and key. Unless `as_stored`, keys that the game does not know are dropped."""
    more = list(more)
    if not more:
        return game
    for hosting in more:
        _check_hosting(game, hosting)
    ranked = sorted([*game.hostings, *more], key=lambda each: (each.number, id_of(game, each)))
    latest = {signer_of(each): each for each in ranked}
    known = known_signers(game) | set(map(signer_of, game.requests))
    return game._replace(
        hostings=tuple(latest[pair] for pair in sorted(latest) if as_stored or pair in known)
    )


def _check_hosting(game: Game, hosting: Hosting) -> None:
    if game.seat_named(hosting.player) is None or not has_right_signature(
        game, hosting, id_of(game, hosting)
    ):
        fault = Message(
            "What it says of the host of {name} has a missing or wrong signature.", name=hosting.player
        )
        raise OrbisError("bad-signature", fault)


def with_sayings(game: Game, more: Iterable[Saying]) -> Game:
    """Any order of adding them gives the same set. One with a key that the seat never had is dropped."""
    held = set(game.sayings)
    more = [saying for saying in more if saying not in held]
    if not more:
        return game
    for saying in more:
        _check_saying(game, saying)
    known = known_signers(game)
    found = {
        (saying.time, saying.number, id_of(game, saying)): saying
        for saying in (*more, *game.sayings)
        if signer_of(saying) in known
    }
    kept, said = [], Counter[str]()
    for order, saying in sorted(
        found.items(), key=lambda pair: (not has_present_key(game, pair[1]), pair[0])
    ):
        said[saying.player] += 1
        if said[saying.player] <= limits.SAYINGS_A_SEAT:
            kept.append(order)
    return game._replace(sayings=tuple(found[order] for order in sorted(kept)))


def _check_saying(game: Game, saying: Saying) -> None:
    if game.seat_named(saying.player) is None or not all(
        map(is_date, filter(None, (saying.time, saying.away)))
    ):
        raise OrbisError(
            "altered", Message("A message from {name} does not belong in this game.", name=saying.player)
        )
    if not has_right_signature(game, saying, id_of(game, saying)):
        fault = Message("A message from {name} has a missing or wrong signature.", name=saying.player)
        raise OrbisError("bad-signature", fault)
