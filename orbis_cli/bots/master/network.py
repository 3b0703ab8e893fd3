"""The learnt evaluation: each player's expected final score, and chance to win.

The same weights look at every cell and at every player. So the order of the market does not matter, and
one network serves three players and four. tools/train_master.py writes the weights.
"""

from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import AT_ONCE, Array, mean_of_others, rectified, softmax, through
from orbis_cli.bots.master.features import Features, features_of
from orbis_cli.bots.master.tables import Tables, standing_of, with_tie_break

SCORES, CHANCES = range(2)  # the first axis of an outlook
_SURENESS = (-4, 3)  # its logarithm is kept within these, whatever an edition holds


class Weights(NamedTuple):
    """The first two layers have no bias of their own, since one of the features for the round is always 1."""

    cell: Array
    player: Array  # its first rows go to the cells' units, and the rest to the player's
    shared: Array  # likewise
    pooled: Array
    own: Array
    rivals: Array
    duel_bias: Array
    verdict: Array
    verdict_bias: Array
    outcome: Array


class Layers(NamedTuple):
    cells: Array
    pooled: Array  # the cells' sum, and then their best
    players: Array
    last: Array  # each player against the rest, and then a layer on top of that
    still_to_win: Array  # points, against the table's average
    sureness: Array  # by position, how much a point of expected score tells of who wins


def evaluated(tables: Tables, weights: Weights) -> Array:
    """The outlook: scores against the table's average and chances to win, each by seat and position.

    It is exact once the game is over.
    """
    if tables.size > AT_ONCE:
        parts = [evaluated(part, weights) for part in tables.parts(AT_ONCE)]
        return np.concatenate(parts, axis=-1)
    standing = standing_of(tables)
    scores = with_tie_break(tables, standing)
    if not tables.turns_left:
        winners = scores == scores.max(axis=0)
        return np.array([centred(scores), winners / winners.sum(axis=0)], dtype=np.float32)
    layers = layers_of(features_of(tables, standing), weights)
    expected = centred(scores) / tables.box.unit + layers.still_to_win
    return np.array([expected * tables.box.unit, softmax(expected * layers.sureness)])


def layers_of(features: Features, weights: Weights) -> Layers:
    context = through(weights.player, features.players)
    context += through(weights.shared, features.shared)[:, None]

    cells = through(weights.cell, features.cells)
    cells += context[: len(cells), None]
    rectified(cells)
    pooled = np.concatenate([cells.sum(axis=1), cells.max(axis=1)])

    players = through(weights.pooled, pooled)
    players += context[len(cells) :]
    rectified(players)

    duels = through(weights.own, players)
    duels += mean_of_others(through(weights.rivals, players))
    duels += weights.duel_bias[:, None]
    rectified(duels)
    last = np.concatenate([duels, rectified(through(weights.verdict, duels) + weights.verdict_bias[:, None])])

    points, sureness = through(weights.outcome, last)
    return Layers(
        cells, pooled, players, last, centred(points), np.exp(sureness.mean(axis=0).clip(*_SURENESS))
    )


def centred(scores: Array) -> Array:
    differences: Array = scores - scores.mean(axis=0)
    return differences
