"""Many pyramids at once: where a tile fits, what the forests and lakes score, and what the shape promises."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from orbis_cli.bots.master.arrays import Array, Whole, one_hot, total
from orbis_cli.bots.master.box import EMPTY, SLOT_STATES, WASTE, Tiles, unmet_symbols
from orbis_cli.rules.pyramid import BASE, BENEATH, NEIGHBOURS, ROWS, SLOT_NAMES

SLOTS = len(SLOT_NAMES)
_OUTSIDE = SLOTS  # one more slot, which stands for every neighbour that does not exist


def _sides(neighbours: list[list[int]]) -> list[list[int]]:
    return [[(pair + [_OUTSIDE] * 2)[side] for pair in neighbours] for side in (0, 1)]


_BENEATH = _sides([list(pair) for pair in BENEATH])
_BESIDE = _sides([[other for other in NEIGHBOURS[slot] if other in row] for row in ROWS for slot in row])
_ABOVE = _sides([[other for other, pair in enumerate(BENEATH) if slot in pair] for slot in range(SLOTS)])
_ONE_COLOUR, _OTHER_COLOUR = map(list, zip(*combinations(range(WASTE), 2), strict=True))


class Survey(NamedTuple):
    """What follows from a pyramid. It is kept with the position, since a turn changes only one."""

    points: Array  # of the forests and lakes that are met
    fits: Array  # by colour, the open slots above row A that take it
    width: Array
    completes: Array  # by colour, the worth of the forests that one such tile could meet now
    met: Array  # a bit for each forest or lake that would be met in some open slot
    nearly_met: Array
    shape: Array  # more that the evaluation looks at


def slots_that_take(colours: Array) -> Array:
    """By colour and then wasteland, the slots that take it. In row A that is the right end."""
    marks = _marks(colours)
    return _slots_that_take(marks, _summed(marks, _BENEATH))


def place_surroundings(colours: Array) -> Array:
    """What lies around row A's right end, each higher slot and the left end, as indexes of `Tiles.met`."""
    around = _surroundings(colours)
    right_end = (colours[:BASE] == EMPTY).argmax(axis=0)
    return np.concatenate([np.take_along_axis(around, right_end[None], axis=0), around[BASE:]])


def survey(tiles: Tiles, colours: Array, conditions: Array) -> Survey:
    marks = _marks(colours)
    beneath = _summed(marks, _BENEATH)
    above = _summed(marks, _ABOVE)
    takes = _slots_that_take(marks, beneath)
    width = BASE - total(marks[EMPTY, :BASE])

    needs = tiles.needs.take(conditions, axis=1)
    is_forest = tiles.is_forest.take(conditions)
    watched = beneath + (_summed(marks, _BESIDE) + above) * is_forest
    unmet = unmet_symbols(needs, watched)
    # While row A can grow to the left, a forest may get two neighbours more than its slot shows.
    room = (watched[EMPTY] + 2 * (width < BASE).astype(Whole)) * is_forest
    hoped = tiles.worth.take(conditions) * ((unmet > 0) & (unmet <= room))
    one_short = hoped * (unmet == 1)
    short_of = needs[:WASTE] > watched[:WASTE]
    padded_takes = _padded(takes[:WASTE])
    adjoins = _summed(padded_takes, _BESIDE) + _summed(padded_takes, _ABOVE) > 0
    completes = _over_slots(one_short * (adjoins & (short_of | ~short_of.any(axis=0))))

    is_open = takes[WASTE, BASE:]
    under_open = beneath[:WASTE, BASE:] * is_open
    uncovered = marks[:EMPTY, :SLOTS] * (above[EMPTY] > 0)
    shape: list[ArrayLike] = [
        _over_slots(hoped * short_of),
        [total(one_short), total(hoped - one_short), total(is_open)],
        _over_slots((beneath[:EMPTY, BASE:] > 0) * marks[EMPTY, BASE:SLOTS]),
        *[_over_slots(uncovered[:, row.start : row.stop]) for row in ROWS[:-1]],
        _over_slots(under_open[_ONE_COLOUR] * under_open[_OTHER_COLOUR]),
        [total(marks[EMPTY, row.start : row.stop]) for row in ROWS[1:]],
        one_hot(width, BASE + 1),
    ]
    surroundings = _surroundings(colours)
    open_slots = np.concatenate([takes[WASTE], [width < BASE]])
    return Survey(
        points=total(tiles.points.take(conditions) * (unmet == 0)),
        fits=_over_slots(takes[:WASTE, BASE:]),
        width=width,
        completes=completes,
        met=np.bitwise_or.reduce(tiles.met.take(surroundings) * open_slots, axis=0),
        nearly_met=np.bitwise_or.reduce(tiles.nearly_met.take(surroundings) * open_slots, axis=0),
        shape=np.concatenate(shape, dtype=Whole),
    )


def _marks(colours: Array) -> Array:
    return _padded(one_hot(colours, SLOT_STATES))


def _padded(marks: Array) -> Array:
    padded = np.zeros((len(marks), SLOTS + 1, marks.shape[-1]), dtype=np.int8)
    padded[:, :SLOTS] = marks
    return padded


def _summed(marks: Array, sides: list[list[int]]) -> Array:
    summed: Array = marks.take(sides[0], axis=1) + marks.take(sides[1], axis=1)
    return summed


def _over_slots(array: Array) -> Array:
    return total(array.swapaxes(0, 1))


def _slots_that_take(marks: Array, beneath: Array) -> Array:
    empty = marks[EMPTY, :SLOTS] > 0
    takes = empty & (beneath[EMPTY] == 0) & (beneath[:EMPTY] + beneath[WASTE] > 0)
    takes[WASTE] = takes.any(axis=0)
    takes[:, 0] = empty[0]
    takes[:, 1:BASE] = empty[1:BASE] & ~empty[: BASE - 1]
    result: Array = takes
    return result


def _surroundings(colours: Array) -> Array:
    """For each slot, and last for the left end of row A, what lies beneath and beside it as one number."""
    padded = np.full((SLOTS + 1, colours.shape[-1]), EMPTY, dtype=Whole)
    padded[:SLOTS] = colours
    number = np.zeros_like(padded)
    for slots, of_left_end in zip(_BENEATH + _BESIDE, (_OUTSIDE, _OUTSIDE, _OUTSIDE, 0), strict=True):
        number = number * SLOT_STATES + padded[[*slots, of_left_end]]
    return number
