"""The report of many bot games."""

from collections.abc import Mapping
from typing import TypedDict, cast

from orbis_cli.analysis.tally import Simulation, Spread, TileUse, WinRate
from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.render.frame import padded, right_aligned, width_of
from orbis_cli.render.sentences.pieces import KIND_NAMES

_WINS_BY = {
    "bot": Term("heading", "Wins by bot"),
    "seat": Term("heading", "Wins by seat"),
    "god": Term("heading", "Wins by god"),
    "colour": Term("heading", "Wins by colour"),
}
_TILE_COLUMNS = (
    (Term("column", "on offer"), 9),
    (Term("column", "taken"), 7),
    (Term("column", "built"), 7),
    (Term("column", "flipped"), 7),
    (Term("column", "cancelled"), 9),
    (Term("column", "left"), 7),
)


class WinRateData(TypedDict):
    played: float
    won: float
    rate: float
    interval: list[float]


class SpreadData(TypedDict):
    mean: float
    min: int
    p5: int
    median: int
    p95: int
    max: int
    counts: dict[str, int]


class SimulationData(TypedDict):
    edition: str
    bots: list[str]
    seed: int
    games: int
    players: int
    wins: dict[str, dict[str, WinRateData]]
    scores: SpreadData
    winning_scores: SpreadData
    wasteland_per_player: float
    conditions_met: dict[str, float | None]
    tiles: dict[str, dict[str, float | None]]


def simulation_data(report: Simulation) -> SimulationData:
    return {
        "edition": report.edition,
        "bots": list(report.bots),
        "seed": report.seed,
        "games": report.games,
        "players": len(report.bots),
        "wins": {
            group: {key: _win_rate_data(rate) for key, rate in rates.items()}
            for group, rates in report.wins.items()
        },
        "scores": _spread_data(report.scores),
        "winning_scores": _spread_data(report.winning_scores),
        "wasteland_per_player": report.wasteland_per_player,
        "conditions_met": dict(report.conditions_met),
        "tiles": {tile: use._asdict() | {"take_rate": use.take_rate} for tile, use in report.tiles.items()},
    }


def _win_rate_data(rate: WinRate) -> WinRateData:
    return {"played": rate.played, "won": rate.won, "rate": rate.rate, "interval": list(rate.interval)}


def _spread_data(spread: Spread) -> SpreadData:
    counts = {str(score): count for score, count in spread.counts.items()}
    return cast(SpreadData, spread._asdict() | {"counts": counts})


def simulation_listing(report: Simulation) -> str:
    lines: list[Words | str] = [
        Plural(
            "{count} game of {edition}, seed {seed}.",
            "{count} games of {edition}, seed {seed}.",
            report.games,
            edition=report.edition,
            seed=report.seed,
        ),
        Message("A fair share of wins is {share}.", share=f"{1 / len(report.bots):.0%}"),
    ]
    for group, rates in report.wins.items():
        lines += ["", *_win_table(_WINS_BY[group], rates)]
    met = [
        f"{KIND_NAMES.get(kind, kind)} {rate:.0%}"
        for kind, rate in report.conditions_met.items()
        if rate is not None
    ]
    lines += [
        "",
        Message("Scores: {spread}", spread=_spread(report.scores)),
        Message("Winning scores: {spread}", spread=_spread(report.winning_scores)),
        Message("Wasteland per player: {mean}", mean=report.wasteland_per_player),
        Message("Conditions met: {rates}", rates=", ".join(met)),
        "",
        *_tile_table(report.tiles),
    ]
    return "\n".join(map(str, lines))


def _spread(figures: Spread) -> Words:
    return Message(
        "mean {mean}, median {median}, 90% from {p5} to {p95}, all from {min} to {max}", **figures._asdict()
    )


def _win_table(heading: Words, rates: Mapping[str, WinRate]) -> list[str]:
    width = max([14, *map(width_of, rates)])
    played, won = right_aligned(Term("column", "played"), 7), right_aligned(Term("column", "won"), 6)
    interval = Term("column", "95% interval")
    lines = [f"{padded(heading, width + 2)} {played} {won}   {interval}"]
    for key, rate in rates.items():
        low, high = (f"{bound:.1%}" for bound in rate.interval)
        interval = Term("range", "{low} to {high}", low=low, high=high)
        lines.append(f"  {padded(key, width)} {rate.played:7.0f} {rate.rate:6.1%}   {interval}")
    return lines


def _tile_table(tiles: Mapping[str, TileUse]) -> list[str]:
    heading = str(Term("column", "Tile"))
    width = max(map(width_of, [*tiles, heading]))
    columns = (right_aligned(label, room) for label, room in _TILE_COLUMNS)
    lines = [" ".join([padded(heading, width), *columns])]
    lines += [
        f"{padded(tile, width)} {row.offered:9} {row.take_rate or 0:7.1%} {row.built:7} "
        f"{row.flipped:7} {row.cancelled:9} {row.left:7}"
        for tile, row in tiles.items()
    ]
    return lines
