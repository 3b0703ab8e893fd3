"""Completing a player's move, and saying what would work if it is refused."""

import re

from orbis_cli.compose.fill import fill, fill_and_play, why_unbuildable, with_waiver
from orbis_cli.errors import OrbisError
from orbis_cli.korean import god_of
from orbis_cli.messages import Lines, Remedy
from orbis_cli.notation.write import write_move
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.move import Move
from orbis_cli.rules.placement import checked_slot
from orbis_cli.rules.position import Position
from orbis_cli.rules.turn import play
from orbis_cli.text import folded


def full_move(position: Position, move: Move, exact: bool = False) -> Move:
    """The legal full move that `move` stands for."""
    move = with_god_id(position, move)
    try:
        full = move if exact else fill(position, move)
        play(position, full)
    except OrbisError as refusal:
        raise with_waiver(position, move, refusal).followed_by(
            _what_would_work(position, move, refusal)
        ) from None
    return full._replace(slot=checked_slot(position.mover.pyramid, full.slot, ANY)) if full.slot else full


def full_moves(position: Position) -> list[Move]:
    return [fill(position, choice) for choice in legal_choices(position)]


def legal_completion(position: Position, move: Move) -> Move | None:
    try:
        full, _ = fill_and_play(position, with_god_id(position, move))
    except OrbisError:
        return None
    return full


def _what_would_work(position: Position, move: Move, refusal: OrbisError) -> Remedy | None:
    if refusal.code in ("cannot-pay", "bad-slot") and (flip := _forced_flip(position, move)):
        return Remedy("You can flip it: {move}", move=write_move(flip))
    if refusal.code != "bad-slot":
        only_placed = Move(move.cell, move.god, waste=move.waste, slot=move.slot)
        for nearest in (move, only_placed, Move(move.cell, move.god)):
            if full := legal_completion(position, nearest):
                return Remedy("This would work: {move}", move=write_move(full))
    moves = full_moves(position)
    if not moves:
        return None
    same_cell = [other for other in moves if other.cell == move.cell]
    alike = [other for other in same_cell if other.waste == move.waste or other.slot == move.slot]
    offers = alike or moves[:1]
    return Remedy("These would work:\n{moves}", moves=Lines(*map(write_move, offers), indent=2))


def _forced_flip(position: Position, move: Move) -> Move | None:
    """The flip of a tile that cannot be built, in the slot that was named if that is open."""
    if move.waste or move.cell is None or position.market[move.cell] is None:
        return None
    if not why_unbuildable(position, move.cell):
        return None
    flip = Move(move.cell, waste=True, slot=move.slot)
    return flip if legal_completion(position, flip) else flip._replace(slot=None)


def with_god_id(position: Position, move: Move) -> Move:
    """A player may give a god's name. Only its id reaches the rules and the log."""
    if move.god is None or any(god.id == move.god for god in position.gods):
        return move
    named = [god for god in position.gods if god_key(god.name) == god_key(move.god)]
    return move._replace(god=named[0].id) if len(named) == 1 else move


def god_key(name: str) -> str:
    return god_of(re.sub(r"[\W_]", "", folded(name)))
