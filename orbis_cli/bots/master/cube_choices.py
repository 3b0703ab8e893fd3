"""Other ways to settle a move's cubes: what to trade, pay, gain, burn and discard."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice, product

from orbis_cli.compose.fill import fill_and_play
from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import COLOURS, TRADE_RATE, Cubes, holds, ordered, without
from orbis_cli.rules.market import CELLS, spread_and_collect
from orbis_cli.rules.move import Burn, Move, in_order
from orbis_cli.rules.payment import after_trades, exchange
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_tile, terms_of

_MOST_OF_A_KIND = 130  # five cubes of any colours can be chosen in 126 ways
_WORTH_CHOOSING = 10  # of a larger gift, most is discarded


def other_ways(position: Position, full: Move) -> Iterator[tuple[Move, Position]]:
    """Each differs from `full` in one clause, and in what must follow from that."""
    for kind in (_trades, _payments, _gains, _burns, _discards):
        for move in islice(kind(position, full), _MOST_OF_A_KIND):
            try:
                yield fill_and_play(position, move)
            except OrbisError:
                continue


def _trades(position: Position, full: Move) -> Iterator[Move]:
    held = terms_of(position, full).held
    plentiful = [colour for colour in COLOURS if held.count(colour) >= TRADE_RATE]
    if full.trades:
        for given in product(plentiful, repeat=len(full.trades)):
            trades = tuple(zip(given, [got for _, got in full.trades], strict=True))
            yield full._replace(trades=trades, pay="", gain="", discard="")
    if len(full.discard) >= TRADE_RATE - 1:
        # Cubes that would be discarded anyway pay for a trade.
        for source, got in product(plentiful, COLOURS):
            yield full._replace(trades=(*full.trades, (source, got)), discard="")


def _payments(position: Position, full: Move) -> Iterator[Move]:
    if full.pay:
        terms = terms_of(position, full)
        spare = without(after_trades(terms.held, full.trades), terms.price)
        for pay in _handfuls(spare, len(full.pay)):
            yield full._replace(pay=pay, gain="", discard="")


def _gains(position: Position, full: Move) -> Iterator[Move]:
    if 0 < len(full.gain) <= _WORTH_CHOOSING:
        for gain in combinations_with_replacement(COLOURS, len(full.gain)):
            yield full._replace(gain="".join(gain), discard="")


def _discards(position: Position, full: Move) -> Iterator[Move]:
    if full.discard:
        for discard in _handfuls(exchange(terms_of(position, full), full), len(full.discard)):
            yield full._replace(discard=discard)


def _burns(position: Position, full: Move) -> Iterator[Move]:
    if not full.burn or full.cell is None:
        return
    tile = chosen_tile(position, full.cell)
    lying = spread_and_collect(position.cubes, full.cell, tile.colour)

    def sources(colour: str) -> Iterator[tuple[Burn, ...]]:
        cubes = [(colour, cell) for cell in CELLS for _ in range(lying[cell].count(colour))]
        some = islice(combinations(cubes, tile.cubes.count(colour)), _MOST_OF_A_KIND)
        return iter(dict.fromkeys(some))

    for burns in product(*map(sources, COLOURS)):
        yield full._replace(burn=in_order([burn for of_colour in burns for burn in of_colour]))


def _handfuls(cubes: Cubes, count: int) -> Iterator[Cubes]:
    """Each different way to pick so many of the cubes."""
    if count > len(cubes) - count:
        yield from (without(cubes, kept) for kept in _handfuls(cubes, len(cubes) - count))
        return
    for handful in combinations_with_replacement(dict.fromkeys(ordered(cubes)), count):
        if holds(cubes, "".join(handful)):
            yield "".join(handful)
