"""What each player would score now, in many positions at once."""

from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, Whole, best_of_others, rivals, total
from orbis_cli.bots.master.box import GOD_KINDS, SYMBOL
from orbis_cli.bots.master.tables import Tables

TIE_BREAK = 1 / 32  # what a cube is worth at the end: ten of them are less than a point

_MOST, _FEWEST, _SET = (GOD_KINDS.index(kind) for kind in ("most", "fewest", "set"))
_SAFE = 3


class Standing(NamedTuple):
    score: Array
    temples: Array  # symbols and highest temple as one number, by which players are ranked
    temple_place: Array  # 0 for the first; past the last token for a player with no symbol
    god_margin: Array


def standing_of(tables: Tables) -> Standing:
    box = tables.box
    temples = np.minimum(tables.symbols, SYMBOL) * SYMBOL + tables.rank
    place = temple_place(temples, temples)
    token = np.append(box.tokens, 0).take(place)
    # A god whose sacrifice was declined is as settled as one that was paid for, so its margin is the same.
    margin = god_margin(tables, tables.god[None])[0]
    god = box.gods.points.take(tables.god) * ((margin >= 0) & ~tables.god_cancelled)
    score = token + god + tables.banked + tables.survey.points
    return Standing(score, temples, place, margin)


def with_tie_break(tables: Tables, standing: Standing) -> Array:
    scores: Array = (standing.score + TIE_BREAK * total(tables.cubes)).astype(np.float32)
    return scores


def temple_place(own: Array, temples: Array) -> Array:
    """The place that each player would take with `own` temples, against the others' as they are."""
    ahead = total(np.array([rival > own for rival in rivals(temples)]))
    return np.maximum(ahead, (own < SYMBOL) * Whole(len(temples)))


def god_margin(tables: Tables, god: Array) -> Array:
    """For each of some gods and each player, by how many tiles its condition holds. Below 0 it fails."""
    gods, things = tables.box.gods, tables.things[:, None]
    asked = gods.things.take(god, axis=1)
    kind = gods.kind.take(god, axis=1)
    counts = total(asked * things)
    most = counts - total(asked * best_of_others(things)).clip(1)
    fewest = -total(asked * best_of_others(-things)) - counts
    missing = total(asked * (things == 0))
    of_set = (missing == 0) * Whole(_SAFE) - missing
    sure = total(kind[:_MOST]) * _SAFE
    margin: Array = kind[_MOST] * most + kind[_FEWEST] * fewest + kind[_SET] * of_set + sure
    return margin.clip(-_SAFE, _SAFE)
