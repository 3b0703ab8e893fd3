"""How good a position is for each seat: an estimate of the final scores, up to a shared constant.

Each feature has one weight for the start of the game and one for its end. tools/tune_bot.py fits them.
"""

import json
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from orbis_cli.resources import read_resource
from orbis_cli.rules.cubes import ANY, COLOURS, Cubes
from orbis_cli.rules.pieces import REGIONS_EACH, ROUNDS, God
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import BASE, BENEATH, EMPTY, Pyramid, open_slots, unmet_needs, watched_slots
from orbis_cli.rules.scoring import condition_holds, count_of, scores, temple_awards, temple_standing

FEATURES = (
    *("points", "forests one short", "forests further off", "room in row A", "colours that fit", "supports"),
    *("cubes", "cubes past six", "colours held", "infinity tokens"),
    *(
        "temple token",
        "temple symbols",
        "temple lead",
        "god's points",
        "god's lead",
        "god to come",
        "best god left",
    ),
    *("richest cell", "cubes in the market"),
)
_PYRAMID, _PURSE, _RIVALRY = slice(0, 6), slice(6, 10), slice(10, None)


class Outlook(NamedTuple):
    features: tuple[float, ...]
    turns_played: int


def outlooks(position: Position) -> list[Outlook]:
    """Every feature of every seat, for fitting the weights."""
    return [
        Outlook(
            (*_of_pyramid(player.pyramid), *_of_purse(player.cubes, player.infinity), *rivalry),
            _turns(position, seat),
        )
        for seat, (player, rivalry) in enumerate(zip(position.players, _of_rivalry(position), strict=True))
    ]


def values(position: Position) -> list[float]:
    if position.over:
        return [
            score.total + len(player.cubes) / 20
            for score, player in zip(scores(position), position.players, strict=True)
        ]
    found = []
    for seat, rivalry in enumerate(_of_rivalry(position)):
        player, turns = position.players[seat], _turns(position, seat)
        of_pyramid, of_purse, of_rivalry, base = _weights(len(position.players), turns)
        value = base + sum(map(mul, of_pyramid, _of_pyramid(player.pyramid)))
        value += sum(map(mul, of_purse, _of_purse(player.cubes, player.infinity)))
        # Rounded, because Python versions differ in the last bits of a sum.
        found.append(round(value + sum(map(mul, of_rivalry, rivalry)), 6))
    return found


def lead(position: Position, seat: int) -> float:
    """The seat's value against the others': half against the best of them, half against their mean."""
    others = values(position)
    return round(others.pop(seat) - (max(others) + sum(others) / len(others)) / 2, 6)


def _turns(position: Position, seat: int) -> int:
    return position.turn // len(position.players) + (seat < position.seat)


def phases(turns_played: int) -> tuple[float, float, float]:
    """How much of the opening, the middle and the last weight applies."""
    late = turns_played / ROUNDS
    return (1 - late) ** 2, 2 * late * (1 - late), late**2


@cache
def _weights(players: int, turns_played: int) -> tuple[list[float], list[float], list[float], float]:
    table = json.loads(read_resource("data/weights.json"))[str(players)]
    weights = [sum(map(mul, table[name], phases(turns_played))) for name in FEATURES]
    return (
        weights[_PYRAMID],
        weights[_PURSE],
        weights[_RIVALRY],
        sum(map(mul, table["base"], phases(turns_played))),
    )


@lru_cache(maxsize=256)
def _of_pyramid(pyramid: Pyramid) -> tuple[float, ...]:
    colours = pyramid.colours
    points, one_short, further = -colours.count(ANY), 0, 0
    for index, region in pyramid.placed():
        tile = region.tile
        if region.wasteland or region.cancelled:
            continue
        unmet = len(unmet_needs(pyramid, index, tile)) if tile.needs else 0
        if not unmet:
            points += tile.points
        elif unmet <= sum([colours[other] == EMPTY for other in watched_slots(tile, index)]):
            one_short += tile.points * (unmet == 1)
            further += tile.points * (unmet > 1)
    return points, one_short, further, *_of_shape(colours)


@lru_cache(maxsize=1 << 12)
def _of_shape(colours: str) -> tuple[float, ...]:
    slots = open_slots(colours)
    supports = [
        colours[a] + colours[b]
        for (a, b), colour in zip(BENEATH[BASE:], colours[BASE:], strict=True)
        if colour == EMPTY
    ]
    in_use = "".join(supports)
    variety = len(COLOURS) if ANY in in_use else len(set(in_use) - {EMPTY})
    return colours.count(EMPTY, 0, BASE), sum([bool(slots[colour]) for colour in COLOURS]), variety


@lru_cache(maxsize=1 << 12)
def _of_purse(cubes: Cubes, infinity: str) -> tuple[float, ...]:
    return len(cubes), max(0, len(cubes) - 6), len(set(cubes + infinity)), len(infinity)


def _of_rivalry(position: Position) -> list[tuple[float, ...]]:
    players = position.players
    symbols = [temple_standing(player.pyramid)[0] for player in players]
    awards = temple_awards(position) if any(symbols) else symbols
    piles = [len(cubes) for cubes in position.cubes]
    found: list[tuple[float, ...]] = []
    for seat, player in enumerate(players):
        temple_lead = max(-2, min(2, symbols[seat] - max(symbols[:seat] + symbols[seat + 1 :])))
        if player.god:
            god = (*_god_outlook(position, seat, player.god), 0, 0.0)
        else:
            god = (0, 0, 1, max(_god_outlook(position, seat, offered)[0] for offered in position.gods))
        takes_next = seat == position.seat and len(player.pyramid.placed()) < REGIONS_EACH
        market = (max(piles), sum(piles)) if takes_next else (0, 0)
        found.append((awards[seat], symbols[seat], temple_lead, *god, *market))
    return found


def _god_outlook(position: Position, seat: int, god: God) -> tuple[float, float]:
    """The god's points as things stand, and how firmly: from -1 for far behind to 1 for safe."""
    players = position.players
    if god.kind in ("most", "fewest"):
        counts = [count_of(player.pyramid, god.things[0]) for player in players]
        mine = counts.pop(seat)
        margin = mine - max(1, *counts) if god.kind == "most" else min(counts) - mine
        return god.points * (margin >= 0), god.points * max(-1.0, min(1.0, (margin + 0.25) / 2.5))
    if god.kind == "set":
        lacking = sum([not count_of(players[seat].pyramid, thing) for thing in god.things])
        return god.points * (not lacking), god.points * (max(-1.0, 0.2 - lacking / 2.5) if lacking else 1.0)
    can_have = players[seat].god or len(players[seat].cubes) >= god.offering
    points = god.points * bool(can_have and condition_holds(god, players, seat))
    return points, points
