"""What the master expects of a position: each player's chance to win, the leads, and the likely line of play.

A position may wait for its refill. Then every tile that could come counts alike.
"""

from collections import Counter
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
from orbis_cli.bots.master.tree import searched
from orbis_cli.bots.master.turns import short_move
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position, refill

SOLVED_TURNS = 3
_STEPS_A_REPLY = 600


class Prospects(NamedTuple):
    """Both are by seat."""

    chances: tuple[float, ...]  # to win, where a shared win counts as a share; they add up to 1
    leads: tuple[float, ...]  # the expected final lead over the rivals, in points


class Reply(NamedTuple):
    before: Position  # with a typical draw turned up
    move: Move
    after: Position  # short of the refill
    share: float  # of the tiles that could have come, after how many the mover takes this same tile or god


def win_chances(position: Position) -> tuple[float, ...]:
    """Each seat's chance to win, if all play well from here. They add up to 1, and are exact at the end."""
    return prospects_of(position).chances


def prospects_of(position: Position) -> Prospects:
    """From a look at the next turn's every choice, or in the last turns at all that is left."""
    return _looked_at([position])[0]


def luck_of_draw(before: Position, after: Position) -> tuple[float, ...]:
    """For each seat, the points that this refill gave, against the average tile that could have come."""
    if before.over or before.market == after.market:
        return (0.0,) * len(before.players)
    drawn = _with_each_draw(before)
    leads = np.array([each.leads for each in _looked_at(drawn)])
    return _rounded(leads[drawn.index(after)] - leads.mean(axis=0))


def likely_line(position: Position, turns: int = 2) -> list[Reply]:
    """The next turns, each with the move that is best after the most draws. It stops at the game's end."""
    line: list[Reply] = []
    while len(line) < turns and not position.over:
        with one_thread():
            line.append(_likely_reply(position))
        position = line[-1].after
    return line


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


def _likely_reply(position: Position) -> Reply:
    drawn = _with_each_draw(position)
    tables, alike = tables_for(drawn), np.zeros(len(drawn), dtype=np.intp)
    # Each draw is due more than its one step, so all are searched, and fork N is draw N.
    _, replies, *_ = searched(
        tables, alike, _STEPS_A_REPLY, 0.5, lambda _: np.full(len(drawn), 1 / len(drawn))
    )
    best = replies.best()
    moves = [short_move(tables, index, number) for index, number in enumerate(replies.number[best])]
    taken = [
        move.god if move.cell is None else each.market[move.cell]
        for each, move in zip(drawn, moves, strict=True)
    ]
    favourite, count = Counter(taken).most_common(1)[0]
    scores = replies.outlook[SCORES, tables.seat, best]
    unusual = abs(scores - scores.mean()).round(3)
    typical = min((index for index, piece in enumerate(taken) if piece == favourite), key=unusual.__getitem__)
    return Reply(drawn[typical], *fill_and_play(drawn[typical], moves[typical]), count / len(drawn))


def one_thread() -> AbstractContextManager[object]:
    """The matrices are too small to gain from more, and several processes think at once."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
