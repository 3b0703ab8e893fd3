"""What a market tile would bring the mover, or what keeps them from building it."""

from typing import Literal, NamedTuple

from orbis_cli.compose.fill import fill
from orbis_cli.compose.outcome import region_is_lost
from orbis_cli.compose.preference import best_slot
from orbis_cli.rules.cubes import ANY, Cubes, can_pay, without
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import Region, index_of, open_slots, unmet_needs
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.terms import chosen_tile, terms_of
from orbis_cli.rules.turn import play


class Obstacle(NamedTuple):
    lacking: Cubes  # before any trade; empty if the cost can be met
    has_slot: bool


class Gain(NamedTuple):
    """In the tile's best slot."""

    points: int  # the change in the score, as if the game ended now
    later: int  # a forest's points, which later tiles can still bring
    slot: str | None  # None if every slot gives the same
    needs_trade: bool
    is_void: bool  # the tile shows points, and can have them in no slot


Prospect = Obstacle | Gain
Reach = Literal["build", "trade", "flip"]


def prospects(position: Position) -> dict[int, Prospect]:
    """By cell, for the tiles that lie face up. Empty if no region may be taken."""
    if position.over or position.mover.pyramid.full:
        return {}
    return {cell: prospect(position, cell) for cell in CELLS if position.market[cell]}


def reaches(position: Position) -> dict[int, Reach]:
    """Each prospect in one word."""
    return {
        cell: "flip" if isinstance(each, Obstacle) else "trade" if each.needs_trade else "build"
        for cell, each in prospects(position).items()
    }


def prospect(position: Position, cell: int) -> Prospect:
    terms = terms_of(position, Move(cell))
    slots = open_slots(position.mover.pyramid.colours)[chosen_tile(position, cell).colour]
    if can_pay(terms.held, terms.price, terms.any_price):
        return _gain(position, cell, slots) if slots else Obstacle("", has_slot=False)
    spare = without(terms.held, terms.price)
    return Obstacle(without(terms.price, terms.held) + ANY * (terms.any_price - len(spare)), bool(slots))


def _gain(position: Position, cell: int, slots: tuple[str, ...]) -> Gain:
    seat, tile, pyramid = position.seat, chosen_tile(position, cell), position.mover.pyramid
    full, before = fill(position, Move(cell, slot=slots[0])), scores(position)[seat].total
    worth, can_score = {}, False
    for slot in slots:
        after, index = play(position, full._replace(slot=slot)), index_of(pyramid, slot)
        built = after.players[seat].pyramid
        is_lost = full.skip or region_is_lost(built, index)
        waits = not is_lost and unmet_needs(built, index, tile)
        worth[slot] = (scores(after)[seat].total - before, tile.points if waits else 0)
        can_score |= not is_lost
    most = max(worth.values())
    best = tuple(slot for slot in slots if worth[slot] == most)
    named = None if best == slots else best_slot(pyramid, Region(tile), best)
    return Gain(*most, named, needs_trade=bool(full.trades), is_void=tile.points > 0 and not can_score)
