"""Entries that change who plays a seat, or with which key."""

from collections.abc import Collection

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game
from orbis_cli.record.requests import check_request
from orbis_cli.record.save import Consent, GrantEntry, RetiredConsent
from orbis_cli.record.waiting import as_waiting, counted_consents, id_of

STAND_IN_BOT = "strong"


def vacated(game: Game, seats: Collection[int], resigned: bool = False) -> Game:
    """All that happens when people leave: a bot plays on for them, and no undo reaches back past it.

    Requests need no bookkeeping here, since `waiting_in` asks consent only of those who are still there.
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
    waiting = as_waiting(game, request)
    if waiting is None or entry.player != request.player:
        raise OrbisError("illegal-entry", Message("Its request had lapsed."))
    in_order = [name for name in game.names(game.people) if any(name == c.player for c in request.consents)]
    if waiting.missing or [consent.player for consent in counted_consents(game, request)] != in_order:
        raise OrbisError("illegal-entry", Message("It lacks the consent of someone who was still playing."))
    if len(in_order) != len(request.consents):
        raise OrbisError("illegal-entry", Message("It holds a consent that does not count."))
    game = game._replace(requests=tuple(each for each in game.requests if id_of(game, each) != waiting.id))
    if request.key and request.chain:
        game = rekeyed(game, waiting.asker, request.key, request.chain, request.consents)
    else:
        game = vacated(game, waiting.subjects)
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
    """Another seat's links, or another chain's, would draw the earlier turns anew."""
    return game._replace(undo_floor=len(game.turns)) if game.sealed else game
