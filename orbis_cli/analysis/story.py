"""What a reviewed game comes to: where it turned, and whether choices or luck decided."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from orbis_cli.analysis.review import Review, ReviewedTurn
from orbis_cli.rules.scoring import leaders

_LEAST_SWING = 0.1  # of the chance to win


class Swing(NamedTuple):
    """Of the favourite's chance to win, by a turn's move or by the draw after it."""

    turn: ReviewedTurn
    is_draw: bool
    start: float
    end: float

    @property
    def gain(self) -> float:
        return self.end - self.start


class Story(NamedTuple):
    favourite: int  # the winner, or whoever has the best chance
    turning_point: Swing | None
    choices: float  # what everyone's mistakes added to the favourite's chance to win
    luck: float  # and what the draws did


def story_of(review: Review) -> Story:
    position, chances = review.sight.position, review.turns[-1].verdict.at_played.chances
    seats = leaders(position) if position.over else range(len(chances))
    favourite = max(seats, key=chances.__getitem__)
    swings = list(_swings(review.turns, favourite))
    biggest = max(
        (swing for swing in swings if swing.gain >= _LEAST_SWING), key=lambda swing: swing.gain, default=None
    )
    choices, luck = (sum(swing.gain for swing in swings if swing.is_draw == kind) for kind in (False, True))
    return Story(favourite, biggest, choices, luck)


def _swings(turns: Sequence[ReviewedTurn], seat: int) -> Iterator[Swing]:
    for turn in turns:
        if turn.verdict.is_mistake:
            yield Swing(turn, False, turn.verdict.at_best.chances[seat], turn.verdict.at_played.chances[seat])
    for turn, following in pairwise(turns):
        start, end = turn.verdict.at_played.chances[seat], following.verdict.at_best.chances[seat]
        # A swing against the draw's worth in points is only the search changing its mind.
        if turn.draw and turn.draw.luck[seat] * (end - start) > 0:
            yield Swing(turn, True, start, end)
