"""How good a position is for each seat: an estimate of the final scores, up to a shared constant.

Each feature has three weights, for the opening, the middle and the end. tools/tune_bot.py fits them.
"""

import json
from functools import cache
from operator import mul

from orbis_cli.bots.features import FEATURES, features
from orbis_cli.resources import read_resource
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import scores

_TIE_BREAK = 1 / 20  # what a cube is worth at the end


def values(position: Position) -> list[float]:
    if position.over:
        finals = zip(scores(position), position.players, strict=True)
        return [score.total + _TIE_BREAK * len(player.cubes) for score, player in finals]
    found = []
    for seat, seen in enumerate(features(position)):
        base, weights = weights_for(len(position.players), turns_played(position, seat))
        found.append(base + sum(map(mul, weights, seen)))
    return found


def lead(position: Position, seat: int) -> float:
    """The seat's value against the others': half against the best of them, half against their mean."""
    others = values(position)
    # Rounded, because Python versions differ in the last bits of a sum.
    return round(others.pop(seat) - (max(others) + sum(others) / len(others)) / 2, 5)


def turns_played(position: Position, seat: int) -> int:
    return position.turn // len(position.players) + (seat < position.seat)


def phases(turns: int) -> tuple[float, float, float]:
    """How much of each of the three weights applies."""
    late = turns / ROUNDS
    return (1 - late) ** 2, 2 * late * (1 - late), late**2


@cache
def weights_for(players: int, turns: int) -> tuple[float, list[float]]:
    table = json.loads(read_resource("data/weights.json"))[str(players)]
    base, *weights = (sum(map(mul, table[name], phases(turns))) for name in ("base", *FEATURES))
    return base, weights
