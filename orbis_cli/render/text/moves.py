"""The moves that can be played, as text and as data."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NotRequired, TypedDict

from orbis_cli.compose.outcome import Statements, outcome_of, score_told
from orbis_cli.compose.prospects import prospect
from orbis_cli.messages import Message, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import padded
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.next_steps import next_steps, nothing_to_build
from orbis_cli.render.sentences.pieces import (
    Series,
    god_effect,
    holding,
    price,
    short_points,
    tile_effect,
    tile_name,
    waiver,
)
from orbis_cli.render.sentences.prospects import prospect_told
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import god_name
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_god, chosen_tile


class MovesData(TypedDict):
    moves: list[str]
    points: NotRequired[dict[str, int]]


def moves_data(position: Position, moves: Sequence[Move]) -> MovesData:
    points = {write_move(move): outcome_of(position, move).points for move in moves}
    return {"moves": list(points), "points": points} if points else {"moves": []}


def moves_listing(sight: Sight, moves: Sequence[Move], file: Path) -> str:
    position = sight.position
    lines: list[Words | str] = [story.opening_sentence(sight)]
    if moves and (line := nothing_to_build(sight)):
        lines.append(line)
    for (cell, _), alike in groupby(moves, lambda move: (move.cell, move.god)):
        choices = list(alike)
        lines.append(_god_heading(position, choices[0]) if cell is None else _tile_heading(position, cell))
        lines += [_with_outcome(write_move(move), position, move) for move in choices if not move.waste]
    # What a flip scores depends on its slot alone.
    if flips := {move.slot: move for move in moves if move.waste}:
        lines.append(Message("Any of these tiles can be flipped to wasteland:"))
        cell_word = Term("placeholder", "ROW,COL")
        lines += [_with_outcome(f"take {cell_word} waste at {slot}", position, flips[slot]) for slot in flips]
    if None in position.market and not sight.over:
        lines += next_steps(sight, file)
    return "\n".join(map(str, lines))


def _with_outcome(typed: str, position: Position, move: Move) -> str:
    return f"    {padded(typed, 30)}  {Statements(*score_told(outcome_of(position, move)))}"


def _god_heading(position: Position, move: Move) -> str:
    god = chosen_god(position, move)
    return f"{god_name(god)}: {god_effect(god)}"


def _tile_heading(position: Position, cell: int) -> str:
    tile, lying = chosen_tile(position, cell), position.cubes[cell]
    facts = Series(
        tile_name(tile),
        short_points(tile.points),
        price(tile),
        waiver(tile, position.mover.infinity),
        tile_effect(tile),
        holding(lying) if lying else None,
    )
    return f"{CELL_NAMES[cell]} {facts}: {prospect_told(prospect(position, cell))}"
