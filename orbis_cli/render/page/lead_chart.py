"""The expected lead of each player, turn by turn: a chart, and the same figures as a table."""

from collections.abc import Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from orbis_cli.analysis.review import Review, ReviewedPlayer
from orbis_cli.messages import Message, Term
from orbis_cli.render.page.markup import legend, line_style, svg
from orbis_cli.render.picture.shapes import WIDTH, text
from orbis_cli.render.text.advice import signed
from orbis_cli.text import plain

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, WIDTH - 12, 12, 142
_LEAST_RANGE = 2


class LeadChart(NamedTuple):
    review: Review  # of one turn or more

    @property
    def leads(self) -> dict[int, tuple[float, ...]]:
        """By the number of turns played."""
        turns = self.review.turns
        return {turns[0].number - 1: self.review.opening_leads} | {t.number: t.leads for t in turns}

    def x_of(self, turn: int) -> float:
        first, last = min(self.leads), max(self.leads)
        return round(_LEFT + (_RIGHT - _LEFT) * (turn - first) / (last - first), 1)

    def svg(self) -> str:
        leads = self.leads
        reach = max(_LEAST_RANGE, *(ceil(abs(lead)) for row in leads.values() for lead in row))
        parts = [f'<line id="lead-cursor" y1="{_TOP - 5}" y2="{_BOTTOM + 5}"/>', *self._axes(reach)]
        for seat, player in enumerate(self.review.players):
            parts += self._series(seat, player, reach)
        label = Message("Each player's expected lead, turn by turn. The table below has the figures.")
        names = [player.name for player in self.review.players]
        return svg("".join(parts), _BOTTOM + 24, label) + legend(names)

    def _axes(self, reach: int) -> list[str]:
        parts = []
        for points in (-reach, 0, reach):
            y = _y_of(points, reach)
            parts.append(f'<path class="grid" d="M{_LEFT} {y}H{_RIGHT}"/>')
            parts.append(text(_LEFT - 5, y + 4, f"{points:+}" if points else "0", 12, "faint", anchor="end"))
        for turn, anchor in ((min(self.leads), "start"), (max(self.leads), "end")):
            label = Term("page", "after turn {turn}", turn=turn)
            parts.append(text(self.x_of(turn), _BOTTOM + 17, label, 12, "faint", anchor=anchor))
        return parts

    def _series(self, seat: int, player: ReviewedPlayer, reach: int) -> list[str]:
        places = {turn: (self.x_of(turn), _y_of(row[seat], reach)) for turn, row in self.leads.items()}
        line = " ".join(f"{x},{y}" for x, y in places.values())
        rings = [places[turn.number] for turn in player.costliest]
        return [
            f'<polyline {line_style(seat)} points="{line}"/>',
            *(f'<circle class="series seat{seat}" cx="{x}" cy="{y}" r="5"/>' for x, y in rings),
        ]

    def table(self) -> str:
        names = [player.name for player in self.review.players]
        headings = [Term("page", "Turn"), *names]
        head = "".join(f'<th scope="col">{escape(plain(str(heading)))}</th>' for heading in headings)
        rows = "".join(_row(turn, row) for turn, row in self.leads.items())
        summary = escape(str(Message("The expected lead as a table")))
        return f"<details><summary>{summary}</summary><table><tr>{head}</tr>{rows}</table></details>"


def _row(turn: int, leads: Sequence[float]) -> str:
    cells = "".join(f"<td>{signed(lead)}</td>" for lead in leads)
    return f'<tr><th scope="row">{turn}</th>{cells}</tr>'


def _y_of(points: float, reach: int) -> float:
    return round((_TOP + _BOTTOM) / 2 - (_BOTTOM - _TOP) / 2 * points / reach, 1)
