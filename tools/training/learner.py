"""Fitting matrices to their gradients: Adam, in the axes along which those gradients vary (SOAP).

The features overlap heavily, and in these axes each step is spread evenly over what they can tell apart.
"""

import numpy as np

from orbis_cli.bots.master.arrays import Array

MOMENTUM, MEMORY, DECAY, AVERAGING = 0.9, 0.99, 0.02, 0.005
STEPS_TO_NEW_AXES, WARMING_STEPS = 60, 150


class Learner:
    """`weights` moves with each step. `average` follows it slowly, and is what plays."""

    def __init__(self, weights: tuple[Array, ...], scales: dict[str, Array]) -> None:
        """`scales` has `input_scales` for the matrices that look at features."""
        self.weights = type(weights)(*[part.copy() for part in weights])
        self.average = type(weights)(*[part.copy() for part in weights])
        self.fits = [Fit(part, scales.get(name, 1)) for name, part in weights._asdict().items()]
        self.steps = 0

    def learn(self, slopes: tuple[Array, ...], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / WARMING_STEPS) * (1 - MEMORY**self.steps) ** 0.5
        averaging = max(AVERAGING, 10 / (10 + self.steps))
        new_axes = self.steps % STEPS_TO_NEW_AXES == 1 or self.steps in (5, 20)
        for weight, average, slope, fit in zip(self.weights, self.average, slopes, self.fits, strict=True):
            weight -= rate * (fit.direction(slope, new_axes) + DECAY * weight)
            average += averaging * (weight - average)


class Fit:
    """What is remembered of one matrix's gradients."""

    def __init__(self, like: Array, scale: Array | int) -> None:
        self.scale = scale
        self.drift, self.spread = np.zeros_like(like), np.zeros_like(like)
        self.moments = [np.zeros((size, size), dtype=np.float32) for size in like.shape]
        self.axes = [np.eye(size, dtype=np.float32) for size in like.shape]

    def direction(self, slope: Array, new_axes: bool) -> Array:
        slope = slope * self.scale
        # The tiny terms keep numbers out of the range in which a processor is slow.
        for moment, side in zip(self.moments, (slope, slope.T), strict=True):
            moment += (1 - MEMORY) * (side @ side.T - moment) + 1e-20
        if new_axes:
            self._turn()
        rows, columns = self.axes
        turned = rows.T @ slope @ columns
        self.drift += (1 - MOMENTUM) * (turned - self.drift) + 1e-20
        self.spread += (1 - MEMORY) * (turned * turned - self.spread) + 1e-20
        return rows @ (self.drift / (np.sqrt(self.spread) + 1e-7)) @ columns.T * self.scale

    def _turn(self) -> None:
        axes = [np.linalg.eigh(moment.astype(float))[1].astype(np.float32) for moment in self.moments]
        rows, columns = [new.T @ old for new, old in zip(axes, self.axes, strict=True)]
        self.drift = rows @ self.drift @ columns.T
        self.spread = rows**2 @ self.spread @ columns.T**2
        self.axes = axes


def input_scales(features: Array) -> Array:
    """Inputs that run large get small weights and small steps, as if they had been scaled down."""
    return 1 / np.sqrt((features.reshape(len(features), -1) ** 2).mean(axis=1)).clip(0.7)
