"""How a budget of steps is spent. A step is one simulated turn of a duel, with a look at all its choices."""

from typing import NamedTuple

from orbis_cli.bots.master.search import ALL, Ply
from orbis_cli.rules.position import Position

DEFAULT_STEPS = 2400
SOLVED_TURNS = 3
TO_THE_END = Ply(draws=ALL, replies=ALL)


class Stage(NamedTuple):
    candidates: int
    plan: tuple[Ply, ...]


def _stage(candidates: int, draws: tuple[int, ...], branching: int) -> Stage:
    """In the first `branching` turns two replies are followed, and after that only the best."""
    return Stage(candidates, tuple(Ply(count, 1 + (turn < branching)) for turn, count in enumerate(draws)))


_GLANCES = (_stage(2, (1,), 0), _stage(4, (4,), 0), _stage(8, (8,), 0), _stage(14, (16,), 0))
_SECOND_LOOKS = (_stage(4, (8, 2), 0), _stage(7, (16, 2), 0), _stage(8, (16, 2), 1), _stage(8, (16, 2, 2), 1))
_LAST_LOOKS = (
    _stage(3, (16, 3), 1),
    _stage(3, (16, 3, 1), 1),
    _stage(3, (16, 5, 1), 1),
    _stage(3, (16, 5, 1, 1), 1),
    _stage(4, (16, 5, 1, 1), 1),
    _stage(4, (16, 6, 2, 1), 1),
    _stage(4, (16, 6, 2, 1), 2),
    _stage(4, (16, 8, 3, 1), 2),
    _stage(4, (16, 8, 4, 2), 2),
    _stage(5, (16, 10, 4, 2), 3),
    _stage(5, (16, 12, 5, 2, 1), 3),
)


def stages_for(position: Position, steps: int) -> list[Stage]:
    """Wide and shallow first, then narrow and as deep as the steps that are left allow."""
    stages = []
    left = float(steps)
    for looks, share in ((_GLANCES, 0.5), (_SECOND_LOOKS, 0.3), (_LAST_LOOKS, 1.0)):
        if affordable := [stage for stage in looks if steps_of(position, stage) <= share * left]:
            stages.append(affordable[-1])
            left -= steps_of(position, affordable[-1])
    return stages


def steps_of(position: Position, stage: Stage) -> float:
    """As if every turn took a region. More players take longer to look at."""
    stack_sizes = [size for stack in position.stacks for size in range(len(stack), 0, -1)]
    turns = position.last_turn - position.turn - 1
    positions, steps = stage.candidates, 0
    for ply, size in zip(stage.plan[:turns], stack_sizes + [1] * turns, strict=False):
        positions *= min(ply.draws, size)
        steps += positions
        positions *= ply.replies
    return steps * len(position.players) / 2
