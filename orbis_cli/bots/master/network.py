"""The learnt evaluation: each player's expected final score, less the table's average.

The same weights look at every cell and at every player. So the order of the market does not matter, and
one network serves three players and four. tools/train_master.py writes the weights.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.features import Features, features_of
from orbis_cli.bots.master.tables import Tables, standing_of, with_tie_break
from orbis_cli.resources import resource_path


class Weights(NamedTuple):
    cell: Array
    cell_bias: Array
    summed_cells: Array
    best_cells: Array
    player: Array
    shared: Array
    player_bias: Array
    own: Array
    rivals: Array
    duel_bias: Array
    outcome: Array


class Layers(NamedTuple):
    cells: Array
    summed_cells: Array
    best_cells: Array
    players: Array
    duels: Array
    still_to_win: Array


def weights_file(players: int) -> str:
    return "data/master-two.npz" if players == 2 else "data/master-more.npz"


@cache
def shipped_weights(players: int) -> Weights:
    with np.load(resource_path(weights_file(players)), allow_pickle=False) as file:
        return Weights(*[file[name].astype(np.float32) for name in Weights._fields])


def evaluated(tables: Tables, weights: Weights) -> Array:
    """By seat and position. It is exact once the game is over."""
    standing = standing_of(tables)
    scores = centred(with_tie_break(tables, standing))
    if tables.turns_left > 0:
        scores += tables.box.unit * layers_of(features_of(tables, standing), weights).still_to_win
    return scores


def layers_of(features: Features, weights: Weights) -> Layers:
    cells = through(weights.cell, features.cells)
    cells += weights.cell_bias[:, None, None, None]
    np.maximum(cells, 0, out=cells)
    summed, best = cells.sum(axis=1), cells.max(axis=1)

    players = through(weights.player, features.players)
    players += through(weights.summed_cells, summed)
    players += through(weights.best_cells, best)
    players += (through(weights.shared, features.shared) + weights.player_bias[:, None])[:, None]
    np.maximum(players, 0, out=players)

    duels = through(weights.own, players) + mean_of_others(through(weights.rivals, players))
    duels += weights.duel_bias[:, None, None]
    np.maximum(duels, 0, out=duels)
    return Layers(cells, summed, best, players, duels, centred(through(weights.outcome, duels)[0]))


def through(matrix: Array, inputs: Array) -> Array:
    outputs: Array = matrix @ inputs.reshape(len(inputs), -1)
    return outputs.reshape(len(matrix), *inputs.shape[1:])


def mean_of_others(array: Array) -> Array:
    others: Array = (array.sum(axis=-2, keepdims=True) - array) / (array.shape[-2] - 1)
    return others


def centred(scores: Array) -> Array:
    differences: Array = scores - scores.mean(axis=0)
    return differences
