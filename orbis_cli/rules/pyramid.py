"""A player's pyramid: its shape, its open slots, and the forests and lakes in it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from orbis_cli.rules.cubes import ANY, COLOURS, Cubes, without
from orbis_cli.rules.pieces import Tile

LEFT, RIGHT = "left", "right"
EMPTY = "."
BASE = 5
ROWS = (range(5), range(5, 9), range(9, 12), range(12, 14))
SLOT_NAMES = tuple(
    f"{letter}{i + 1}" for letter, row in zip("ABCD", ROWS, strict=True) for i in range(len(row))
)
SLOT_INDEX = {name: index for index, name in enumerate(SLOT_NAMES)}
BENEATH: tuple[tuple[int, ...], ...] = ((),) * BASE + tuple(
    (lower[i], lower[i + 1]) for lower in ROWS[:-1] for i in range(len(lower) - 1)
)
NEIGHBOURS = tuple(
    (
        *(beside for beside in (index - 1, index + 1) if beside in row),
        *BENEATH[index],
        *(above for above, pair in enumerate(BENEATH) if index in pair),
    )
    for row in ROWS
    for index in row
)


class Region(NamedTuple):
    tile: Tile
    wasteland: bool = False
    cancelled: bool = False


class Pyramid(NamedTuple):
    regions: tuple[Region | None, ...] = (None,) * len(SLOT_NAMES)
    # One letter a slot: the region's colour, ANY for wasteland, or EMPTY.
    colours: str = EMPTY * len(SLOT_NAMES)

    @property
    def full(self) -> bool:
        return EMPTY not in self.colours

    @property
    def width(self) -> int:
        return BASE - self.colours.count(EMPTY, 0, BASE)

    def placed(self) -> list[tuple[int, Region]]:
        return [(index, region) for index, region in enumerate(self.regions) if region]


@lru_cache(maxsize=1 << 12)  # without it the strong bot takes an eighth longer
def open_slots(colours: str) -> Mapping[str, tuple[str, ...]]:
    """The slots that take each colour. Those under ANY take wasteland, and so are all that are open."""
    slots = dict.fromkeys(COLOURS + ANY, _open_ends(colours))
    for index in range(BASE, len(SLOT_NAMES)):
        left, right = BENEATH[index]
        beneath = colours[left] + colours[right]
        if colours[index] != EMPTY or EMPTY in beneath:
            continue
        for colour in slots:
            if colour == ANY or colour in beneath or ANY in beneath:
                slots[colour] += (SLOT_NAMES[index],)
    return slots


def _open_ends(colours: str) -> tuple[str, ...]:
    row_a = colours[:BASE]
    if EMPTY not in row_a:
        return ()
    return (RIGHT,) if row_a[0] == EMPTY else (LEFT, RIGHT)


def index_of(pyramid: Pyramid, slot: str) -> int:
    """Where a tile placed at `slot` ends up."""
    if slot == LEFT:
        return 0
    return pyramid.width if slot == RIGHT else SLOT_INDEX[slot]


def place(pyramid: Pyramid, slot: str, region: Region) -> Pyramid:
    index = index_of(pyramid, slot)
    regions, colours = list(pyramid.regions), pyramid.colours
    if slot == LEFT:
        # While row A has room the last slot of every row is empty, so one shift moves all four rows.
        regions, colours = [None, *regions[:-1]], EMPTY + colours[:-1]
    regions[index] = region
    colour = ANY if region.wasteland else region.tile.colour
    return Pyramid(tuple(regions), f"{colours[:index]}{colour}{colours[index + 1 :]}")


def watched_slots(tile: Tile, index: int) -> tuple[int, ...]:
    return BENEATH[index] if tile.kind == "lake" else NEIGHBOURS[index]


def unmet_needs(pyramid: Pyramid, index: int, tile: Tile) -> Cubes:
    """The symbols of the forest or lake at `index` for which it has no tile."""
    around = "".join([pyramid.colours[other] for other in watched_slots(tile, index)])
    tiles = around.replace(EMPTY, "")
    coloured = tile.needs.replace(ANY, "")
    wastelands = tiles.count(ANY)
    lacking = without(coloured, tiles)[wastelands:]
    unused_tiles = len(tiles) - (len(coloured) - len(lacking))
    return lacking + ANY * (tile.needs.count(ANY) - unused_tiles)
