"""Conditions that can no longer be met, whatever anyone plays."""

from orbis_cli.rules.cubes import ANY, COLOURS
from orbis_cli.rules.pieces import TILE_KINDS, WASTELAND
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import BASE, EMPTY, Pyramid, unmet_needs
from orbis_cli.rules.scoring import count_of


def region_is_lost(pyramid: Pyramid, index: int) -> bool:
    """Whether a forest or lake fails even if wasteland, which is any colour, fills every empty slot."""
    region = pyramid.regions[index]
    if region is None or region.wasteland or not region.tile.needs:
        return False
    # Each tile that row A gains on its left moves the whole pyramid one slot on.
    for shift in range(BASE - pyramid.width + 1):
        shifted = (EMPTY * shift + pyramid.colours)[: len(pyramid.colours)]
        filled = pyramid._replace(colours=shifted.replace(EMPTY, ANY))
        if not unmet_needs(filled, index + shift, region.tile):
            return False
    return True


def god_is_lost(position: Position, seat: int) -> bool:
    """Only what counting proves: costs and the colours of open slots are taken to be no obstacle."""
    pyramid, god = position.players[seat].pyramid, position.players[seat].god
    if god is None or not god.things:
        return False
    if god.kind == "set":
        return _set_is_lost(position, pyramid, god.things)
    thing = god.things[0]
    rivals = [player.pyramid for other, player in enumerate(position.players) if other != seat]
    if god.kind == "most":
        return _at_most(position, pyramid, thing) < max(1, *(count_of(rival, thing) for rival in rivals))
    return any(_at_most(position, rival, thing) < count_of(pyramid, thing) for rival in rivals)


def _set_is_lost(position: Position, pyramid: Pyramid, things: tuple[str, ...]) -> bool:
    lacking = {thing for thing in things if not count_of(pyramid, thing)}
    # One tile can bring both a colour and a kind.
    tiles_needed = max(len(lacking - set(COLOURS)), len(lacking - set(TILE_KINDS)))
    if tiles_needed > pyramid.colours.count(EMPTY):
        return True
    return any(not _at_most(position, pyramid, thing) for thing in lacking)


def _at_most(position: Position, pyramid: Pyramid, thing: str) -> int:
    room = pyramid.colours.count(EMPTY)
    if thing != WASTELAND:
        untaken = [tile for tiles in (position.market, *position.stacks) for tile in tiles if tile]
        room = min(room, sum(thing in (tile.colour, tile.kind) for tile in untaken))
    return count_of(pyramid, thing) + room
