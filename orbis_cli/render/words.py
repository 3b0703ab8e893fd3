"""Tiles, gods and cubes in a player's words."""

from orbis_cli.rules.cubes import COLOUR_NAMES, COLOURS
from orbis_cli.rules.pieces import WASTELAND, God, Tile
from orbis_cli.rules.position import Player
from orbis_cli.rules.pyramid import Pyramid, Region, open_slots
from orbis_cli.rules.scoring import Score, fails
from orbis_cli.text import counted, listed


def tile_name(tile: Tile) -> str:
    return f"{COLOUR_NAMES[tile.colour]} {'region' if tile.kind == 'plain' else tile.kind}"


def tile_effect(tile: Tile) -> str:
    match tile.kind:
        case "farm":
            return f"gives infinity {tile.infinity}" if tile.infinity else f"gives {tile.cubes}"
        case "village":
            return f"give up {tile.offering} more"
        case "volcano":
            return f"burn {tile.cubes}"
        case "forest":
            return f"next to {tile.needs}"
        case "lake":
            return f"on top of {tile.needs}"
        case "temple":
            return f"{counted(tile.symbols, 'symbol')}, no. {tile.number}"
    return "no effect"


def things(thing: str) -> str:
    if thing in COLOUR_NAMES:
        return f"{COLOUR_NAMES[thing]} tiles"
    return {WASTELAND: "wasteland tiles", "volcano": "volcanoes"}.get(thing, f"{thing}s")


def a_thing(thing: str) -> str:
    return f"a {COLOUR_NAMES[thing]} tile" if thing in COLOUR_NAMES else f"a {thing}"


def god_effect(god: God) -> str:
    points = counted(god.points, "point")
    match god.kind:
        case "gift":
            return f"{points}, and gain {counted(god.gift, 'cube')}"
        case "sacrifice":
            return f"{points} if you give up {counted(god.offering, 'cube')}"
        case "most" | "fewest":
            return f"{points} for the {god.kind} {things(god.things[0])}"
        case "set":
            return f"{points} for {listed(map(a_thing, god.things))}"
    return points


def region_mark(pyramid: Pyramid, index: int, region: Region, over: bool) -> str:
    return _failure_mark(fails(pyramid, index, region), over or region.cancelled)


def god_mark(player: Player, score: Score, over: bool) -> str:
    failed = player.god is not None and score.god < player.god.points
    return _failure_mark(failed, over or player.god_cancelled)


def _failure_mark(failed: bool, for_good: bool) -> str:
    return ("x" if for_good else "?") if failed else ""


def slot_takes(pyramid: Pyramid, slot: str, all_colours: str) -> str:
    """The colours that a slot takes, or nothing if it is not open."""
    slots = open_slots(pyramid.colours)
    colours = [colour for colour in COLOURS if slot in slots[colour]]
    return all_colours if len(colours) == len(COLOURS) else " or ".join(colours)
