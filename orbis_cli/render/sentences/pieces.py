"""Tiles, gods and cubes in a player's words."""

from orbis_cli.compose.fill import waived
from orbis_cli.compose.outcome import Statements as Statements
from orbis_cli.compose.outcome import god_is_lost, region_is_lost
from orbis_cli.messages import Either, Names, Plural, Sentences, Term, Words
from orbis_cli.rules.cubes import ANY, COLOURS
from orbis_cli.rules.names import colour_name, god_name
from orbis_cli.rules.pieces import WASTELAND, God, Tile
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT, Pyramid, Region, open_slots
from orbis_cli.rules.scoring import Score, fails

KIND_NAMES = {
    "plain": Term("kind of tile", "region"),
    "farm": Term("kind of tile", "farm"),
    "village": Term("kind of tile", "village"),
    "volcano": Term("kind of tile", "volcano"),
    "forest": Term("kind of tile", "forest"),
    "lake": Term("kind of tile", "lake"),
    "temple": Term("kind of tile", "temple"),
    WASTELAND: Term("kind of tile", "wasteland"),
}
_MANY_OF_KIND = {
    "farm": Term("tiles of a kind", "farms"),
    "village": Term("tiles of a kind", "villages"),
    "volcano": Term("tiles of a kind", "volcanoes"),
    "forest": Term("tiles of a kind", "forests"),
    "lake": Term("tiles of a kind", "lakes"),
    "temple": Term("tiles of a kind", "temples"),
    WASTELAND: Term("tiles of a kind", "wasteland tiles"),
}
FREE = Term("price", "free")
LOST = Term("condition that can no longer be met", "lost")


class Series(Sentences):
    """Labels that stand side by side, with commas between them."""

    separator = ", "


class GodWord(Words):
    """What a player types for a god: its name where that is translated, and else its id."""

    def __init__(self, god: God) -> None:
        super().__init__(())
        self._god = god

    def __str__(self) -> str:
        name = str(god_name(self._god))
        return self._god.id if name == self._god.name else name


def tile_name(tile: Tile) -> Words:
    return Term("tile", "{colour} {kind}", colour=colour_name(tile.colour), kind=KIND_NAMES[tile.kind])


def special_kind(tile: Tile) -> str:
    """The kind, where a plain tile needs no word."""
    return "" if tile.kind == "plain" else str(KIND_NAMES[tile.kind])


def short_points(points: int) -> Words:
    return Term("points, short", "{points}pt", points=points)


def price(tile: Tile) -> Words:
    return Term("price", "cost {cubes}", cubes=tile.cost) if tile.cost else FREE


def waiver(tile: Tile, infinity: str) -> Words | None:
    cubes = waived(tile.cost, infinity)
    return Term("price", "infinity waives {cubes}", cubes=cubes) if cubes else None


def holding(cubes: str) -> Words:
    return Term("cubes on a tile", "holds {cubes}", cubes=cubes or "-")


def tile_effect(tile: Tile) -> Words:
    match tile.kind:
        case "farm" if tile.infinity:
            return Term("effect", "gives infinity {colour}", colour=tile.infinity)
        case "farm":
            return Term("effect", "gives {cubes}", cubes=tile.cubes)
        case "village":
            return Term("effect", "give up {count} more", count=tile.offering)
        case "volcano":
            return Term("effect", "burn {cubes}", cubes=tile.cubes)
        case "forest":
            return Term("effect", "next to {colours}", colours=tile.needs)
        case "lake":
            return Term("effect", "on top of {colours}", colours=tile.needs)
        case "temple":
            return Plural(
                "{count} symbol, no. {number}",
                "{count} symbols, no. {number}",
                tile.symbols,
                number=tile.number,
            )
    return Term("effect", "no effect")


def things(thing: str) -> Words:
    if thing in _MANY_OF_KIND:
        return _MANY_OF_KIND[thing]
    return Term("tiles of a colour", "{colour} tiles", colour=colour_name(thing))


def a_thing(thing: str) -> Words:
    if thing in KIND_NAMES:
        return Term("one tile", "a {kind}", kind=KIND_NAMES[thing])
    if thing == ANY:
        return Term("one tile", "a tile of any colour")
    return Term("one tile", "a {colour} tile", colour=colour_name(thing))


def point_count(points: int) -> Words:
    return Plural("{count} point", "{count} points", points)


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def point_change(points: int) -> Words:
    return Plural("{signed} point", "{signed} points", points, signed=signed(points))


def slot_place(slot: str | None) -> Words:
    if slot == LEFT:
        return Term("place in a pyramid", "on the left")
    if slot == RIGHT:
        return Term("place in a pyramid", "on the right")
    return Term("place in a pyramid", "at {slot}", slot=slot)


def cube_count(cubes: int) -> Words:
    return Plural("{count} cube", "{count} cubes", cubes)


def god_effect(god: God) -> Words:
    points = point_count(god.points)
    match god.kind:
        case "gift":
            return Term("effect", "{points}, and gain {cubes}", points=points, cubes=cube_count(god.gift))
        case "sacrifice":
            return Term(
                "effect", "{points} if you give up {cubes}", points=points, cubes=cube_count(god.offering)
            )
        case "most":
            return Term("effect", "{points} for the most {tiles}", points=points, tiles=things(god.things[0]))
        case "fewest":
            return Term(
                "effect", "{points} for the fewest {tiles}", points=points, tiles=things(god.things[0])
            )
        case "set":
            return Term(
                "effect", "{points} for {tiles}", points=points, tiles=Names(map(a_thing, god.things))
            )
    return points


def resigned(name: str) -> Words:
    return Term("player", "{name} (resigned)", name=name)


def region_mark(pyramid: Pyramid, index: int, region: Region, over: bool) -> str:
    return _failure_mark(
        fails(pyramid, index, region), over or region.cancelled or region_is_lost(pyramid, index)
    )


def god_mark(position: Position, seat: int, score: Score, over: bool) -> str:
    player = position.players[seat]
    failed = player.god is not None and score.god < player.god.points
    return _failure_mark(failed, over or player.god_cancelled or god_is_lost(position, seat))


def _failure_mark(failed: bool, for_good: bool) -> str:
    return ("x" if for_good else "?") if failed else ""


def slot_takes(pyramid: Pyramid, slot: str, all_colours: Words) -> Words | None:
    """The colours that a slot takes, or None if it is not open."""
    slots = open_slots(pyramid.colours)
    colours = [colour for colour in COLOURS if slot in slots[colour]]
    if len(colours) == len(COLOURS):
        return all_colours
    return Either(colours) if colours else None
