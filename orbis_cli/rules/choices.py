"""Every legal choice of god, or of cell, slot and flip."""

from orbis_cli.rules.cubes import ANY, can_pay
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.terms import price_of


def legal_choices(position: Position) -> list[Move]:
    """Short moves, each of which `fill` completes. A face-down cell offers none."""
    if position.over:
        return []
    mover = position.mover
    slots = open_slots(mover.pyramid.colours)
    choices = []
    for cell, tile in enumerate(position.market):
        if tile is None:
            continue
        price, any_price = price_of(tile.cost, mover.infinity)
        if can_pay(mover.cubes + position.cubes[cell], price, any_price):
            choices += [Move(cell, slot=slot) for slot in slots[tile.colour]]
        choices += [Move(cell, waste=True, slot=slot) for slot in slots[ANY]]
    if mover.god is None:
        choices += [Move(god=god.id) for god in position.gods]
    return choices
