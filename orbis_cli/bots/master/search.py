"""Expectimax over the tiles that nobody has seen, for many positions at once, within a budget of steps.

A step is one simulated turn of a two-player game, with a look at all its choices.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, best_of_others
from orbis_cli.bots.master.network import Weights, evaluated, mean_of_others
from orbis_cli.bots.master.tables import Tables, possible_draws, refill
from orbis_cli.bots.master.turns import PIECE, Choices, choices_in, played
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.position import Position

ALL = 1_000
_AT_ONCE = 64  # their choices fit the processor's cache
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly between 0 and 1
DEFAULT_STEPS = 2400
SOLVED_TURNS = 3


class Ply(NamedTuple):
    """One turn of a search: how many refills it tries, and how many of the best replies it follows."""

    draws: int
    replies: int = 1


def leads_of(scores: Array, turn: int) -> Array:
    """Each seat's lead: over its rivals' average at first, and by the last round over the best of them."""
    sharpness = min(1.0, (turn // len(scores) + 1) / ROUNDS) ** 2
    leads: Array = scores - sharpness * best_of_others(scores) - (1 - sharpness) * mean_of_others(scores)
    return leads


def expected_scores(tables: Tables, weights: Weights, plan: Sequence[Ply], luck: Array) -> Array:
    """By seat, for positions that wait for their refill. Those with the same `luck` get the same draws."""
    if not plan or not tables.turns_left:
        return evaluated(tables, weights)
    counts = np.minimum(possible_draws(tables), plan[0].draws)
    starts = counts.cumsum() - counts
    origin = np.repeat(np.arange(tables.size), counts)
    sample = np.arange(len(origin)) - starts[origin]
    turned_up = tables.copies(origin)
    refill(turned_up, (sample + luck[origin].clip(0.001, 0.999)) / counts[origin])
    next_luck = (luck[origin] * 7 + (sample + 1) * _GOLDEN) % 1
    parts = [slice(start, start + _AT_ONCE) for start in range(0, turned_up.size, _AT_ONCE)]
    scores = [scores_after_best_move(turned_up.part(part), weights, plan, next_luck[part]) for part in parts]
    means: Array = np.add.reduceat(np.concatenate(scores, axis=1), starts, axis=1) / counts
    return means


def scores_after_best_move(tables: Tables, weights: Weights, plan: Sequence[Ply], luck: Array) -> Array:
    ply, *later = plan
    choices = choices_in(tables, every=ply.replies == ALL)
    after = played(tables, choices)
    if later and after.turns_left and ply.replies != ALL:
        kept = best_choices(tables, choices, evaluated(after, weights), ply.replies)
        choices, after = Choices(choices.position[kept], choices.number[kept]), after.copies(kept)
    scores = expected_scores(after, weights, later, luck[choices.position])
    best: Array = scores[:, best_choices(tables, choices, scores)]
    return best


def best_choices(tables: Tables, choices: Choices, scores: Array, count: int = 1) -> Array:
    """Indexes into `choices`: each position's best, then its best with another tile or god, and so on."""
    leads = np.full((tables.size, len(PIECE)), -np.inf, dtype=np.float32)
    leads[choices] = leads_of(scores, tables.turn)[tables.seat]
    indexes = np.zeros(leads.shape, dtype=np.intp)
    indexes[choices] = np.arange(len(choices.number))
    positions = np.arange(tables.size)
    found = []
    for place in range(count):
        best = leads.argmax(axis=1)
        found.append(indexes[positions, best][leads[positions, best] > -np.inf])
        if place + 1 < count:
            leads[PIECE[best, None] == PIECE] = -np.inf
    return np.concatenate(found)


TO_THE_END = Ply(draws=ALL, replies=ALL)


class Stage(NamedTuple):
    candidates: int
    plan: tuple[Ply, ...]


def _stage(candidates: int, draws: tuple[int, ...], branching: int) -> Stage:
    """In the first `branching` turns two replies are followed, and after that only the best."""
    return Stage(candidates, tuple(Ply(count, 1 + (turn < branching)) for turn, count in enumerate(draws)))


_GLANCES = (_stage(2, (1,), 0), _stage(4, (4,), 0), _stage(8, (8,), 0), _stage(14, (16,), 0))
_SECOND_LOOKS = (_stage(4, (8, 2), 0), _stage(7, (16, 2), 0), _stage(8, (16, 2), 1), _stage(8, (16, 2, 2), 1))
_LAST_LOOKS = (
    _stage(3, (16, 3), 1),
    _stage(3, (16, 3, 1), 1),
    _stage(3, (16, 5, 1), 1),
    _stage(3, (16, 5, 1, 1), 1),
    _stage(4, (16, 5, 1, 1), 1),
    _stage(4, (16, 6, 2, 1), 1),
    _stage(4, (16, 6, 2, 1), 2),
    _stage(4, (16, 8, 3, 1), 2),
    _stage(4, (16, 8, 4, 2), 2),
    _stage(5, (16, 10, 4, 2), 3),
    _stage(5, (16, 12, 5, 2, 1), 3),
)


def stages_for(position: Position, steps: int) -> list[Stage]:
    """Wide and shallow first, then narrow and as deep as the steps that are left allow."""
    stages = []
    left = float(steps)
    for looks, share in ((_GLANCES, 0.5), (_SECOND_LOOKS, 0.3), (_LAST_LOOKS, 1.0)):
        if affordable := [stage for stage in looks if steps_of(position, stage) <= share * left]:
            stages.append(affordable[-1])
            left -= steps_of(position, affordable[-1])
    return stages


def steps_of(position: Position, stage: Stage) -> float:
    """As if every turn took a region. More players take longer to look at."""
    stack_sizes = [size for stack in position.stacks for size in range(len(stack), 0, -1)]
    turns = position.last_turn - position.turn - 1
    positions, steps = stage.candidates, 0
    for ply, size in zip(stage.plan[:turns], stack_sizes + [1] * turns, strict=False):
        positions *= min(ply.draws, size)
        steps += positions
        positions *= ply.replies
    return steps * len(position.players) / 2
