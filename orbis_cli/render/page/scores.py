"""The page's chart of the scores, and the standings of a finished game."""

from collections.abc import Sequence
from typing import Any

from orbis_cli.messages import Message, Term
from orbis_cli.record.sight import Sight
from orbis_cli.render.page.markup import legend, line_style, svg, tag
from orbis_cli.render.picture.shapes import WIDTH, text
from orbis_cli.render.sentences.notices import bots_help
from orbis_cli.render.sentences.pieces import cube_count, point_count, resigned
from orbis_cli.render.text.score_sheet import score_data, tie_told
from orbis_cli.rules.scoring import scores

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, WIDTH - 10, 10, 150


def chart_x(step: int, steps: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * step / max(1, steps - 1), 1)


def score_chart(steps: Sequence[Sight]) -> str:
    totals = [[score.total for score in scores(step.position)] for step in steps]
    low, high = min(0, *map(min, totals)), max(5, *map(max, totals))
    names = [seat.name for seat in steps[-1].game.seats]

    def y_of(points: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (points - low) / (high - low), 1)

    parts = [f'<line id="cursor" y1="{_TOP - 5}" y2="{_BOTTOM + 5}"/>']
    for points in (0, high // 2, high):
        parts.append(f'<path class="grid" d="M{_LEFT} {y_of(points)}H{_RIGHT}"/>')
        parts.append(text(_LEFT - 5, y_of(points) + 4, str(points), 12, "faint", anchor="end"))
    for seat in range(len(names)):
        line = " ".join(f"{chart_x(step, len(steps))},{y_of(row[seat])}" for step, row in enumerate(totals))
        parts.append(f'<polyline {line_style(seat)} points="{line}"/>')
    return svg("".join(parts), _BOTTOM + 10, Message("Each player's score, turn by turn")) + legend(names)


def final_standings(sight: Sight) -> str:
    if not sight.over or sight.game.called_off:
        return ""
    sheets, seats = score_data(sight)["players"], sight.game.seats

    def merit(seat: int) -> tuple[bool, int, int]:
        return not seats[seat].resigned, totals[seat], len(sheets[seat]["cubes"])

    totals = [score.total for score in scores(sight.position)]
    players = []
    for seat in sorted(range(len(seats)), key=merit, reverse=True):
        summary = Term(
            "final standing",
            "{place}. {name}: {points}, {cubes}",
            place=1 + sum(merit(other) > merit(seat) for other in range(len(seats))),
            name=resigned(seats[seat].name) if seats[seat].resigned else seats[seat].name,
            points=point_count(totals[seat]),
            cubes=cube_count(len(sheets[seat]["cubes"])),
        )
        rows = "".join(map(_row, sheets[seat]["lines"]))
        players.append(f"<details>{tag('summary', summary)}<table>{rows}</table></details>")
    remarks = "".join(tag("p", remark) for remark in (tie_told(sight), *bots_help(sight)) if remark)
    heading = tag("h2", Term("heading", "Final standings"))
    return (
        f'<section id="standings">{heading}{remarks}<div class="columns">{"".join(players)}</div></section>'
    )


def _row(line: dict[str, Any]) -> str:
    return f"<tr>{tag('td', line['item'])}{tag('td', str(line['points']))}{tag('td', line['reason'])}</tr>"
