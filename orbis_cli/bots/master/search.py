"""What a player plays for, and expectimax over every draw and every choice, for many positions at once."""

import numpy as np

from orbis_cli.bots.master.arrays import Array, best_of_others, mean_of_others
from orbis_cli.bots.master.network import CHANCES, SCORES, Weights, evaluated
from orbis_cli.bots.master.tables import Tables, possible_draws, refill
from orbis_cli.bots.master.turns import choices_of, legal_in, played
from orbis_cli.rules.pieces import ROUNDS

POINT = (
    0.005  # what a point of lead counts for beside the chance to win, so that a decided game is played well
)
_STEEPNESS = 0.4  # about what a point adds to the logarithm of the odds
_AT_ONCE = 128  # their choices fit the processor's cache


def leads_of(scores: Array, turn: int) -> Array:
    """Each seat's lead: over its rivals' average at first, and by the last round over the best of them."""
    sharpness = min(1.0, (turn // len(scores) + 1) / ROUNDS) ** 2
    leads: Array = scores - sharpness * best_of_others(scores) - (1 - sharpness) * mean_of_others(scores)
    return leads


def merits_of(outlook: Array, turn: int, unit: float) -> Array:
    """What the player of that turn is taken to play for."""
    seat = turn % outlook.shape[1]
    merits: Array = outlook[CHANCES, seat] + POINT / unit * leads_of(outlook[SCORES], turn)[seat]
    return merits


def points_worth(chance: Array) -> Array:
    """Roughly what a point, in the box's units, adds to the merit of a player with this chance."""
    worth: Array = POINT + _STEEPNESS * chance * (1 - chance)
    return worth


def looked_ahead(tables: Tables, weights: Weights, turns: int) -> Array:
    """The outlook of positions that may wait for their refill, from so many turns of search."""
    if not turns or not tables.turns_left:
        return evaluated(tables, weights)
    counts = possible_draws(tables)
    starts = counts.cumsum() - counts
    origin = np.repeat(np.arange(tables.size), counts)
    turned_up = tables.copies(origin)
    refill(turned_up, (np.arange(len(origin)) - starts[origin] + 0.5) / counts[origin])
    outlooks = [_after_best_move(part, weights, turns) for part in turned_up.parts(_AT_ONCE)]
    means: Array = np.add.reduceat(np.concatenate(outlooks, axis=-1), starts, axis=-1) / counts
    return means


def _after_best_move(tables: Tables, weights: Weights, turns: int) -> Array:
    choices = choices_of(legal_in(tables))
    outlook = looked_ahead(played(tables, choices), weights, turns - 1)
    best = best_of_each(choices.position, merits_of(outlook, tables.turn, tables.box.unit))
    return outlook[..., best]


def best_of_each(groups: Array, merits: Array) -> Array:
    """The index of each group's first best. `groups` rises, and skips no number."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    best = np.flatnonzero(merits == np.maximum.reduceat(merits, starts)[groups])
    firsts: Array = best[np.searchsorted(best, starts)]
    return firsts
