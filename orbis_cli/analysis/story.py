"""What a reviewed game comes to: where it turned, and whether choices or luck decided."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from orbis_cli.analysis.review import Review, ReviewedTurn
from orbis_cli.rules.scoring import leaders

_LEAST_SWING = 0.1  # of the chance to win
_LEAST_LUCK = 0.5  # in points; without it, a swing between two turns is the search changing its mind


class Swing(NamedTuple):
    """Of the favourite's chance to win, by a turn's move or by the draw after it."""

    turn: ReviewedTurn
    is_draw: bool
    start: float
    end: float


class Story(NamedTuple):
    favourite: int  # the winner, or whoever has the best chance
    turning_point: Swing | None
    choices: float  # in points, what the rivals' mistakes gave the favourite, less their own
    luck: float


def story_of(review: Review) -> Story:
    position, chances = review.sight.position, review.turns[-1].verdict.at_played.chances
    seats = leaders(position) if position.over else range(len(chances))
    favourite = max(seats, key=chances.__getitem__)
    swings = [swing for swing in _swings(review.turns, favourite) if swing.end - swing.start >= _LEAST_SWING]
    choices = sum(
        turn.loss * (-1 if turn.before.seat == favourite else 1 / (len(chances) - 1))
        for turn in review.turns
        if turn.verdict.is_mistake
    )
    biggest = max(swings, key=lambda swing: swing.end - swing.start, default=None)
    return Story(favourite, biggest, choices, review.players[favourite].luck)


def _swings(turns: Sequence[ReviewedTurn], seat: int) -> Iterator[Swing]:
    for turn in turns:
        if turn.verdict.is_mistake and turn.before.seat != seat:
            yield Swing(turn, False, turn.verdict.at_best.chances[seat], turn.verdict.at_played.chances[seat])
    for turn, following in pairwise(turns):
        if turn.draw and turn.draw.luck[seat] >= _LEAST_LUCK:
            start, end = turn.verdict.at_played.chances, following.verdict.at_best.chances
            yield Swing(turn, True, start[seat], end[seat])
