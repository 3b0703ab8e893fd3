"""Fitting the network to lessons: its gradient, and Adam."""

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.features import Features
from orbis_cli.bots.master.network import Weights, centred, layers_of, mean_of_others, through

CELL_UNITS, PLAYER_UNITS, DUEL_UNITS = 24, 128, 32
MOMENTUM, MEMORY, DECAY, AVERAGING = 0.9, 0.995, 0.02, 0.005


class Learner:
    """`weights` moves with each step. `average` follows it slowly, and is what plays."""

    def __init__(self, sample: Features, rng: np.random.Generator) -> None:
        cells, players, shared = map(input_scales, sample)
        of_cells, of_players = np.ones(CELL_UNITS), np.ones(PLAYER_UNITS)
        inputs = Weights(
            cell=np.tile(cells, (CELL_UNITS, 1)),
            cell_bias=of_cells,
            summed_cells=np.tile(of_cells / 4, (PLAYER_UNITS, 1)),
            best_cells=np.tile(of_cells, (PLAYER_UNITS, 1)),
            player=np.tile(players, (PLAYER_UNITS, 1)),
            shared=np.tile(shared / 2, (PLAYER_UNITS, 1)),
            player_bias=of_players,
            own=np.tile(of_players, (DUEL_UNITS, 1)),
            rivals=np.tile(of_players, (DUEL_UNITS, 1)),
            duel_bias=np.ones(DUEL_UNITS),
            outcome=np.ones((1, DUEL_UNITS)),
        )
        self.scales = [scale.astype(np.float32) for scale in inputs]
        self.weights = Weights(*[first_weights(scale, rng) for scale in self.scales])
        self.average = Weights(*[weight.copy() for weight in self.weights])
        self.drift = [np.zeros_like(weight) for weight in self.weights]
        self.spread = [np.zeros_like(weight) for weight in self.weights]
        self.steps = 0

    def learn(self, features: Features, target: Array, rate: float) -> float:
        """One step. It gives the mean squared error from before the step."""
        slopes, error = gradient(self.weights, features, target)
        self.steps += 1
        rate *= (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        averaging = max(AVERAGING, 10 / (10 + self.steps))
        for weight, average, slope, drift, spread, scale in zip(
            self.weights, self.average, slopes, self.drift, self.spread, self.scales, strict=True
        ):
            # The tiny terms keep numbers out of the range in which a processor is slow.
            drift += (1 - MOMENTUM) * (slope - drift) + 1e-20
            spread += (1 - MEMORY) * (slope * slope - spread) + 1e-20
            weight -= rate * (scale * drift / (np.sqrt(spread) + 1e-6) + DECAY * weight)
            average += averaging * (weight - average)
        return error


def input_scales(features: Array) -> Array:
    """Inputs that run large get small weights and small steps, as if they had been scaled down."""
    return 1 / np.sqrt((features.reshape(len(features), -1) ** 2).mean(axis=1)).clip(0.7)


def first_weights(scale: Array, rng: np.random.Generator) -> Array:
    spread = 0.6 / scale.shape[1] ** 0.5 if scale.ndim == 2 else 0.05
    return (scale * spread * rng.standard_normal(scale.shape)).astype(np.float32)


def gradient(weights: Weights, features: Features, target: Array) -> tuple[Weights, float]:
    """Of half the mean squared error."""
    layers = layers_of(features, weights)
    error = layers.still_to_win - target
    outcome = centred(error / error.size)[None]
    duels = through(weights.outcome.T, outcome) * (layers.duels > 0)
    rivals = mean_of_others(duels)
    players = (through(weights.own.T, duels) + through(weights.rivals.T, rivals)) * (layers.players > 0)
    is_best = layers.cells == layers.best_cells[:, None]
    cells = through(weights.best_cells.T, players)[:, None] * is_best
    cells += through(weights.summed_cells.T, players)[:, None]
    cells *= layers.cells > 0
    slopes = Weights(
        cell=against(cells, features.cells),
        cell_bias=cells.sum(axis=(1, 2, 3)),
        summed_cells=against(players, layers.summed_cells),
        best_cells=against(players, layers.best_cells),
        player=against(players, features.players),
        shared=against(players.sum(axis=1), features.shared),
        player_bias=players.sum(axis=(1, 2)),
        own=against(duels, layers.players),
        rivals=against(rivals, layers.players),
        duel_bias=duels.sum(axis=(1, 2)),
        outcome=against(outcome, layers.duels),
    )
    return slopes, float((error**2).mean())


def against(outputs: Array, inputs: Array) -> Array:
    return outputs.reshape(len(outputs), -1) @ inputs.reshape(len(inputs), -1).T
