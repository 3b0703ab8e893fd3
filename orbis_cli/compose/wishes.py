"""A move that is chosen in any order. What no longer fits is passed over, and counts again when it does."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from orbis_cli.compose.complete import legal_completion
from orbis_cli.compose.preference import trades_for
from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import ordered
from orbis_cli.rules.move import Move, in_order
from orbis_cli.rules.payment import after_trades
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import terms_of

_GIVEN_UP_FIRST = ("discard", "gain", "pay", "burn", "skip", "trades")


def nearest_legal(position: Position, wish: Move) -> tuple[Move, Move] | None:
    """As much of the wish as can be played, and its full move. Its cubes may be in the order picked."""
    wish = wish._replace(
        pay=ordered(wish.pay),
        gain=ordered(wish.gain),
        discard=ordered(wish.discard),
        burn=in_order(list(wish.burn)),
    )
    wished = [clause for clause in _GIVEN_UP_FIRST if getattr(wish, clause)]
    subsets = (each for count in range(len(wished) + 1) for each in combinations(wished, count))
    # Giving up a later clause is worse than giving up all the earlier ones.
    for dropped in sorted(subsets, key=lambda each: sum(2 ** wished.index(clause) for clause in each)):
        kept = wish._replace(**{clause: Move._field_defaults[clause] for clause in dropped})
        for chosen in _with_needed_trades(position, kept):
            if full := legal_completion(position, chosen):
                return chosen, full
    return None


def _with_needed_trades(position: Position, move: Move) -> Iterator[Move]:
    """So that a chain can be chosen one trade at a time, with a legal move after each."""
    yield move
    with suppress(OrbisError):
        terms = terms_of(position, move)
        for early in range(len(move.trades), -1, -1) if move.trades else ():
            with suppress(OrbisError):
                held = after_trades(terms.held, move.trades[:early])
                if needed := trades_for(held, terms.price, terms.mover.infinity):
                    yield move._replace(trades=(*move.trades[:early], *needed, *move.trades[early:]))
