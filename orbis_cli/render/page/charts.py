"""The page's charts of the scores and of the expected lead, as points for its template to draw."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from orbis_cli.analysis.review import Review
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.shapes import WIDTH
from orbis_cli.rules.scoring import scores

_LEAST_LEAD_RANGE = 2


class Chart(NamedTuple):
    description: Words
    rows: Mapping[int, Sequence[float]]  # by step or turn, a figure for each seat
    grid: Sequence[tuple[int, str]]  # the figures that get a line, with their labels
    low: int
    high: int
    ends: Sequence[tuple[int, Words, str]] = ()  # labels below: the row, the words and the text's anchor
    rings: Sequence[tuple[int, int]] = ()  # row and seat
    left: int = 34
    right: int = WIDTH - 12
    top: int = 12
    bottom: int = 142

    def x_of(self, row: int) -> float:
        first, last = min(self.rows), max(self.rows)
        return round(self.left + (self.right - self.left) * (row - first) / max(1, last - first), 1)

    def y_of(self, points: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * (points - self.low) / (self.high - self.low), 1)

    def line(self, seat: int) -> str:
        return " ".join(f"{self.x_of(row)},{self.y_of(figures[seat])}" for row, figures in self.rows.items())


def score_chart(steps: Sequence[Sight]) -> Chart:
    totals = [[score.total for score in scores(step.position)] for step in steps]
    low, high = min(0, *map(min, totals)), max(5, *map(max, totals))
    grid = [(points, str(points)) for points in (0, high // 2, high)]
    return Chart(Message("Each player's score, turn by turn"), dict(enumerate(totals)), grid, low, high)


def lead_chart(review: Review) -> Chart:
    """For a review of one turn or more."""
    first, last = review.turns[0].number - 1, review.turns[-1].number
    leads = {first: review.opening_leads} | {turn.number: turn.leads for turn in review.turns}
    reach = max(_LEAST_LEAD_RANGE, *(ceil(abs(lead)) for row in leads.values() for lead in row))
    return Chart(
        Message("Each player's expected lead, turn by turn. The table below has the figures."),
        leads,
        [(points, f"{points:+}" if points else "0") for points in (-reach, 0, reach)],
        -reach,
        reach,
        ends=[(first, after_turn(first), "start"), (last, after_turn(last), "end")],
        rings=[(turn.number, player.seat) for player in review.players for turn in player.costliest],
    )


def after_turn(turn: int) -> Words:
    return Term("page", "after turn {turn}", turn=turn)
