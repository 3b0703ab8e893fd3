"""Arrays whose last axis runs over many positions, which is the layout that numpy works through fastest."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Whole = np.int16
AT_ONCE = 1200  # positions for a network; more would not fit the processor's cache


def total(array: Array) -> Array:
    """The sum over the first axis. Left to itself numpy would widen the numbers, which is slow."""
    summed: Array = array.sum(axis=0, dtype=Whole)
    return summed


def one_hot(values: Array, count: int) -> Array:
    """A new first axis, true at each value."""
    marks: Array = values == np.arange(count, dtype=values.dtype).reshape(count, *[1] * values.ndim)
    return marks


def at_least_zero(array: Array) -> Array:
    return array * (array > 0)


def rivals(array: Array) -> list[Array]:
    """For each player the next one's figures, then the next but one's. Seats are the axis before the last."""
    seats = np.arange(array.shape[-2])
    return [array.take(seats + step, axis=-2, mode="wrap") for step in seats[1:]]


def best_of_others(array: Array) -> Array:
    return reduce(np.maximum, rivals(array))


def mean_of_others(array: Array) -> Array:
    if array.shape[-2] == 2:
        return array[..., ::-1, :]
    others: Array = (array.sum(axis=-2, keepdims=True) - array) / (array.shape[-2] - 1)
    return others


def through(matrix: Array, inputs: Array) -> Array:
    outputs: Array = matrix @ inputs.reshape(len(inputs), -1)
    return outputs.reshape(len(matrix), *inputs.shape[1:])


def rectified(array: Array) -> Array:
    """In place."""
    np.maximum(array, 0, out=array)
    return array


def softmax(logits: Array) -> Array:
    """Shares of 1 over the first axis."""
    odds = np.exp(logits - logits.max(axis=0))
    shares: Array = odds / odds.sum(axis=0)
    return shares


def even_slices(size: int, most: int) -> list[slice]:
    count = -(-size // most)
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]
