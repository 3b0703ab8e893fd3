"""The fixed preference by which short moves pick slots and cubes. docs/reference/moves.md describes it."""

from orbis_cli.rules.cubes import COLOURS, TRADE_RATE, Cubes, ordered, without
from orbis_cli.rules.move import Burn, Trade, in_order
from orbis_cli.rules.pyramid import (
    EMPTY,
    LEFT,
    RIGHT,
    Pyramid,
    Region,
    place,
    unmet_needs,
    watched_slots,
)


def best_slot(pyramid: Pyramid, region: Region, slots: tuple[str, ...]) -> str:
    def merit(slot: str) -> tuple[int, int, int, bool, bool]:
        # A region leaves row A, which takes any colour, for later. Wasteland goes low, to carry others.
        in_row_a = slot in (LEFT, RIGHT)
        return *_prospects(place(pyramid, slot, region)), in_row_a == region.wasteland, slot == RIGHT

    return max(slots, key=merit)


def _prospects(pyramid: Pyramid) -> tuple[int, int, int]:
    """Of forests and lakes: the points met, the points still within reach, and how few symbols lack."""
    met = in_reach = lacking = 0
    for index, region in pyramid.placed():
        tile = region.tile
        if tile.needs and not region.wasteland:
            unmet = len(unmet_needs(pyramid, index, tile))
            if not unmet:
                met += tile.points
            elif unmet <= sum(pyramid.colours[other] == EMPTY for other in watched_slots(tile, index)):
                in_reach += tile.points
            lacking += unmet
    return met, in_reach, -lacking


def cubes_to_give(held: Cubes, number: int, infinity: str, keep: Cubes = "") -> Cubes:
    """Colours that an infinity token covers go first, then the most plentiful; those in `keep` go last."""
    given = ""
    while held and len(given) < number:
        colour = _least_missed(without(held, keep) or held, infinity)
        held = without(held, colour)
        given += colour
    return ordered(given)


def _least_missed(cubes: Cubes, infinity: str) -> str:
    for colour in infinity:
        if colour in cubes:
            return colour
    return max(COLOURS, key=cubes.count)


def cubes_to_gain(held: Cubes, number: int, infinity: str, wanted: Cubes = "") -> Cubes:
    """What is `wanted` comes first, then the scarcest colours that no infinity token covers."""
    gained = wanted[:number]
    while len(gained) < number:
        gained += min(COLOURS, key=lambda colour: (colour in infinity, (held + gained).count(colour)))
    return ordered(gained)


def trades_for(held: Cubes, price: Cubes, infinity: str, keep: Cubes = "") -> tuple[Trade, ...]:
    """One trade for each cube of the price that lacks, as far as spare cubes allow."""
    spare = without(held, price)
    trades = []
    for got in without(price, held):
        sources = _triples(without(spare, keep)) or _triples(spare)
        if not sources:
            break
        given = _least_missed(sources, infinity)
        spare = without(spare, given * TRADE_RATE)
        trades.append((given, got))
    return tuple(trades)


def _triples(cubes: Cubes) -> Cubes:
    """The cubes of those colours of which there are enough to trade."""
    return "".join([cube for cube in cubes if cubes.count(cube) >= TRADE_RATE])


def cubes_to_burn(lying: list[Cubes], wanted: Cubes) -> tuple[Burn, ...]:
    """Each cube from the fullest tile that has one, to leave the least to others. Nothing if one lacks."""
    lying = list(lying)
    burns = []
    for colour in wanted:
        cells = [cell for cell, cubes in enumerate(lying) if colour in cubes]
        if not cells:
            return ()
        cell = max(cells, key=lambda cell: len(lying[cell]))
        lying[cell] = without(lying[cell], colour)
        burns.append((colour, cell))
    return in_order(burns)
