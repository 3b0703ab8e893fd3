"""Joins: the keys of a sealed game, kept as a set beside the log."""

from collections.abc import Iterable

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import joins_digest
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.save import Join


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
