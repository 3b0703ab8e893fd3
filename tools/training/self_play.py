"""Many games at once in which the networks play themselves, and what they should have said."""

from random import Random
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, softmax
from orbis_cli.bots.master.box import Box
from orbis_cli.bots.master.brain import Brain
from orbis_cli.bots.master.features import features_of
from orbis_cli.bots.master.instinct import glance_at, hunches_of
from orbis_cli.bots.master.network import CHANCES, SCORES, centred, evaluated
from orbis_cli.bots.master.search import best_of_each, leads_of
from orbis_cli.bots.master.tables import Tables, refill, standing_of, tables_of, with_tie_break
from orbis_cli.bots.master.turns import choices_of, legal_in, played
from orbis_cli.bots.simple import chance_of
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import deal, set_up
from tools.training.gradients import Favourites, Outcome

DEALS, GAMES_AT_ONCE = 64, 256
LOGITS_BEHIND = 2.0  # how far below the instinct's favourite a choice is still tried
ON_A_WHIM = 0.012  # the share of other choices that are tried, so that the instinct's blind spots show
NEAR = 0.15  # in points; a choice that is so much worse should get 1/e of the best one's share


class Lessons(NamedTuple):
    """For each turn and each network, the arrays that it is shown and then those that it should give."""

    evaluation: list[tuple[Array, ...]]
    instinct: list[tuple[Array, ...]]


def dealt(edition: Edition, players: int, rng: Random) -> Tables:
    """Dealing is slow, and games of one deal soon part, so each is played several times."""
    start = set_up(edition, players)
    box = Box([tile for stack in start.stacks for tile in stack], edition.gods, start.temple_tokens)
    tables = tables_of(box, [deal(start, edition, chance_of(rng)) for _ in range(DEALS)])
    return tables.copies(np.arange(GAMES_AT_ONCE) % DEALS)


def lessons_from(
    tables: Tables, brain: Brain, trace: float, daring: float, rng: np.random.Generator
) -> Lessons:
    """TD(lambda), with `trace` as lambda. `daring` is the noise, in points, with which moves are picked."""
    steps, lessons = [], Lessons([], [])
    while tables.turns_left:
        glance, legal = glance_at(tables), legal_in(tables)
        logits = np.where(legal, hunches_of(glance, brain.instinct).logits, -np.inf)
        whim = rng.random(legal.shape, dtype=np.float32) < (ON_A_WHIM if tables.turns_left > 1 else 1)
        tried = (logits >= logits.max(axis=0) - LOGITS_BEHIND) | (legal & whim)
        choices = choices_of(tried)
        after = played(tables, choices)
        outlook = evaluated(after, brain.weights)
        leads = leads_of(outlook[SCORES], tables.turn)[tables.seat] / tables.box.unit
        best = best_of_each(choices.position, leads)

        merits = np.full(legal.shape, -30, dtype=np.float32)
        merits[choices.number, choices.position] = ((leads - leads[best][choices.position]) / NEAR).clip(-30)
        lessons.instinct.append((*glance, *Favourites(tried, softmax(merits) * tried)))

        # A few turns are played wildly, so that the network also knows what a bad move leads to.
        noise = np.where(rng.random(tables.size) < 0.06, 12 * daring, daring)[choices.position]
        picked = best_of_each(choices.position, leads + noise * rng.standard_normal(len(leads)))
        reached = after.copies(picked)
        steps.append((reached, outlook[..., picked], outlook[..., best]))
        tables = reached.part(slice(None))
        refill(tables, rng.random(tables.size))

    _, _, target = steps.pop()
    for reached, said, best in reversed(steps):
        standing = standing_of(reached)
        so_far = centred(with_tie_break(reached, standing)) / reached.box.unit
        outcome = Outcome(so_far, target[SCORES] / reached.box.unit - so_far, target[CHANCES])
        lessons.evaluation.append((*features_of(reached, standing), *outcome))
        # The turn before is judged by its best move, so a daring pick costs it nothing.
        target = best + trace * (target - said)
    return lessons
