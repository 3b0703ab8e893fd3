"""Tiles, gods and cubes in a player's words."""

from orbis_cli.rules.cubes import COLOUR_NAMES
from orbis_cli.rules.pieces import WASTELAND, God, Tile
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


def failure_mark(fails: bool, for_good: bool) -> str:
    return ("x" if for_good else "?") if fails else ""
