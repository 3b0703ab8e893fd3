"""What the chosen tile or god asks of the mover and offers them."""

from dataclasses import dataclass
from functools import cache

from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import ANY, Cubes, together
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.text import excerpt, listed, nearest


@dataclass(slots=True)  # quicker to make and to read than a named tuple
class Terms:
    mover: Player
    held: Cubes  # the mover's cubes, with those collected
    price: Cubes = ""
    any_price: int = 0
    offering: int = 0  # for a village or a sacrifice
    gift: Cubes = ""
    any_gift: int = 0
    burn: Cubes = ""


@cache
def price_of(cost: Cubes, infinity: str = "") -> tuple[Cubes, int]:
    """A cost's coloured cubes, less those that infinity tokens waive, and its cubes of any colour."""
    return "".join(cube for cube in cost if cube != ANY and cube not in infinity), cost.count(ANY)


def chosen_tile(position: Position, cell: int) -> Tile:
    tile = position.market[cell]
    if tile is None:
        raise OrbisError("face-down", f"{CELL_NAMES[cell]} still lies face down.", "turn")
    return tile


def chosen_god(position: Position, move: Move) -> God:
    if position.mover.god:
        raise OrbisError(
            "god-taken", f"Each player takes one god, and you have {position.mover.god.id}.", "gods"
        )
    for god in position.gods:
        if god.id == move.god:
            return god
    ids = [god.id for god in position.gods]
    message = f"The god '{excerpt(move.god)}' is not on offer, only {listed(ids)}."
    raise OrbisError("no-such-god", message + nearest(move.god or "", ids), "gods")


def terms_of(position: Position, move: Move) -> Terms:
    if position.over:
        raise OrbisError("game-over", "The game is over, so there is no turn to play.", "end")
    mover, cell = position.mover, move.cell
    if cell is None:
        god = chosen_god(position, move)
        return Terms(mover, mover.cubes, offering=god.offering, any_gift=god.gift)
    if mover.pyramid.full:
        raise OrbisError("god-due", "Your pyramid has all 14 regions, so this turn must take a god.", "turn")
    tile = chosen_tile(position, cell)
    held = together(mover.cubes, position.cubes[cell])
    if move.waste:
        return Terms(mover, held)
    price, any_price = price_of(tile.cost, mover.infinity)
    if tile.kind == "volcano":
        return Terms(mover, held, price, any_price, burn=tile.cubes)
    gift, any_gift = price_of(tile.cubes)
    return Terms(mover, held, price, any_price, tile.offering, gift, any_gift)
