"""How good the strong bot finds a position for each seat: the final scores it expects, up to a constant.

Each feature has three weights, for the opening, the middle and the end. tools/tune_bot.py fits them.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from orbis_cli.resources import read_resource
from orbis_cli.rules.cubes import ANY, COLOURS, Cubes
from orbis_cli.rules.pieces import ROUNDS, God
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import BASE, BENEATH, EMPTY, Pyramid, open_slots, unmet_needs, watched_slots
from orbis_cli.rules.scoring import count_of, scores, temple_standing, tokens_for

_TIE_BREAK = 1 / 20  # what a cube is worth at the end
FEATURES = (
    *("points", "forests one short", "forests further off", "room in row A", "colours that fit", "supports"),
    *("cubes", "cubes past six", "colours held", "infinity tokens"),
    *("temple token", "temple symbols", "temple lead"),
    *("god's points", "god's safety", "god to come", "best god left", "safest god left", "richest cell"),
)
_REMEMBERED_PYRAMIDS = 512


def values(position: Position) -> list[float]:
    if position.over:
        finals = zip(scores(position), position.players, strict=True)
        return [score.total + _TIE_BREAK * len(player.cubes) for score, player in finals]
    found = []
    for seat, seen in enumerate(features(position)):
        base, weights = weights_for(len(position.players), turns_played(position, seat))
        found.append(base + sum(map(mul, weights, seen)))
    return found


def lead(position: Position, seat: int) -> float:
    """The seat's value against the others': half against the best of them, half against their mean."""
    others = values(position)
    # Rounded, because Python versions differ in the last bits of a sum.
    return round(others.pop(seat) - (max(others) + sum(others) / len(others)) / 2, 5)


def turns_played(position: Position, seat: int) -> int:
    return position.turn // len(position.players) + (seat < position.seat)


def phases(turns: int) -> tuple[float, float, float]:
    """How much of each of the three weights applies."""
    late = turns / ROUNDS
    return (1 - late) ** 2, 2 * late * (1 - late), late**2


@cache
def weights_for(players: int, turns: int) -> tuple[float, list[float]]:
    table = json.loads(read_resource("data/weights.json"))[str(players)]
    base, *weights = (sum(map(mul, table[name], phases(turns))) for name in ("base", *FEATURES))
    return base, weights


class _Counts(dict[str, int]):
    """Counts of the things that gods ask about, each made when first wanted."""

    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid

    def __missing__(self, thing: str) -> int:
        self[thing] = count_of(self.pyramid, thing)
        return self[thing]


class _Summary(NamedTuple):
    features: tuple[float, ...]
    temples: tuple[int, int]
    counts: _Counts


# A search meets the same pyramid objects again and again, and hashing one costs as much as summing it up.
# Without this the strong bot takes a sixth longer. Each entry holds on to its pyramid, so its id cannot be
# reused.
_summaries: dict[int, _Summary] = {}


def features(position: Position) -> list[tuple[float, ...]]:
    players = position.players
    summaries = [_summaries.get(id(player.pyramid)) or _summarise(player.pyramid) for player in players]
    counts = [summary.counts for summary in summaries]
    symbols = [summary.temples[0] for summary in summaries]
    tokens = tokens_for([summary.temples for summary in summaries], position.temple_tokens)
    found = []
    for seat, player in enumerate(players):
        temple_lead = max(-2, min(2, symbols[seat] - max(symbols[:seat] + symbols[seat + 1 :])))
        if player.god:
            god = (*_god_outlook(player.god, player, seat, counts), 0, 0.0, 0.0)
        else:
            points, safety = zip(
                *[_god_outlook(offered, player, seat, counts) for offered in position.gods], strict=True
            )
            god = (0, 0, 1, max(points), max(safety))
        richest = max(map(len, position.cubes)) if seat == position.seat and not player.pyramid.full else 0
        purse = _of_purse(player.cubes, player.infinity)
        found.append(
            (*summaries[seat].features, *purse, tokens[seat], symbols[seat], temple_lead, *god, richest)
        )
    return found


def _summarise(pyramid: Pyramid) -> _Summary:
    colours = pyramid.colours
    points, one_short, further = -colours.count(ANY), 0, 0
    for index, region in enumerate(pyramid.regions):
        if region is None or region.wasteland or region.cancelled:
            continue
        tile = region.tile
        unmet = len(unmet_needs(pyramid, index, tile)) if tile.needs else 0
        if not unmet:
            points += tile.points
        elif unmet <= sum([colours[other] == EMPTY for other in watched_slots(tile, index)]):
            one_short += tile.points * (unmet == 1)
            further += tile.points * (unmet > 1)
    if len(_summaries) >= _REMEMBERED_PYRAMIDS:
        _summaries.clear()
    summary = _Summary(
        (points, one_short, further, *_of_shape(colours)), temple_standing(pyramid), _Counts(pyramid)
    )
    _summaries[id(pyramid)] = summary
    return summary


@lru_cache(maxsize=1 << 12)  # about 6% of the strong bot's time
def _of_shape(colours: str) -> tuple[float, ...]:
    slots = open_slots(colours)
    pairs = zip(BENEATH[BASE:], colours[BASE:], strict=True)
    supports = "".join([colours[a] + colours[b] for (a, b), colour in pairs if colour == EMPTY])
    variety = len(COLOURS) if ANY in supports else len(set(supports) - {EMPTY})
    return colours.count(EMPTY, 0, BASE), sum([bool(slots[colour]) for colour in COLOURS]), variety


@lru_cache(maxsize=1 << 12)  # about 6% of the strong bot's time
def _of_purse(cubes: Cubes, infinity: str) -> tuple[float, ...]:
    return len(cubes), max(0, len(cubes) - 6), len(set(cubes + infinity)), len(infinity)


def _god_outlook(
    god: God, player: Player, seat: int, counts: Sequence[Mapping[str, int]]
) -> tuple[float, float]:
    """A guess at the god's points as things stand, and at how safe they are: from none of them to all."""
    if god.kind in ("most", "fewest"):
        others = [count[god.things[0]] for count in counts]
        mine = others.pop(seat)
        margin = mine - max(1, *others) if god.kind == "most" else min(others) - mine
        return god.points * (margin >= 0), god.points * max(0.0, min(1.0, 0.45 + margin / 4))
    if god.kind == "set":
        lacking = sum([not counts[seat][thing] for thing in god.things])
        return god.points * (not lacking), god.points * 0.55**lacking
    in_reach = not player.god_cancelled if player.god else len(player.cubes) >= god.offering
    return god.points * in_reach, god.points * in_reach
