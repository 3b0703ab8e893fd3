"""The two simple bots, and what every bot is."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from orbis_cli.compose.fill import fill_and_play
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Chance, Position
from orbis_cli.rules.scoring import scores

Bot = Callable[[Position, Random], Move]
"""Returns a move for the player whose turn it is. Clauses that it leaves out are filled in."""

CUBE_WORTH = 1 / 3
T = TypeVar("T")


def chance_of(rng: Random) -> Chance:
    # Of Random's methods, only random() is promised to stay the same across Python versions.
    return lambda choices: int(rng.random() * choices)


def pick(options: Sequence[T], rng: Random) -> T:
    return options[chance_of(rng)(len(options))]


def random_bot(position: Position, rng: Random) -> Move:
    return pick(legal_choices(position), rng)


def greedy_bot(position: Position, rng: Random) -> Move:
    """The largest lead one move on, with three cubes counted as a point."""
    seat = position.seat

    def lead(move: Move) -> float:
        _, after = fill_and_play(position, move)
        totals = [score.total for score in scores(after)]
        mine = totals.pop(seat) + CUBE_WORTH * len(after.players[seat].cubes)
        return round(mine - sum(totals) / len(totals), 6)

    leads = {move: lead(move) for move in legal_choices(position)}
    best = max(leads.values())
    return pick([move for move, value in leads.items() if value == best], rng)
