"""A pyramid: its regions, and the slots that are open."""

from orbis_cli.messages import Term
from orbis_cli.render.frame import Text
from orbis_cli.render.picture.blocks import WIDTH, Block
from orbis_cli.render.picture.emblems import emblem, emblem_name
from orbis_cli.render.picture.shapes import FILLS, fitted, hexagon, target, text
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    LOST,
    region_mark,
    slot_takes,
    special_kind,
    tile_name,
)
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.pieces import WASTELAND
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, Region, open_slots

_HEX_WIDTH, _HEX_RADIUS, _ROW_HEIGHT = 80, 44, 69


def pyramid_block(pyramid: Pyramid, top: float, marked: int | None, over: bool) -> Block:
    is_open = () if over else open_slots(pyramid.colours)[ANY]
    shown = [[i for i in row if pyramid.regions[i] or SLOT_NAMES[i] in is_open] for row in ROWS]
    levels = max(1, sum(map(bool, shown)))
    base, start = top + _HEX_RADIUS + 4 + (levels - 1) * _ROW_HEIGHT, (WIDTH - pyramid.width * _HEX_WIDTH) / 2
    parts: list[str] = []
    for level, row in enumerate(shown):
        for index in row:
            x, y = start + (index - ROWS[level][0] + (level + 1) / 2) * _HEX_WIDTH, base - level * _ROW_HEIGHT
            name, region = SLOT_NAMES[index], pyramid.regions[index]
            if region:
                failure = region_mark(pyramid, index, region, over)
                parts.append(_region(x, y, name, region, failure, index == marked, over))
            else:
                parts.append(
                    _open_slot(x, y, name, slot_takes(pyramid, name, Term("any colour, short", "any")) or "")
                )
    for end, x in ((LEFT, start - 23), (RIGHT, WIDTH - start + (23 if pyramid.width else 0))):
        if end in is_open:
            label = text(x, base + 4, end, 12, "faint", True, "middle")
            spoken = Term("slot", "row A, {end}", end=end)
            parts.append(target("slot", end, spoken, hexagon(x, base, 25, None) + label))
    return Block("".join(parts), base + _HEX_RADIUS + 8)


def _open_slot(x: float, y: float, name: str, takes: Text) -> str:
    drawn = hexagon(x, y, _HEX_RADIUS - 3, None) + text(x, y - 3, name, 14, "faint", True, "middle")
    drawn += fitted(x, y + 14, takes, 66, 12, "faint", anchor="middle")
    return target("slot", name, Term("slot", "slot {slot}, takes {colours}", slot=name, colours=takes), drawn)


def _region(x: float, y: float, name: str, region: Region, failure: str, marked: bool, over: bool) -> str:
    tile = region.tile
    if region.wasteland:
        colour, points, kind, drawing = ANY, "-1", str(KIND_NAMES[WASTELAND]), WASTELAND
    else:
        colour, kind, drawing = tile.colour, special_kind(tile), emblem_name(tile)
        points = "0" if failure == "x" else f"{tile.points}{failure}"
    parts = [
        hexagon(x, y, _HEX_RADIUS, FILLS[colour], marked),
        text(x, y - 29, name, 10, "", anchor="middle"),
        emblem(drawing, x - 18, y - 11, 30),
        fitted(x + 17, y - 4, f"{colour} {points}", 37, 17, "", bold=True, anchor="middle"),
        fitted(x, y + 16, kind, 70, 12, "", anchor="middle"),
        fitted(x, y + 28, _detail(region, failure, over), 50, 11, "", anchor="middle"),
    ]
    spoken = Term("spoken", "{slot}: {tile}", slot=name, tile=kind if region.wasteland else tile_name(tile))
    return target("region", name, spoken, "".join(parts))


def _detail(region: Region, failure: str, over: bool) -> Text:
    tile = region.tile
    if region.wasteland:
        return ""
    if failure == "x":
        return Term("tile, 10 columns", "cancelled") if over or region.cancelled else LOST
    if tile.infinity:
        return Term("tile, 10 columns", "inf. {colour}", colour=tile.infinity)
    if tile.symbols:
        return Term("tile, 10 columns", "{symbols} (no. {number})", symbols=tile.symbols, number=tile.number)
    return tile.needs
