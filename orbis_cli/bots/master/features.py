"""What the network is shown of a position. Changing any of it calls for tools/train_master.py."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import (
    Array,
    Whole,
    at_least_zero,
    best_of_others,
    one_hot,
    rivals,
    through,
    total,
)
from orbis_cli.bots.master.box import COST_LEVELS, GOD_KINDS, SYMBOL, THINGS
from orbis_cli.bots.master.tables import Standing, Tables, god_margin, temple_place
from orbis_cli.bots.master.turns import SPREAD, shortfall
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import PLAYER_COUNTS, ROUNDS
from orbis_cli.rules.pyramid import BASE

_MOST_PLAYERS = max(PLAYER_COUNTS)
_FEWEST = GOD_KINDS.index("fewest")
_NEIGHBOURS = total(SPREAD)[:, None, None]
_LARGEST_PILE = 12
_SPREAD = SPREAD.astype(np.float32)


class Features(NamedTuple):
    """All are whole numbers, which lets the training store them in half the space."""

    cells: Array  # by feature, cell, seat and position: what that tile would be to that player
    players: Array  # by feature, seat and position
    shared: Array  # by feature and position


def features_of(tables: Tables, standing: Standing) -> Features:
    seats = (tables.players, tables.size)
    of_players = _turn_order(tables) + _purse(tables) + _pyramid(tables)
    of_players += _temples(tables, standing) + _own_god(tables, standing) + _gods_on_offer(tables)
    of_players += _within_reach(tables)
    return Features(
        stacked(_cells(tables, standing), (len(CELLS), *seats)),
        stacked(of_players, seats),
        stacked(_shared(tables), (tables.size,)),
    )


def stacked(parts: Sequence[Array], shape: tuple[int, ...]) -> Array:
    """A part with one axis more than `shape` is several features."""
    counts = [len(part) if part.ndim > len(shape) else 1 for part in parts]
    features = np.empty((sum(counts), *shape), dtype=np.float32)
    start = 0
    for part, count in zip(parts, counts, strict=True):
        features[start : start + count] = part
        start += count
    return features


def _waits(tables: Tables) -> Array:
    """For each seat, the turns before its next."""
    return ((np.arange(tables.players) - tables.seat) % tables.players)[:, None]


def _turns_to_play(tables: Tables) -> Array:
    turns: Array = (tables.turns_left - _waits(tables) + tables.players - 1) // tables.players
    return turns.astype(Whole)


def _cells(tables: Tables, standing: Standing) -> list[Array]:
    box, tiles, survey = tables.box, tables.box.tiles, tables.survey
    market = tables.market.astype(np.intp)[:, None]
    colour = tiles.colour.take(market, axis=1)
    lying = tables.lying[:, :, None]
    collected = total(lying)
    infinity = tables.infinity[:, None]
    price = tiles.cost.take(market, axis=1) * (1 - infinity)
    held = tables.cubes[:, None] + lying
    trades, lacking, left = shortfall(held, price)
    left -= tiles.any_cost.take(market)

    may_take = (market != tiles.none) & (total(tables.things[:5]) + tables.things[-1] < ROUNDS - 1)
    affordable = may_take & (lacking == 0) & (left >= 0)
    fits_higher = total(colour * survey.fits[:, None]) > 0
    fits = may_take & (fits_higher | (survey.width < BASE))
    buildable = affordable & fits

    offering = tiles.offering.take(market)
    elsewhere = total(tables.lying.swapaxes(0, 1))[:, None, None] - lying + colour * _NEIGHBOURS
    unburnt = total(at_least_zero(tiles.burn.take(market, axis=1) - elsewhere))
    bit = tiles.bit.take(market)
    met = (bit == 0) | (bit & survey.met > 0)
    scores = met & (unburnt == 0) & (left >= offering)
    worth = tiles.worth.take(market)

    symbols = tiles.symbols.take(market)
    with_tile = np.minimum(tables.symbols + symbols, SYMBOL) * SYMBOL
    with_tile += np.maximum(tables.rank, tiles.rank.take(market))
    token_worth = np.append(box.token_worth, Whole(0))
    token_gain = token_worth.take(temple_place(with_tile, standing.temples))
    token_gain -= token_worth.take(standing.temple_place)

    wanted = (box.gods.worth * (1 - 2 * box.gods.kind[_FEWEST])).take(tables.god)
    counts_for_god = tiles.thing_bits.take(market) & box.gods.thing_bits.take(tables.god) > 0
    for_god = counts_for_god * wanted * (abs(standing.god_margin) < 3)
    new_infinity = total(tiles.infinity.take(market, axis=1) * (1 - infinity))
    cubes_after = (left - offering * scores + tiles.gift_size.take(market)).clip(0, 10)

    # A tile that is one cube out of reach comes within it when a neighbour of that colour is taken.
    nearly = fits & (lacking == 1)
    prize = (worth + token_gain) * nearly
    short = price > held
    opens = total(colour * _around(short * prize))
    return [
        may_take,
        affordable,
        fits,
        fits_higher & may_take,
        buildable,
        np.minimum(trades, 4),
        np.minimum(at_least_zero(offering - left), 4),
        np.minimum(unburnt, 4),
        met,
        worth,
        worth * (buildable & scores),
        worth * (buildable & ~met & (bit & survey.nearly_met > 0)),
        np.minimum(collected, _LARGEST_PILE),
        (cubes_after - total(tables.cubes)) * buildable,
        np.minimum(total(price), 6),
        np.minimum(symbols, 3),
        np.minimum(symbols, 3) * buildable,
        token_gain * buildable,
        best_of_others(token_gain * buildable),
        best_of_others(worth * (buildable & scores)),
        new_infinity,
        for_god,
        total(colour * survey.completes[:, None]) * buildable,
        colour,
        _NEIGHBOURS - 2,
        _waits(tables) == 0,
        _turns_to_play(tables),
        np.minimum(lacking, 3),
        prize,
        total(short * _around(colour)) * nearly,
        opens,
        best_of_others(opens),
        token_gain * fits,
        best_of_others(buildable),
        total((lying > 0) & (tables.cubes + tables.infinity == 0)[:, None]),
        total(tiles.burn).take(market),
        np.minimum(lying, 4),
    ]


def _around(array: Array) -> Array:
    """The sum over each cell's neighbours. Cells are the second axis."""
    sums: Array = _SPREAD @ array.reshape(len(array), len(CELLS), -1).astype(np.float32)
    return sums.astype(Whole).reshape(array.shape)


def _turn_order(tables: Tables) -> list[Array]:
    seats = np.arange(tables.players)[:, None]
    turns = _turns_to_play(tables)
    regions = turns - (tables.god == tables.box.gods.none)
    return [
        one_hot(_waits(tables), _MOST_PLAYERS),
        one_hot(tables.players - 1 - seats, _MOST_PLAYERS),
        turns,
        one_hot(regions, 4),
    ]


def _purse(tables: Tables) -> list[Array]:
    cubes, held = tables.cubes, total(tables.cubes)
    covered = cubes + 2 * tables.infinity
    return [
        cubes,
        covered > 0,
        covered > 1,
        tables.infinity,
        total(tables.infinity) * _turns_to_play(tables),
        held,
        at_least_zero(held - 4),
        at_least_zero(held - 7),
        total(cubes // 3),
        total(cubes * tables.infinity),
    ]


def _pyramid(tables: Tables) -> list[Array]:
    survey = tables.survey
    return [survey.shape, survey.fits, survey.fits > 0, survey.completes, tables.things]


def _temples(tables: Tables, standing: Standing) -> list[Array]:
    tiles, symbols = tables.box.tiles, tables.symbols
    tokens = np.append(tables.box.token_worth, Whole(0))
    lead = (symbols - best_of_others(symbols)).clip(-3, 3)
    highest_left = np.maximum(tables.to_come[-1], tiles.rank.take(tables.market).max(axis=0))
    return [
        np.minimum(symbols, 6),
        symbols == 0,
        one_hot(lead + 3, 7),
        tokens.take(standing.temple_place),
        standing.temple_place == 0,
        tables.rank > best_of_others(tables.rank),
        tables.rank > highest_left,
        total(np.array([rival == symbols for rival in rivals(symbols)])),
    ]


def _own_god(tables: Tables, standing: Standing) -> list[Array]:
    gods, tiles, god = tables.box.gods, tables.box.tiles, tables.god
    asked = gods.things.take(god, axis=1)
    in_market = total(tiles.things.take(tables.market, axis=1).swapaxes(0, 1))
    return [
        god == gods.none,
        (god == gods.none) * _turns_to_play(tables),
        gods.kind[3:].take(god, axis=1),
        asked,
        one_hot(standing.god_margin + 3, 7) * gods.worth.take(god),
        total(asked * in_market[:, None]),
        total(asked * tables.to_come[: len(THINGS), None]),
    ]


def _gods_on_offer(tables: Tables) -> list[Array]:
    """For a player who has yet to take one: each kind's best god, by its worth and how safe it would be."""
    gods, choosing = tables.box.gods, tables.god == tables.box.gods.none
    offered = tables.offered[:, None]
    affordable = total(tables.cubes) >= gods.offering.take(offered)
    ranked = gods.worth.take(offered) * (god_margin(tables, offered) + 3 + affordable) * choosing
    best = ranked.max(axis=0)
    kinds = gods.kind.take(tables.offered, axis=1)[:, :, None]
    asked = total(gods.things.take(tables.offered, axis=1).swapaxes(0, 1))[:, None]
    return [
        (kinds * ranked).max(axis=1),
        best,
        total(ranked) - best,
        asked * choosing,
        np.minimum(gods.gift.take(tables.offered).max(axis=0), 10) * choosing,
    ]


def _within_reach(tables: Tables) -> list[Array]:
    """The sums over the unseen tiles for which a player lacks no cube, one at most, and two at most."""
    tiles = tables.box.tiles
    without = (tables.cubes < COST_LEVELS[:, None, None, None]) & (tables.infinity == 0)
    lacking = through(tiles.cost_levels, without.reshape(-1, *without.shape[2:]).astype(np.float32))
    unseen = tables.unseen[:, None]
    return [through(tiles.promise, ((lacking <= most) & unseen).astype(np.float32)) for most in range(3)]


def _shared(tables: Tables) -> list[Array]:
    box = tables.box
    tokens = np.zeros((_MOST_PLAYERS, 1))
    tokens[: tables.players, 0] = box.token_worth
    face_down = tables.market == box.tiles.none
    return [
        one_hot(np.array([tables.turn // tables.players]), ROUNDS),
        np.array([tables.players - 3]),
        tokens,
        tables.to_come[:-1],
        np.minimum(total(tables.lying.swapaxes(0, 1)), _LARGEST_PILE),
        total(box.tiles.symbols.take(tables.market)),
        total(box.tiles.cost.take(tables.market, axis=1).swapaxes(0, 1)),
        total(face_down),
        total(face_down * _NEIGHBOURS[:, 0]),
    ]
