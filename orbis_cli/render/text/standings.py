"""The standings, as text and as JSON."""

from typing import TypedDict, cast

from orbis_cli.analysis.standings import Standing, Standings
from orbis_cli.messages import Message, Plural, Term
from orbis_cli.render.frame import table

_HEADINGS = (
    "",
    Term("column", "games"),
    Term("column", "wins"),
    Term("column", "mean score"),
    Term("column", "rating"),
)


class StandingData(TypedDict):
    name: str
    games: int
    wins: int
    mean_score: float
    rating: float
    head_to_head: dict[str, dict[str, int]]


class StandingsData(TypedDict):
    games: int
    players: list[StandingData]


def standings_data(standings: Standings) -> StandingsData:
    return {"games": standings.games, "players": list(map(_standing_data, standings.players))}


def _standing_data(row: Standing) -> StandingData:
    tallies = {other: tally._asdict() for other, tally in row.head_to_head.items()}
    return cast(StandingData, row._asdict() | {"head_to_head": tallies})


def standings_listing(standings: Standings) -> str:
    games, players = standings
    if not games:
        return str(Message("No game here has been finished yet."))
    rows = [(row.name, row.games, row.wins, row.mean_score, row.rating) for row in players]
    lines = [str(Plural("{count} finished game.", "{count} finished games.", games)), ""]
    lines += table([_HEADINGS, *rows], right=(1, 2, 3, 4))
    lines += ["", str(Term("heading", "Head to head"))]
    for place, row in enumerate(players):
        for other in players[place + 1 :]:
            if tally := row.head_to_head.get(other.name):
                line = Message(
                    "{name} against {other}: {ahead} ahead, {level} level, {behind} behind",
                    name=row.name,
                    other=other.name,
                    ahead=tally.ahead,
                    level=tally.level,
                    behind=tally.behind,
                )
                lines.append(f"  {line}")
    return "\n".join(lines)
