"""Many games at once in which the network plays itself, and what it should have said in each position."""

from random import Random
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.box import Box
from orbis_cli.bots.master.features import features_of
from orbis_cli.bots.master.network import Weights, centred, evaluated
from orbis_cli.bots.master.search import best_choices
from orbis_cli.bots.master.tables import Tables, refill, standing_of, tables_of, with_tie_break
from orbis_cli.bots.master.turns import choices_in, played
from orbis_cli.bots.simple import chance_of
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import deal, set_up

GAMES_AT_ONCE = 64


class Lessons(NamedTuple):
    """Features and their target. Positions are the first axis here, since lessons are drawn at random."""

    cells: Array
    players: Array
    shared: Array
    still_to_win: Array


def dealt(edition: Edition, players: int, rng: Random) -> Tables:
    start = set_up(edition, players)
    box = Box([tile for stack in start.stacks for tile in stack], edition.gods, start.temple_tokens)
    return tables_of(box, [deal(start, edition, chance_of(rng)) for _ in range(GAMES_AT_ONCE)])


def lessons_from(
    tables: Tables, weights: Weights, trace: float, daring: float, rng: np.random.Generator
) -> Lessons:
    """TD(lambda), with `trace` as lambda. `daring` is the noise, in points, with which moves are picked."""
    steps = []
    while tables.turns_left:
        choices = choices_in(tables, every=False)
        after = played(tables, choices)
        scores = evaluated(after, weights)
        # A few turns are played wildly, so that the network also knows what a bad move leads to.
        noise = np.where(rng.random(tables.size) < 0.04, 6 * daring, daring)[choices.position]
        picked = best_choices(tables, choices, scores + noise * rng.standard_normal(scores.shape))
        best = best_choices(tables, choices, scores)
        reached = after.copies(picked)
        steps.append((reached, scores[:, picked], scores[:, best]))
        tables = reached.part(slice(None))
        refill(tables, rng.random(tables.size))

    lessons = []
    _, _, target = steps.pop()
    for reached, said, best in reversed(steps):
        standing = standing_of(reached)
        still_to_win = (target - centred(with_tie_break(reached, standing))) / reached.box.unit
        lessons.append((*features_of(reached, standing), still_to_win.astype(np.float32)))
        # The turn before is judged by its best move, so a daring pick costs it nothing.
        target = best + trace * (target - said)
    return Lessons(
        *[np.moveaxis(np.concatenate(parts, axis=-1), -1, 0) for parts in zip(*lessons, strict=True)]
    )
