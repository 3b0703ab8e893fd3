"""What the mover can do with each market tile."""

from typing import Literal

from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.rules.cubes import holds
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import terms_of

Reach = Literal["build", "trade", "flip"]


def reach(position: Position, cell: int) -> Reach:
    """For a face-up tile, while the mover may take a region."""
    if why_unbuildable(position, cell):
        return "flip"
    terms = terms_of(position, Move(cell))
    return "build" if holds(terms.held, terms.price) else "trade"


def reaches(position: Position) -> dict[int, Reach]:
    """By cell, for the tiles that the mover can see. Empty if no region may be taken."""
    if position.over or position.mover.pyramid.full:
        return {}
    return {cell: reach(position, cell) for cell, tile in enumerate(position.market) if tile}
