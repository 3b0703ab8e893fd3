"""Counts over many bot games. They add up exactly, so neither the order nor the cores change the report."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any

from orbis_cli.bots.match import Match
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.pyramid import Pyramid
from orbis_cli.rules.scoring import count_of, fails, leaders, scores

Tally = Counter[tuple[str, str | int, str]]

# A win shared by up to four players, spread over up to five main colours, is still a whole number.
_WIN, _ENTRY = 12, 60
_CONDITIONAL = ("village", "volcano", "forest", "lake")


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


def report(tally: Tally, edition: Edition, players: int) -> dict[str, Any]:
    games = tally["games", "", ""]
    pieces = [tile for tile in edition.tiles if tile.min_players <= players]
    tiles = {tile.id: _tile_row(tally, tile.id) for tile in pieces}
    succeeded = {}
    for kind in _CONDITIONAL:
        built, cancelled = (
            sum(tiles[t.id][what] for t in pieces if t.kind == kind) for what in ("built", "cancelled")
        )
        succeeded[kind] = round(1 - cancelled / built, 4) if built else None
    return {
        "games": games,
        "players": players,
        "wins": {group: _win_rates(tally, group) for group in ("bot", "seat", "god", "colour")},
        "scores": _spread(tally, "score"),
        "winning_scores": _spread(tally, "winning_score"),
        "wasteland_per_player": round(tally["wasteland", "", ""] / (games * players), 3),
        "conditions_met": succeeded,
        "tiles": tiles,
    }


def _tile_row(tally: Tally, tile: str) -> dict[str, Any]:
    row = {what: tally["tile", tile, what] for what in ("offered", "built", "flipped", "cancelled", "left")}
    return row | {
        "take_rate": round((row["built"] + row["flipped"]) / row["offered"], 4) if row["offered"] else None
    }


def _win_rates(tally: Tally, group: str) -> dict[str, dict[str, Any]]:
    rates = {}
    for key in sorted({str(key) for kind, key, _ in tally if kind == group}):
        entries, wins = tally[group, key, "entries"] / _ENTRY, tally[group, key, "wins"] / (_ENTRY * _WIN)
        rates[key] = {
            "played": round(entries, 2),
            "won": round(wins, 2),
            "rate": round(wins / entries, 4),
            "interval": wilson_interval(wins, entries),
        }
    return rates


def wilson_interval(wins: float, games: float, z: float = 1.96) -> list[float]:
    centre = wins + z * z / 2
    reach = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return [round(max(0.0, end / (games + z * z)), 4) for end in (centre - reach, centre + reach)]


def _spread(tally: Tally, group: str) -> dict[str, Any]:
    counts = dict(sorted((int(key), count) for (kind, key, _), count in tally.items() if kind == group))
    total = sum(counts.values())

    def percentile(share: float) -> int:
        seen = 0
        return next(score for score, count in counts.items() if (seen := seen + count) >= share * total)

    return {
        "mean": round(sum(score * count for score, count in counts.items()) / total, 2),
        "min": min(counts),
        "p5": percentile(0.05),
        "median": percentile(0.5),
        "p95": percentile(0.95),
        "max": max(counts),
        "counts": {str(score): count for score, count in counts.items()},
    }
