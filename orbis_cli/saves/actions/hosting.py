"""Becoming the host of seats whose players have only mail."""

import secrets
from collections.abc import Callable, Sequence

from orbis_cli import facts as f
from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Flags, Message, Remedy, Term
from orbis_cli.messages.sentences import Names
from orbis_cli.record.beside import hosting_of, with_addresses, with_hosting
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import Hosting
from orbis_cli.record.seat_names import seat_called
from orbis_cli.saves.actions.action import Change, Claim, require_running
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.actions.joining import joined_with_new_keys, new_keys
from orbis_cli.saves.actions.seats import require_new_key_possible, with_new_request
from orbis_cli.saves.players import checked_text
from orbis_cli.text import same_name

REFEREE = "the referee"


def host(
    game: Game,
    actor: Actor,
    guests: Sequence[str],
    host_name: str | None = None,
    address: str | None = None,
    force: bool = False,
    known_address: Callable[[int], str | None] = lambda _seat: None,
) -> Change:
    """`address` is the host's, where the others send their turns. They know `known_address`."""
    seats = sorted({seat_called(game, name) for name in guests})
    require_running(game)
    host_name = _host_name(game, actor, seats, host_name)
    claims, facts = [], list[f.Fact]()
    for seat in seats:
        _require_free(game, actor, seat, force)
        hosting = hosting_of(game, seat) if actor.held.hosts(game, seat) else None
        known = known_address(seat) if hosting else None
        is_unchanged = hosting and hosting.host == host_name and address in (None, known)
        if is_unchanged or _has_asked_to_host(game, actor, seat):
            continue
        game, keys, asked = _with_key_for(game, actor, seat)
        game, claim = _with_new_hosting(game, seat, host_name, address or known, keys)
        claims.append(claim._replace(secrets=()) if actor.held.keys_of(game, seat) else claim)
        facts += asked
    held = actor.held._replace(
        guests={**actor.held.guests, **{each.name: each.mark or "" for each in claims}}
    )
    if hosted := [seat for seat in seats if held.hosts(game, seat)]:
        facts.insert(0, f.GuestsTaken(tuple(game.names(hosted))))
    return Change(game, [*facts, *(f.SecretMade(claim.name) for claim in claims if claim.secrets)], claims)


def _with_new_hosting(
    game: Game, seat: int, host: str, address: str | None, keys: Keys | None
) -> tuple[Game, Claim]:
    """Another address takes another mark, since the first that a machine learnt for a mark stands."""
    name, mark = game.seats[seat].name, secrets.token_hex(8)
    game = with_hosting(game, Hosting(player=name, host=host, mark=mark), keys)
    return with_addresses(game, {}, {mark: address} if address else {}), Claim(
        name, (keys.secret,) if keys else (), mark
    )


def _host_name(game: Game, actor: Actor, guests: list[int], typed: str | None) -> str:
    """A machine that plays a seat hosts under that name and no other."""
    own = game.names(seat for seat in actor.held.seats_in(game) if seat not in guests)
    if typed is None:
        return next(filter(None, [*own, *(each.host for each in actor.held.hostings_in(game))]), REFEREE)
    typed = checked_text(typed, Term("what was typed", "The host's name"), limits.NAME_LENGTH)
    if name := next((name for name in own or [typed] if same_name(name, typed)), None):
        return name
    cause = Message("This machine plays {names}.", names=Names(own))
    remedy = Remedy("It hosts under that name, so drop {flag}.", flag=Flags("--as"))
    raise OrbisError("not-your-seat", cause, remedy=remedy)


def _require_free(game: Game, actor: Actor, seat: int, force: bool) -> None:
    name, hosting = game.seats[seat].name, hosting_of(game, seat)
    if seat not in game.people:
        cause = Message("A bot plays the seat of {name}.", name=name)
        raise OrbisError("seat-taken", cause, remedy=actor.way_back(game, seat))
    if hosting and not actor.held.hosts(game, seat) and not force:
        cause = Message("{name} is hosted by {host}, and a seat has one host.", name=name, host=hosting.host)
        remedy = Remedy("Ask them to give it up. If they are gone, add: {flag}", flag=Flags("--force"))
        raise OrbisError("seat-taken", cause, remedy=remedy)


def _with_key_for(game: Game, actor: Actor, seat: int) -> tuple[Game, Keys | None, list[f.Fact]]:
    """A sealed seat whose secret is elsewhere is hosted only through a new key, to which the others agree."""
    if (keys := actor.held.keys_of(game, seat)) or not game.draws.needs_keys:
        return game, keys, []
    if not game.seats[seat].key:
        return *joined_with_new_keys(game, seat), []
    require_new_key_possible(game, actor, seat)
    keys = new_keys(game)
    game, request = with_new_request(game, seat, (), actor, keys)
    own = [each for each in request.missing if each in actor.held.seats_in(game)]
    others = [each for each in request.missing if each not in own]
    asked = f.HostingAsked(
        game.seats[seat].name, request.code, tuple(game.names(own)), tuple(game.names(others))
    )
    return game, keys, [asked]


def _has_asked_to_host(game: Game, actor: Actor, seat: int) -> bool:
    return game.seats[seat].name in actor.held.guests and actor.held.has_asked_for_key(game, seat)
