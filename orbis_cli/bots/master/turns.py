"""The choices in many positions, and the positions that they lead to. Cubes are picked as in a short move."""

from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, Whole, at_least_zero, one_hot, total
from orbis_cli.bots.master.box import EMPTY, WASTE
from orbis_cli.bots.master.pyramids import SLOTS, slots_that_take, survey
from orbis_cli.bots.master.tables import Tables
from orbis_cli.rules.cubes import CUBE_LIMIT, TRADE_RATE
from orbis_cli.rules.market import ADJACENT, CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.pyramid import BASE, LEFT, RIGHT, SLOT_NAMES

PLACES = (RIGHT, *SLOT_NAMES[BASE:], LEFT)
_WAYS = _BUILD, _FLIP, _SKIP = range(3)
MOST_GODS = 5

# Every choice has a number. A piece is a cell, or after the cells a god's place in the offer.
PIECE, _PLACE, _WAY = np.array(
    [(cell, place, way) for way in _WAYS for cell in CELLS for place in range(len(PLACES))]
    + [(len(CELLS) + god, 0, way) for god in range(MOST_GODS) for way in (_BUILD, _SKIP)]
).T
SPREAD = np.array([[other in ADJACENT[cell] for cell in CELLS] for other in CELLS], dtype=Whole)
_FIRST = 200  # more than any pile of cubes


class Choices(NamedTuple):
    position: Array
    number: Array


def choices_of(marks: Array) -> Choices:
    """`marks` is by choice and position. The choices of one position stay together."""
    position, number = np.divmod(np.flatnonzero(marks.T), len(marks))
    return Choices(position, number)


def legal_in(tables: Tables) -> Array:
    """By choice and position."""
    tiles, gods, seat, market = tables.box.tiles, tables.box.gods, tables.seat, tables.market
    takes = slots_that_take(tables.colours[:, seat])
    right_end = takes[:, :BASE].any(axis=1, keepdims=True)
    left_end = right_end & (tables.survey.width[seat] > 0)
    places = np.concatenate([right_end, takes[:, BASE:], left_end], axis=1)

    price = tiles.cost.take(market, axis=1) * (1 - tables.infinity[:, seat, None])
    _, lacking, left = shortfall(tables.cubes[:, seat, None] + tables.lying, price)
    any_price = tiles.any_cost.take(market)
    face_up = market != tiles.none
    affordable = face_up & (lacking == 0) & (left >= any_price)
    fits = places[tiles.colour_number.take(market), :, np.arange(tables.size)].swapaxes(1, 2)
    builds = fits & affordable[:, None]
    flips = places[WASTE] & face_up[:, None]
    skips = builds & (tiles.offering + total(tiles.burn) > 0).take(market)[:, None]

    taking = np.zeros((MOST_GODS, 2, tables.size), dtype=bool)
    on_offer = (tables.offered != gods.none) & (tables.god[seat] == gods.none)
    taking[: len(on_offer), 0] = on_offer
    taking[: len(on_offer), 1] = on_offer & (gods.offering.take(tables.offered) > 0)
    return np.concatenate([kind.reshape(-1, tables.size) for kind in (builds, flips, skips, taking)])


def short_move(tables: Tables, position: int, number: int) -> Move:
    piece, way = int(PIECE[number]), int(_WAY[number])
    if piece in CELLS:
        return Move(piece, waste=way == _FLIP, slot=PLACES[_PLACE[number]], skip=way == _SKIP)
    god = tables.box.gods.listed[tables.offered[piece - len(CELLS), position]]
    return Move(god=god.id, skip=way == _SKIP)


def played(before: Tables, choices: Choices) -> Tables:
    """One position for each choice, short of the refill."""
    tables = before.copies(choices.position)
    tiles, gods, seat = tables.box.tiles, tables.box.gods, tables.seat
    piece, way = PIECE[choices.number], _WAY[choices.number]
    picked = one_hot(piece, len(CELLS) + len(tables.offered))
    cell, from_offer = picked[: len(CELLS)], picked[len(CELLS) :]
    is_region = piece < len(CELLS)
    taken = np.where(is_region, total(tables.market * cell), tiles.none)
    built = np.where(way == _FLIP, tiles.none, taken)
    god = np.where(is_region, gods.none, total(tables.offered * from_offer))

    held = tables.cubes[:, seat] + total((tables.lying * cell).swapaxes(0, 1))
    tables.lying *= ~cell
    tables.lying += tiles.colour.take(taken, axis=1)[:, None] * SPREAD.take(piece, axis=1, mode="clip")
    tables.market[cell] = tiles.none
    tables.offered[from_offer] = gods.none

    infinity = tables.infinity[:, seat]
    price = tiles.cost.take(built, axis=1) * (1 - infinity)
    any_price = tiles.any_cost.take(built)
    offering = tiles.offering.take(built) + gods.offering.take(god)
    to_burn = tiles.burn.take(built, axis=1)
    _, _, left = shortfall(held, price)
    burnable = (to_burn <= total(tables.lying.swapaxes(0, 1))).all(axis=0)
    used = (way != _SKIP) & (left >= any_price + offering) & burnable

    cubes = _paid(held, price, any_price + offering * used, infinity) + tiles.gift.take(built, axis=1)
    _gain(cubes, tiles.any_gift.take(built) + gods.gift.take(god), infinity)
    _discard(cubes, infinity)
    _burn(tables.lying, to_burn * used)
    tables.cubes[:, seat] = cubes
    infinity |= tiles.infinity.take(built, axis=1)

    tables.god[seat] = np.where(is_region, tables.god[seat], god)
    tables.god_cancelled[seat] |= ~is_region & ~used
    _count(tables, built, used, flipped=way == _FLIP)
    _place(tables, built, np.where(is_region, _PLACE[choices.number], -1))
    tables.turn += 1
    return tables


def _count(tables: Tables, built: Array, used: Array, flipped: Array) -> None:
    tiles, seat = tables.box.tiles, tables.seat
    tables.things[:, seat] += tiles.things.take(built, axis=1)
    tables.things[-1, seat] += flipped
    tables.banked[seat] += (tiles.points * ~tiles.has_needs).take(built) * used - flipped
    tables.symbols[seat] += tiles.symbols.take(built)
    tables.rank[seat] = np.maximum(tables.rank[seat], tiles.rank.take(built))


def _place(tables: Tables, built: Array, place: Array) -> None:
    """`place` is below 0 where a god was taken, and `built` is no tile for wasteland."""
    tiles, seat = tables.box.tiles, tables.seat
    at_left = place == PLACES.index(LEFT)
    slot = np.select(
        [place < 0, at_left, place == PLACES.index(RIGHT)],
        [SLOTS, 0, tables.survey.width[seat]],
        place - 1 + BASE,
    )
    there = one_hot(slot, SLOTS)
    colour = np.where(built == tiles.none, WASTE, tiles.colour_number.take(built))
    condition = np.where(tiles.has_needs.take(built), built, tiles.none)
    colours, conditions = tables.colours[:, seat], tables.conditions[:, seat]
    for slots, new, nothing in ((colours, colour, EMPTY), (conditions, condition, tiles.none)):
        slots[1:] += (slots[:-1] - slots[1:]) * at_left
        slots[0, at_left] = nothing
        slots += (new - nothing).astype(slots.dtype) * there
    for kept, found in zip(tables.survey, survey(tiles, colours, conditions), strict=True):
        kept[..., seat, :] = found


def shortfall(held: Array, price: Array) -> tuple[Array, Array, Array]:
    """The trades that a price needs, how many of them cannot be made, and the cubes left after it."""
    spare = held - price
    trades = total(at_least_zero(-spare))
    possible = total(at_least_zero(spare) // TRADE_RATE)
    return trades, at_least_zero(trades - possible), total(spare) - (TRADE_RATE - 1) * trades


def _paid(held: Array, price: Array, of_any_colour: Array, infinity: Array) -> Array:
    spare = at_least_zero(held - price)
    _give(spare, total(at_least_zero(price - held)), infinity, TRADE_RATE)
    _give(spare, of_any_colour, infinity)
    return spare


def _gain(cubes: Array, count: Array, infinity: Array) -> None:
    for gained in range(count.max()):
        where = np.flatnonzero(count > gained)
        cubes[(cubes[:, where] + _FIRST * infinity[:, where]).argmin(axis=0), where] += 1


def _discard(cubes: Array, infinity: Array) -> None:
    _give(cubes, total(cubes) - CUBE_LIMIT, infinity)


def _burn(lying: Array, wanted: Array) -> None:
    for colour, count in enumerate(wanted):
        for burnt in range(count.max()):
            where = np.flatnonzero(count > burnt)
            piles = lying[:, :, where]
            lying[colour, (total(piles) * (piles[colour] > 0)).argmax(axis=0), where] -= 1


def _give(cubes: Array, times: Array, infinity: Array, at_once: int = 1) -> None:
    for given in range(times.max()):
        where = np.flatnonzero(times > given)
        held = cubes[:, where]
        willing = np.maximum(held, _FIRST * infinity[:, where]) * (held >= at_once)
        cubes[willing.argmax(axis=0), where] -= at_once
