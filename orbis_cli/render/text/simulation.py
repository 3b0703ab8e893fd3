"""The report of many bot games, as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict, cast

from orbis_cli.analysis.tally import Simulation, Spread, TileUse, WinRate
from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.render.frame import table
from orbis_cli.render.sentences.pieces import KIND_NAMES

_WINS_BY = {
    "bot": Term("heading", "Wins by bot"),
    "seat": Term("heading", "Wins by seat"),
    "god": Term("heading", "Wins by god"),
    "colour": Term("heading", "Wins by colour"),
}
_TILE_HEADINGS = (
    Term("column", "Tile"),
    Term("column", "on offer"),
    Term("column", "taken"),
    Term("column", "built"),
    Term("column", "flipped"),
    Term("column", "cancelled"),
    Term("column", "left"),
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
    wins = [row for group, rates in report.wins.items() for row in _win_rows(_WINS_BY[group], rates)]
    lines += table(wins, right=(1, 2))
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


def _win_rows(heading: Words, rates: Mapping[str, WinRate]) -> Iterator[Sequence[object]]:
    yield ("",)
    yield heading, Term("column", "played"), Term("column", "won"), Term("column", "95% interval")
    for key, rate in rates.items():
        low, high = (f"{bound:.1%}" for bound in rate.interval)
        interval = Term("range", "{low} to {high}", low=low, high=high)
        yield f"  {key}", f"{rate.played:.0f}", f"{rate.rate:.1%}", interval


def _tile_table(tiles: Mapping[str, TileUse]) -> list[str]:
    rows = [
        (tile, use.offered, f"{use.take_rate or 0:.1%}", use.built, use.flipped, use.cancelled, use.left)
        for tile, use in tiles.items()
    ]
    return table([_TILE_HEADINGS, *rows], right=range(1, len(_TILE_HEADINGS)))
