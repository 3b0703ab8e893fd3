"""The standings as a table."""

from collections.abc import Sequence
from typing import Any

from orbis_cli.messages import Message, Plural, Term
from orbis_cli.render.frame import padded, right_aligned, width_of

_COLUMNS = {
    "games": Term("column", "games"),
    "wins": Term("column", "wins"),
    "mean_score": Term("column", "mean score"),
    "rating": Term("column", "rating"),
}


def standings_listing(games: int, players: Sequence[dict[str, Any]]) -> str:
    if not games:
        return str(Message("No game here has been finished yet."))
    headings = {key: str(heading) for key, heading in _COLUMNS.items()}
    width = max(width_of(row["name"]) for row in players)
    lines = [str(Plural("{count} finished game.", "{count} finished games.", games)), ""]
    for row in [{"name": "", **headings}, *players]:
        cells = [right_aligned(str(row[key]), width_of(heading) + 2) for key, heading in headings.items()]
        lines.append(padded(row["name"], width) + "".join(cells))
    lines += ["", str(Term("heading", "Head to head"))]
    for place, row in enumerate(players):
        for other in players[place + 1 :]:
            if tally := row["head_to_head"].get(other["name"]):
                line = Message(
                    "{name} against {other}: {ahead} ahead, {level} level, {behind} behind",
                    name=row["name"],
                    other=other["name"],
                    ahead=tally["ahead"],
                    level=tally["level"],
                    behind=tally["behind"],
                )
                lines.append(f"  {line}")
    return "\n".join(lines)
