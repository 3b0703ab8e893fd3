"""Asking a bot about a position. Bots are imported on first use, since the master needs numpy."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from orbis_cli.compose.complete import full_move
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position

if TYPE_CHECKING:
    from orbis_cli.bots.master.judge import Judged

MOST_STEPS = 10_000_000
USUAL_STEPS = 4000  # fewer than the bot takes for a move, since a review waits for every turn
_NOISE_IN_POINTS = 0.5
_NOISE_IN_CHANCES = 0.05
_NOISIER = 2  # with fewer steps than the default


def bots_chance(position: Position) -> Random:
    """Seeded by what lies on the table, so a bot's move repeats and owes nothing to the game's seed."""
    market = [tile and tile.id for tile in position.market]
    return Random(digest("bot", position.turn, market, position.cubes))


def bots_move(position: Position, level: str) -> Move:
    from orbis_cli.bots.levels import bot_named

    return full_move(position, bot_named(level)(position, bots_chance(position)))


def budget(steps: int | None) -> int:
    """The steps of search for one position."""
    if steps is None:
        return USUAL_STEPS
    if not 0 <= steps <= MOST_STEPS:
        cause = Message("The number of steps is from 0 to {most:,}.", most=MOST_STEPS)
        raise OrbisError("usage", cause)
    return steps


def judge(position: Position, steps: int, played: Move | None = None) -> "list[Judged]":
    """The moves, best first. It is given nothing but the position, so it knows no later draw."""
    from orbis_cli.bots.master.judge import judged_moves

    return judged_moves(position, bots_chance(position), steps, [played] if played else [])


def loss_of(option: "Judged", best: "Judged", seat: int) -> float:
    """Above 0 even for a move that scores as well, if it clearly gives up chances to win."""
    least = 0.01 if best.chances[seat] - option.chances[seat] >= _NOISE_IN_CHANCES else 0.0
    return figure(max(least, best.leads[seat] - option.leads[seat]))


def is_clearly_worse(option: "Judged", best: "Judged", seat: int, steps: int) -> bool:
    """By more than the search's own noise, which `python -m tools.search_noise` measures."""
    scale = 1 if steps >= budget(None) else _NOISIER
    lost_chances = best.chances[seat] - option.chances[seat]
    return (
        loss_of(option, best, seat) >= _NOISE_IN_POINTS * scale or lost_chances >= _NOISE_IN_CHANCES * scale
    )


def figures(points: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(figure, points))


def shares(chances: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(chance, 4) for chance in chances)


def figure(points: float) -> float:
    """Adding zero turns -0.0 into 0.0."""
    return round(float(points), 2) + 0.0
