"""What the chosen tile or god asks of the mover and offers them."""

from dataclasses import dataclass

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Names, Sentences, did_you_mean
from orbis_cli.rules.cubes import ANY, Cubes, ordered
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import TypedGod
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.text import excerpt


@dataclass
class Terms:
    mover: Player
    held: Cubes  # the mover's cubes, with those collected
    price: Cubes = ""
    any_price: int = 0
    offering: int = 0  # for a village or a sacrifice
    gift: Cubes = ""
    any_gift: int = 0
    burn: Cubes = ""


def price_of(cost: Cubes, infinity: str = "") -> tuple[Cubes, int]:
    """A cost's coloured cubes, less those that infinity tokens waive, and its cubes of any colour."""
    coloured = cost.replace(ANY, "")
    for waived in infinity:
        coloured = coloured.replace(waived, "")
    return coloured, cost.count(ANY)


def chosen_tile(position: Position, cell: int) -> Tile:
    tile = position.market[cell]
    if tile is None:
        raise OrbisError("face-down", Message("{cell} still lies face down.", cell=CELL_NAMES[cell]), "turn")
    return tile


def chosen_god(position: Position, move: Move) -> God:
    if position.mover.god:
        taken = Message("Each player takes one god, and you have {god}.", god=TypedGod(position.mover.god))
        raise OrbisError("god-taken", taken, "gods")
    for god in position.gods:
        if god.id == move.god:
            return god
    ids = [god.id for god in position.gods]
    absent = Message(
        "The god '{god}' is not on offer, only {gods}.",
        god=TypedGod(excerpt(move.god)),
        gods=Names(map(TypedGod, position.gods)),
    )
    raise OrbisError("no-such-god", Sentences(absent, did_you_mean(move.god or "", ids)), "gods")


def terms_of(position: Position, move: Move) -> Terms:
    if position.over:
        raise OrbisError("game-over", Message("The game is over, so there is no turn to play."), "end")
    mover, cell = position.mover, move.cell
    if cell is None:
        god = chosen_god(position, move)
        return Terms(mover, mover.cubes, offering=god.offering, any_gift=god.gift)
    if mover.pyramid.full:
        cause = Message("Your pyramid has all 14 regions, so this turn must take a god.")
        raise OrbisError("god-due", cause, "turn")
    tile = chosen_tile(position, cell)
    held = ordered(mover.cubes + position.cubes[cell])
    if move.waste:
        return Terms(mover, held)
    price, any_price = price_of(tile.cost, mover.infinity)
    if tile.kind == "volcano":
        return Terms(mover, held, price, any_price, burn=tile.cubes)
    gift, any_gift = price_of(tile.cubes)
    return Terms(mover, held, price, any_price, offering=tile.offering, gift=gift, any_gift=any_gift)
