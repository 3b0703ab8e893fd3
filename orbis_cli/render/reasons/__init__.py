"""Why one move differs from others. The facts come from the rules, and not from a bot's evaluation."""

from collections.abc import Sequence

from orbis_cli.messages import Words
from orbis_cli.render.reasons import own_side, rivals
from orbis_cli.render.reasons.step import Step
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.turn import play

_MOST = 4
# What tends to weigh most comes first.
_TOPICS = (
    own_side.points,
    own_side.piece,
    own_side.conditions,
    rivals.temple_race,
    rivals.points_taken,
    rivals.denied,
    rivals.left_to_build,
    own_side.colours,
    own_side.reach,
    own_side.cubes,
    rivals.left_to_collect,
)


def reasons_for(position: Position, moves: Sequence[Move], names: Sequence[str]) -> list[list[Words]]:
    """For each full move, a few things that are true of it and not of them all."""
    steps = [Step(position, move, play(position, move), names) for move in moves]
    weighty = [[fact for topic in _TOPICS for fact in topic(step)] for step in steps]
    everything = [[*facts, *own_side.details(step)] for facts, step in zip(weighty, steps, strict=True)]
    return [
        _telling(weighty[index], facts, everything[:index] + everything[index + 1 :])
        for index, facts in enumerate(everything)
    ]


def _telling(weighty: list[Words], facts: list[Words], others: list[list[Words]]) -> list[Words]:
    chosen = [fact for fact in weighty if not others or any(fact not in other for other in others)][:_MOST]
    for other in others:
        if all(fact in other for fact in chosen):
            chosen += [fact for fact in facts if fact not in other][:1]
    return chosen or facts[:1]
