"""Counts over many bot games. They add up exactly, so neither the order nor the cores change the report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from orbis_cli.bots.match import Match
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.pyramid import Pyramid
from orbis_cli.rules.scoring import count_of, fails, leaders, scores

Tally = Counter[tuple[str, str | int, str]]

# A win shared by up to four players, spread over up to five main colours, is still a whole number.
_WIN, _ENTRY = 12, 60
_CONDITIONAL = ("village", "volcano", "forest", "lake")


class WinRate(NamedTuple):
    played: float
    won: float
    rate: float
    interval: tuple[float, float]  # 95%


class Spread(NamedTuple):
    mean: float
    min: int
    p5: int
    median: int
    p95: int
    max: int
    counts: Mapping[int, int]  # by score


class TileUse(NamedTuple):
    offered: int  # turns in the market
    built: int
    flipped: int
    cancelled: int
    left: int

    @property
    def take_rate(self) -> float | None:
        return round((self.built + self.flipped) / self.offered, 4) if self.offered else None


class Simulation(NamedTuple):
    edition: str
    bots: tuple[str, ...]
    seed: int
    games: int
    wins: Mapping[str, Mapping[str, WinRate]]  # by "bot", "seat", "god" or "colour", then by which one
    scores: Spread
    winning_scores: Spread
    wasteland_per_player: float
    conditions_met: Mapping[str, float | None]  # by kind of tile
    tiles: Mapping[str, TileUse]


def tally_of(match: Match, levels: Sequence[str]) -> Tally:
    final, tally = match.final, Tally()
    winners, sheet = leaders(final), scores(final)
    tally["games", "", ""] = 1
    tally["winning_score", sheet[winners[0]].total, ""] = 1
    for seat, player in enumerate(final.players):
        win = _WIN // len(winners) * (seat in winners)
        colours = _main_colours(player.pyramid)
        groups = [
            ("bot", levels[seat], 1),
            ("seat", str(seat + 1), 1),
            ("god", player.god.id if player.god else "", 1),
        ]
        for group, key, shared_by in groups + [("colour", colour, len(colours)) for colour in colours]:
            tally[group, key, "entries"] += _ENTRY // shared_by
            tally[group, key, "wins"] += win * _ENTRY // shared_by
        tally["score", sheet[seat].total, ""] += 1
        tally["wasteland", "", ""] -= sheet[seat].wasteland
        for index, region in player.pyramid.placed():
            tally["tile", region.tile.id, "flipped" if region.wasteland else "built"] += 1
            tally["tile", region.tile.id, "cancelled"] += fails(player.pyramid, index, region)
    tally.update({("tile", tile, "offered"): turns for tile, turns in match.offered.items()})
    tally.update(("tile", tile.id, "left") for tile in final.market if tile)
    return tally


def _main_colours(pyramid: Pyramid) -> list[str]:
    counts = {colour: count_of(pyramid, colour) for colour in COLOURS}
    return [colour for colour, count in counts.items() if count == max(counts.values())]


def summary_of(tally: Tally, edition: Edition, levels: Sequence[str], seed: int) -> Simulation:
    games, players = tally["games", "", ""], len(levels)
    pieces = [tile for tile in edition.tiles if tile.min_players <= players]
    tiles = {tile.id: TileUse(*(tally["tile", tile.id, what] for what in TileUse._fields)) for tile in pieces}
    succeeded = {}
    for kind in _CONDITIONAL:
        uses = [tiles[tile.id] for tile in pieces if tile.kind == kind]
        built, cancelled = sum(use.built for use in uses), sum(use.cancelled for use in uses)
        succeeded[kind] = round(1 - cancelled / built, 4) if built else None
    return Simulation(
        edition.name,
        tuple(levels),
        seed,
        games,
        wins={group: _win_rates(tally, group) for group in ("bot", "seat", "god", "colour")},
        scores=_spread(tally, "score"),
        winning_scores=_spread(tally, "winning_score"),
        wasteland_per_player=round(tally["wasteland", "", ""] / (games * players), 3),
        conditions_met=succeeded,
        tiles=tiles,
    )


def _win_rates(tally: Tally, group: str) -> dict[str, WinRate]:
    rates = {}
    for key in sorted({str(key) for kind, key, _ in tally if kind == group}):
        entries, wins = tally[group, key, "entries"] / _ENTRY, tally[group, key, "wins"] / (_ENTRY * _WIN)
        interval = wilson_interval(wins, entries)
        rates[key] = WinRate(round(entries, 2), round(wins, 2), round(wins / entries, 4), interval)
    return rates


def wilson_interval(wins: float, games: float, z: float = 1.96) -> tuple[float, float]:
    centre = wins + z * z / 2
    reach = z * sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = (round(max(0.0, end / (games + z * z)), 4) for end in (centre - reach, centre + reach))
    return low, high


def _spread(tally: Tally, group: str) -> Spread:
    counts = dict(sorted((int(key), count) for (kind, key, _), count in tally.items() if kind == group))
    total = sum(counts.values())

    def percentile(share: float) -> int:
        seen = 0
        return next(score for score, count in counts.items() if (seen := seen + count) >= share * total)

    mean = round(sum(score * count for score, count in counts.items()) / total, 2)
    return Spread(mean, min(counts), percentile(0.05), percentile(0.5), percentile(0.95), max(counts), counts)
