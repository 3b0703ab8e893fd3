"""The master's verdict on one move that was played."""

from typing import TYPE_CHECKING, NamedTuple

from orbis_cli.analysis.causes import Comparison, compared, line_of
from orbis_cli.analysis.judging import figure, figures, is_clearly_worse, judge, loss_of, shares
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import scores

if TYPE_CHECKING:
    from orbis_cli.bots.master.judge import Judged

_WORTH_PRAISE = 1.0  # in points


class Forecast(NamedTuple):
    """Both are by seat."""

    leads: tuple[float, ...]
    chances: tuple[float, ...]


class Verdict(NamedTuple):
    best: Move  # the move that was played, if the loss is 0
    loss: float
    is_mistake: bool
    at_best: Forecast
    at_played: Forecast  # after the move, and before its draw
    why: Comparison | None  # against the best for a mistake, and against the obvious move for a find
    find: float  # for a best move that was hard to find, the points by which it beats the obvious one


def verdict_on(before: Position, move: Move, steps: int) -> Verdict:
    ranked = judge(before, steps, move)
    best, played = ranked[0], next(each for each in ranked if each.move == move)
    loss, is_mistake = loss_of(played, best, before.seat), is_clearly_worse(played, best, before.seat, steps)
    obvious = None if loss else _obvious_and_wrong(before, played, ranked, steps)
    better, worse = (played, obvious) if obvious else (best, played)
    gap = loss_of(worse, better, before.seat)
    why = None
    if is_mistake or obvious:
        why = compared(before, line_of(before, better.move, steps), line_of(before, worse.move, steps), gap)
    return Verdict(
        best.move if loss else move,
        loss,
        is_mistake,
        Forecast(figures(best.leads), shares(best.chances)),
        Forecast(figures(played.leads), shares(played.chances)),
        why,
        figure(gap) if obvious else 0.0,
    )


def _obvious_and_wrong(
    before: Position, played: "Judged", ranked: "list[Judged]", steps: int
) -> "Judged | None":
    """The move that scores most at once, if the one played scores less and yet nothing else comes close."""
    others = [each for each in ranked if each.move.piece != played.move.piece]
    if not others or not all(is_clearly_worse(each, played, before.seat, steps) for each in others):
        return None

    def score(judged: "Judged") -> int:
        return scores(judged.after)[before.seat].total

    obvious = max(others, key=score)
    is_far_behind = loss_of(obvious, played, before.seat) >= _WORTH_PRAISE
    return obvious if is_far_behind and score(obvious) > score(played) else None
