"""What each player would score if the game ended now."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from orbis_cli.rules.cubes import ANY, COLOUR_NAMES
from orbis_cli.rules.pieces import WASTELAND, God
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import Pyramid, Region, unmet_needs


class Score(NamedTuple):
    regions: int
    temple: int
    wasteland: int
    god: int
    total: int


def scores(position: Position) -> list[Score]:
    sheet = []
    for seat, (player, temple) in enumerate(zip(position.players, temple_awards(position), strict=True)):
        pyramid = player.pyramid
        regions = sum(region_points(pyramid, index, region) for index, region in pyramid.placed())
        wasteland = -count_of(pyramid, WASTELAND)
        god = god_points(position.players, seat)
        sheet.append(Score(regions, temple, wasteland, god, regions + temple + wasteland + god))
    return sheet


def fails(pyramid: Pyramid, index: int, region: Region) -> bool:
    """Whether the region is cancelled, or would be if the game ended now."""
    if region.wasteland:
        return False
    return region.cancelled or bool(region.tile.needs and unmet_needs(pyramid, index, region.tile))


def region_points(pyramid: Pyramid, index: int, region: Region) -> int:
    return 0 if region.wasteland or fails(pyramid, index, region) else region.tile.points


def temple_standing(pyramid: Pyramid) -> tuple[int, int]:
    """A pyramid's temple symbols, and the highest number among its temples."""
    symbols = number = 0
    for region in pyramid.regions:
        if region and region.tile.symbols and not region.wasteland:
            symbols += region.tile.symbols
            number = max(number, region.tile.number)
    return symbols, number


def temple_awards(position: Position) -> list[int]:
    return tokens_for(
        [temple_standing(player.pyramid) for player in position.players], position.temple_tokens
    )


def tokens_for(standings: list[tuple[int, int]], tokens: tuple[int, ...]) -> list[int]:
    ranking = sorted(standings, reverse=True)
    return [tokens[ranking.index((symbols, number))] if symbols else 0 for symbols, number in standings]


def count_of(pyramid: Pyramid, thing: str) -> int:
    """How many tiles of a colour or kind, or of wasteland, a god sees."""
    if thing == WASTELAND:
        return pyramid.colours.count(ANY)
    if thing in COLOUR_NAMES:
        return pyramid.colours.count(thing)
    return sum([region.tile.kind == thing for region in pyramid.regions if region and not region.wasteland])


def condition_holds(god: God, players: Sequence[Player], seat: int) -> bool:
    if god.kind == "set":
        return all(count_of(players[seat].pyramid, thing) for thing in god.things)
    if god.kind in ("most", "fewest"):
        counts = [count_of(player.pyramid, god.things[0]) for player in players]
        if god.kind == "fewest":
            return counts[seat] == min(counts)
        return counts[seat] > 0 and counts[seat] == max(counts)
    return not players[seat].god_cancelled


def god_points(players: Sequence[Player], seat: int) -> int:
    god = players[seat].god
    return god.points if god and condition_holds(god, players, seat) else 0


def leaders(position: Position, out: Collection[int] = ()) -> list[int]:
    """The seats that win if the game ends now, those that are `out` aside."""
    results = {
        seat: (score.total, len(position.players[seat].cubes))
        for seat, score in enumerate(scores(position))
        if seat not in out
    }
    return [seat for seat, result in results.items() if result == max(results.values())]
