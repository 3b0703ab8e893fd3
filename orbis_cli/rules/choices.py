"""Every legal choice of god, or of cell, slot and flip."""

from functools import cache

from orbis_cli.rules.cubes import ANY, Cubes, as_bits, can_pay
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.terms import price_of


def legal_choices(position: Position) -> list[Move]:
    """Short moves, each of which `fill` completes. A face-down cell offers none."""
    if position.over:
        return []
    cubes, infinity, pyramid, god, _ = position.mover
    slots, lying, in_hand = open_slots(pyramid.colours), position.cubes, as_bits(cubes)
    all_open = slots[ANY]
    builds, flips = _takes(all_open, False), _takes(all_open, True)
    choices: list[Move] = []
    for cell, tile in enumerate(position.market):
        if tile is None:
            continue
        if fitting := slots[tile.colour]:
            price, any_price, bits = _price(tile.cost, infinity)
            # Most tiles can be paid for straight from the hand, which the bits show at a glance.
            if in_hand & bits == bits or can_pay(cubes + lying[cell], price, any_price):
                choices += builds[cell] if fitting == all_open else _takes(fitting, False)[cell]
        choices += flips[cell]
    if not god:
        for offered in position.gods:
            choices.append(_takes_god(offered.id))
    return choices


@cache
def _price(cost: Cubes, infinity: str) -> tuple[Cubes, int, int]:
    price, any_price = price_of(cost, infinity)
    return price, any_price, as_bits(price + ANY * any_price)


@cache
def _takes(slots: tuple[str, ...], waste: bool) -> tuple[tuple[Move, ...], ...]:
    """For each cell, the moves that take it to these slots."""
    return tuple(tuple(_take(cell, slot, waste) for slot in slots) for cell in CELLS)


@cache
def _take(cell: int, slot: str, waste: bool) -> Move:
    return Move(cell, waste=waste, slot=slot)


@cache
def _takes_god(god: str) -> Move:
    return Move(god=god)
