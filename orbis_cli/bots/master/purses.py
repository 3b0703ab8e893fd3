"""Paying, gaining, discarding and burning in many positions at once, by the preference of short moves."""

import numpy as np

from orbis_cli.bots.master.arrays import Array, at_least_zero, total
from orbis_cli.rules.cubes import CUBE_LIMIT, TRADE_RATE

_FIRST = 200  # more than any pile of cubes


def shortfall(held: Array, price: Array) -> tuple[Array, Array, Array]:
    """The trades that a price needs, how many of them cannot be made, and the cubes left after it."""
    spare = held - price
    trades = total(at_least_zero(-spare))
    possible = total(at_least_zero(spare) // TRADE_RATE)
    return trades, at_least_zero(trades - possible), total(spare) - (TRADE_RATE - 1) * trades


def paid(held: Array, price: Array, of_any_colour: Array, infinity: Array) -> Array:
    spare = at_least_zero(held - price)
    _give(spare, total(at_least_zero(price - held)), infinity, TRADE_RATE)
    _give(spare, of_any_colour, infinity)
    return spare


def gain(cubes: Array, count: Array, infinity: Array) -> None:
    for gained in range(count.max()):
        where = np.flatnonzero(count > gained)
        cubes[(cubes[:, where] + _FIRST * infinity[:, where]).argmin(axis=0), where] += 1


def discard(cubes: Array, infinity: Array) -> None:
    _give(cubes, total(cubes) - CUBE_LIMIT, infinity)


def burn(lying: Array, wanted: Array) -> None:
    for colour, count in enumerate(wanted):
        for burnt in range(count.max()):
            where = np.flatnonzero(count > burnt)
            piles = lying[:, :, where]
            lying[colour, (total(piles) * (piles[colour] > 0)).argmax(axis=0), where] -= 1


def _give(cubes: Array, times: Array, infinity: Array, at_once: int = 1) -> None:
    for given in range(times.max()):
        where = np.flatnonzero(times > given)
        held = cubes[:, where]
        willing = np.maximum(held, _FIRST * infinity[:, where]) * (held >= at_once)
        cubes[willing.argmax(axis=0), where] -= at_once
