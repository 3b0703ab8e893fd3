"""Checking a full move and playing it, step by step as the rule book has it."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.rules.cubes import ANY, Cubes, ordered, without
from orbis_cli.rules.market import CELL_NAMES, spread_and_collect
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import colour_name, held_cubes
from orbis_cli.rules.payment import settle
from orbis_cli.rules.placement import checked_slot
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import Region, place
from orbis_cli.rules.terms import Terms, chosen_god, chosen_tile, terms_of


def play(position: Position, move: Move) -> Position:
    """The position after a full move, short of the refill."""
    terms = terms_of(position, move)
    if move.skip and not (terms.offering or terms.burn):
        cause = Message("'skip' does not apply: there is no village, volcano or sacrifice to leave unused.")
        raise OrbisError("bad-clause", cause, "turn")
    if move.burn and (move.skip or not terms.burn):
        cause = Message("'burn' does not apply: no volcano is used in this turn.")
        raise OrbisError("bad-clause", cause, "turn")
    if move.cell is None:
        return _take_god(position, move, terms)
    return _take_region(position, move, move.cell, terms)


def _take_god(position: Position, move: Move, terms: Terms) -> Position:
    if move.waste or move.slot:
        cause = Message(
            "'{clause}' does not apply: a god always stands on top of the pyramid.",
            clause="waste" if move.waste else "at",
        )
        raise OrbisError("bad-clause", cause, "turn")
    god = chosen_god(position, move)
    mover = terms.mover._replace(cubes=settle(terms, move), god=god, god_cancelled=move.skip)
    return position._replace(
        turn=position.turn + 1,
        gods=tuple(other for other in position.gods if other is not god),
        players=_with_mover(position, mover),
    )


def _take_region(position: Position, move: Move, cell: int, terms: Terms) -> Position:
    mover = terms.mover
    tile = chosen_tile(position, cell)
    lying = spread_and_collect(position.cubes, cell, tile.colour)
    slot = checked_slot(mover.pyramid, move.slot, ANY if move.waste else tile.colour)
    cubes = settle(terms, move)
    pyramid = place(mover.pyramid, slot, Region(tile, wasteland=move.waste, cancelled=move.skip))
    if terms.burn and not move.skip:
        lying = _after_burning(lying, terms.burn, move)
    infinity = mover.infinity
    if not move.waste and tile.infinity not in infinity:
        infinity = ordered(infinity + tile.infinity)
    market = list(position.market)
    market[cell] = None
    return position._replace(
        turn=position.turn + 1,
        market=tuple(market),
        cubes=tuple(lying),
        players=_with_mover(position, mover._replace(cubes=cubes, infinity=infinity, pyramid=pyramid)),
    )


def _with_mover(position: Position, mover: Player) -> tuple[Player, ...]:
    players = list(position.players)
    players[position.seat] = mover
    return tuple(players)


def _after_burning(lying: list[Cubes], wanted: Cubes, move: Move) -> list[Cubes]:
    named = ordered("".join(colour for colour, _ in move.burn))
    if not named:
        cause = Message("The volcano burns {wanted}, and the move lacks 'burn' or 'skip'.", wanted=wanted)
        raise OrbisError("missing-clause", cause, "effects")
    if named != wanted:
        cause = Message("The volcano burns {wanted}, not {named}.", wanted=wanted, named=named)
        raise OrbisError("bad-clause", cause, "effects")
    left = list(lying)
    for colour, cell in move.burn:
        if colour not in left[cell]:
            raise OrbisError("bad-clause", _nothing_to_burn(colour, cell, left[cell], move), "effects")
        left[cell] = without(left[cell], colour)
    return left


def _nothing_to_burn(colour: str, cell: int, there: Cubes, move: Move) -> Message:
    if cell == move.cell:
        return Message(
            "There is no {colour} cube to burn at {cell}: it is the volcano itself.",
            colour=colour_name(colour),
            cell=CELL_NAMES[cell],
        )
    return Message(
        "There is no {colour} cube to burn at {cell}: it would hold {held}.",
        colour=colour_name(colour),
        cell=CELL_NAMES[cell],
        held=held_cubes(there),
    )
