"""What is kept as a set beside the log: joins, and consents to a new key or a handover."""

from collections.abc import Iterable

from orbis_cli.errors import OrbisError
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import joins_digest
from orbis_cli.record.game import Event, Game, Request
from orbis_cli.record.keys import is_signed
from orbis_cli.record.save import Consent, HandoverEntry, Join, RekeyEntry

STAND_IN_BOT = "strong"


def join_message(game: Game, join: Join) -> str:
    """Later joins are bound to the first, so that the first player cannot join anew after seeing them."""
    first = [(first.key, first.chain) for first in game.joins[:1] if first.player != join.player]
    return digest("join", game.root, first, join.player, join.key, join.chain)


def consent_message(consent: Consent) -> str:
    return digest("consent", consent.request, consent.player, consent.value)


def with_joins(game: Game, joins: Iterable[Join]) -> Game:
    for join in sorted(joins, key=lambda join: game.seat_named(join.player) or 0):
        seat = game.seat_named(join.player)
        if seat is None or seat not in game.awaited or seat not in game.unjoined:
            raise OrbisError("altered", f"the join of {join.player} does not belong in this game")
        repeated = any(join.key == other.key for other in game.seats)
        if repeated or not is_signed(join.key, join_message(game, join), join.signature):
            raise OrbisError("bad-signature", f"the join of {join.player} has a missing or wrong signature")
        game = game.with_seat(seat, game.seats[seat]._replace(key=join.key, chain=join.chain))
        game = game._replace(joins=(*game.joins, join))
    return game._replace(head=joins_digest(game))


def with_request(game: Game, event: Event, subject: int) -> tuple[Game, Event]:
    """A request takes effect at its place in the log once every other person has agreed."""
    needed = [seat for seat in game.people if seat not in (subject, event.author)]
    given = [consent for consent in game.consents if consent.request == event.entry.hash]
    for consent in given:
        seat = game.seat_named(consent.player)
        if seat is None or seat not in needed:
            raise OrbisError("altered", f"the consent of {consent.player} does not belong to it")
        needed.remove(seat)
        if not _is_sound(game, seat, consent):
            raise OrbisError(
                "bad-signature", f"the consent of {consent.player} has a missing or wrong signature"
            )
    others = tuple(request for request in game.requests if request.subject != subject)
    if needed:
        return game._replace(requests=(*others, Request(event, subject, tuple(needed)))), event
    seat_now, entry = game.seats[subject], event.entry
    if isinstance(entry, RekeyEntry):
        grant = digest("grant", [(consent.player, consent.value) for consent in given])
        seat_now = seat_now._replace(key=entry.key, chain=entry.chain, grant=grant)
    elif isinstance(entry, HandoverEntry):
        seat_now = seat_now._replace(bot=STAND_IN_BOT)
    game = closed_to_undo(game.with_seat(subject, seat_now))
    return game._replace(requests=others), event._replace(granted=True)


def closed_to_undo(game: Game) -> Game:
    return game._replace(undo_floor=len(game.turns)) if game.sealed else game


def _is_sound(game: Game, seat: int, consent: Consent) -> bool:
    if not game.sealed:
        return not consent.value and not consent.signature
    return bool(consent.value) and is_signed(
        game.seats[seat].key, consent_message(consent), consent.signature
    )
