"""Entering the requests that everyone has agreed to."""

from orbis_cli.record.game import Game, PendingRequest, counted_consents
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.save import GrantEntry
from orbis_cli.saves.bot_turns import with_bot_answers


def with_grant_of(game: Game, request: PendingRequest, now: str, keys: Keys | None) -> Game:
    record = request.record.model_copy(update={"consents": counted_consents(game, request.record)})
    return append(game, GrantEntry(kind="grant", player=record.player, time=now, request=record), keys)


def with_agreed_requests_granted(game: Game, held: HeldSeats) -> Game:
    """Where consents crossed, or the one who had yet to agree has left, nobody was the last to agree.

    Several machines may then do this at once. They make the same entries, since those take their time from
    the log, and a signature is no part of a hash.
    """
    for _ in game.requests:
        for request in game.waiting:
            keys = None if request.missing else keys_to_grant(game, request, held)
            if not request.missing and (keys or not game.sealed):
                game = with_bot_answers(with_grant_of(game, request, game.last_time, keys), game.last_time)
                break
    return game


def keys_to_grant(game: Game, request: PendingRequest, held: HeldSeats) -> Keys | None:
    """Those of anyone who asked or agreed."""
    others = (held.keys_of(game, seat) for seat in game.people if seat not in request.subjects)
    return next(filter(None, (held.keys_of(game, request.asker, request.new_key), *others)), None)
