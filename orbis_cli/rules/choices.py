"""Every legal choice of god, or of cell, slot and flip."""

from functools import lru_cache

from orbis_cli.rules.cubes import ANY, can_pay
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.terms import price_of


def legal_choices(position: Position) -> list[Move]:
    """Short moves, each of which `fill` completes. A face-down cell offers none."""
    if position.over:
        return []
    cubes, infinity, pyramid, god, _ = position.mover
    slots, lying = open_slots(pyramid.colours), position.cubes
    any_slot = slots[ANY]
    choices: list[Move] = []
    for cell, tile in enumerate(position.market):
        if tile:
            fitting = slots[tile.colour]
            if fitting and tile.cost:
                price, any_price = price_of(tile.cost, infinity)
                if not can_pay(cubes + lying[cell], price, any_price):
                    fitting = ()
            choices += _takes(cell, fitting, any_slot)
    if not god:
        choices += [_takes_god(offered.id) for offered in position.gods]
    return choices


@lru_cache(maxsize=1 << 13)
def _takes(cell: int, as_region: tuple[str, ...], as_wasteland: tuple[str, ...]) -> tuple[Move, ...]:
    return (
        *(Move(cell, slot=slot) for slot in as_region),
        *(Move(cell, waste=True, slot=slot) for slot in as_wasteland),
    )


@lru_cache(maxsize=1 << 8)
def _takes_god(god: str) -> Move:
    return Move(god=god)
