"""Who plays a seat, and with which key: the joins of a sealed game, and the entries that change a seat."""

from collections.abc import Collection, Iterable

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import joins_digest
from orbis_cli.record.game import Event, Game, as_waiting, counted_consents, id_of
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.requests import check_request
from orbis_cli.record.save import Consent, GrantEntry, Join, RetiredConsent

STAND_IN_BOT = "strong"


def vacated(game: Game, seats: Collection[int], resigned: bool = False) -> Game:
    """All that happens when people leave: a bot plays on for them, and no undo reaches back past it.

    Requests need no change here, since they ask consent only of those who are still playing.
    """
    for seat in seats:
        game = game.with_seat(seat, game.seats[seat]._replace(bot=STAND_IN_BOT, resigned=resigned))
    return _closed_to_undo(game)


def rekeyed(
    game: Game, seat: int, key: str, chain: str, consents: Collection[Consent | RetiredConsent]
) -> Game:
    grant = digest("grant", [(consent.player, consent.value) for consent in consents])
    return _closed_to_undo(game.with_seat(seat, game.seats[seat]._replace(key=key, chain=chain, grant=grant)))


def with_resignation(game: Game, event: Event) -> tuple[Game, Event]:
    require_running(game)
    return vacated(game, [event.author], resigned=True), event


def with_grant(game: Game, event: Event, entry: GrantEntry) -> tuple[Game, Event]:
    require_running(game)
    request = entry.request
    check_request(game, request)
    pending = as_waiting(game, request)
    if pending is None or entry.player != request.player:
        raise OrbisError("illegal-entry", Message("Its request had lapsed."))
    in_order = [name for name in game.names(game.people) if any(name == c.player for c in request.consents)]
    if pending.missing or [consent.player for consent in counted_consents(game, request)] != in_order:
        raise OrbisError("illegal-entry", Message("It lacks the consent of someone who was still playing."))
    if len(in_order) != len(request.consents):
        raise OrbisError("illegal-entry", Message("It holds a consent that does not count."))
    game = game._replace(requests=tuple(each for each in game.requests if id_of(game, each) != pending.id))
    if request.key and request.chain:
        game = rekeyed(game, pending.asker, request.key, request.chain, request.consents)
    else:
        game = vacated(game, pending.subjects)
    return game, event._replace(granted=True)


def with_return(game: Game, event: Event) -> tuple[Game, Event]:
    require_running(game)
    seat = game.seats[event.author]
    if event.author not in game.handed_over:
        raise OrbisError("illegal-entry", Message("The seat of {name} was not handed over.", name=seat.name))
    return _closed_to_undo(game.with_seat(event.author, seat._replace(bot=None))), event


def with_cancellation(game: Game, event: Event) -> tuple[Game, Event]:
    require_running(game)
    if not game.unjoined:
        raise OrbisError("illegal-entry", Message("Only a game that waits for a join can be called off."))
    return game, event


def require_running(game: Game) -> None:
    if game.over:
        raise OrbisError("illegal-entry", Message("The game was over."))


def _closed_to_undo(game: Game) -> Game:
    """In a sealed game, a turn played again by another seat or with another key would draw other tiles."""
    return game._replace(undo_floor=len(game.turns)) if game.draws.face_down else game


def join_message(game: Game, join: Join) -> str:
    """Later joins are bound to the first, so that the first player cannot join anew after seeing them."""
    first = [(first.key, first.chain) for first in game.joins[:1] if first.player != join.player]
    return digest("join", game.root, first, join.player, join.key, join.chain)


def signed_join(game: Game, name: str, keys: Keys) -> Join:
    join = Join(player=name, key=keys.public, chain=keys.link(0))
    return join.model_copy(update={"signature": keys.sign(join_message(game, join))})


def with_joins(game: Game, joins: Iterable[Join]) -> Game:
    for join in sorted(joins, key=lambda join: game.seat_named(join.player) or 0):
        seat = game.seat_named(join.player)
        if seat is None or seat not in game.awaited or seat not in game.unjoined:
            fault = Message("The join of {name} does not belong in this game.", name=join.player)
            raise OrbisError("altered", fault)
        repeated = any(join.key == other.key for other in game.seats)
        if repeated or not is_signed(join.key, join_message(game, join), join.signature):
            fault = Message("The join of {name} has a missing or wrong signature.", name=join.player)
            raise OrbisError("bad-signature", fault)
        game = game.with_seat(seat, game.seats[seat]._replace(key=join.key, chain=join.chain))
        game = game._replace(joins=(*game.joins, join))
    return game._replace(head=joins_digest(game))
