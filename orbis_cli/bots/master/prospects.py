"""What the master expects of a position: each player's chance to win, and the leads.

A position may wait for its refill. Then every tile that could come counts alike.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.box import box_of
from orbis_cli.bots.master.brain import shipped_brain
from orbis_cli.bots.master.network import CHANCES, SCORES
from orbis_cli.bots.master.search import leads_of, looked_ahead
from orbis_cli.bots.master.tables import Tables, tables_of
from orbis_cli.rules.position import Position, refill

SOLVED_TURNS = 3


class Prospects(NamedTuple):
    """Both are by seat."""

    chances: tuple[float, ...]  # to win, where a shared win counts as a share; they add up to 1
    leads: tuple[float, ...]  # the expected final lead over the rivals, in points


def win_chances(position: Position) -> tuple[float, ...]:
    """Each seat's chance to win, if all play well from here. They add up to 1, and are exact at the end."""
    return _looked_at([position])[0].chances


def luck_of_draw(before: Position, after: Position) -> tuple[float, ...]:
    """For each seat, the points that this refill gave, against the average tile that could have come."""
    if before.over or before.market == after.market:
        return (0.0,) * len(before.players)
    drawn = _with_each_draw(before)
    leads = np.array([each.leads for each in _looked_at(drawn)])
    return _rounded(leads[drawn.index(after)] - leads.mean(axis=0))


def is_solved(position: Position) -> bool:
    """Whether the search reaches the end of the game, over every choice and every draw."""
    return position.last_turn - position.turn <= SOLVED_TURNS


def tables_for(positions: Sequence[Position]) -> Tables:
    """For positions of one game and one turn."""
    return tables_of(box_of(positions[0]), positions)


def prospects_in(outlook: Array, turn: int) -> list[Prospects]:
    """`turn` is the one that was just played."""
    chances = outlook[CHANCES].clip(0, 1).astype(float)
    leads = leads_of(outlook[SCORES], turn)
    return [
        Prospects(tuple((shares / shares.sum()).tolist()), _rounded(lead))
        for shares, lead in zip(chances.round(4).T, leads.T, strict=True)
    ]


def _looked_at(positions: Sequence[Position]) -> list[Prospects]:
    """From a look at the next turn's every choice, or in the last turns at all that is left."""
    tables = tables_for(positions)
    turns = SOLVED_TURNS if is_solved(positions[0]) else 1
    with one_thread():
        outlook = looked_ahead(tables, shipped_brain(tables.players).weights, turns)
    return prospects_in(outlook, max(0, tables.turn - 1))


def _rounded(figures: Array) -> tuple[float, ...]:
    # Processors differ in the last bits of a sum, and that should not pick the move.
    return tuple([round(figure, 3) for figure in figures.tolist()])


def _with_each_draw(position: Position) -> list[Position]:
    stack = next(filter(None, position.stacks), ())
    if not stack or None not in position.market:
        return [position]
    return [_with_draw(position, index) for index in range(len(stack))]


def _with_draw(position: Position, index: int) -> Position:
    return refill(position, lambda _: index)


def one_thread() -> AbstractContextManager[object]:
    """The matrices are too small to gain from more, and several processes think at once."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
