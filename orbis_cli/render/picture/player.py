"""One player's name, score, cubes, god and pyramid."""

from typing import assert_never

from orbis_cli.messages import Message, Term
from orbis_cli.notation.write import as_taught
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Text
from orbis_cli.render.picture.cards import emblem, emblem_name, god_card, points_label
from orbis_cli.render.picture.market import god_label
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import (
    CUBE,
    FILLS,
    INNER,
    MARGIN,
    WIDTH,
    Block,
    cubes,
    fitted,
    hexagon,
    paragraph,
    target,
    text,
)
from orbis_cli.render.sentences.entries import landing_slot
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    LOST,
    god_mark,
    region_mark,
    resigned,
    slot_takes,
    special_kind,
    tile_name,
)
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.pieces import WASTELAND
from orbis_cli.rules.position import Player
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, Region, open_slots
from orbis_cli.rules.scoring import Score

_MOST_LABEL = 64
_HEX_WIDTH, _HEX_RADIUS, _ROW_HEIGHT = 80, 44, 69


def player_block(sight: Sight, index: int, score: Score) -> Block:
    player, total = sight.position.players[index], points_label(score.total)
    name_room = INNER - measured(total, 18, bold=True) - 12
    name, top = paragraph(MARGIN, 8, _name_and_role(sight, index), name_room, 16, bold=True)
    breakdown = Message(
        "regions {regions}, temple {temple}, wasteland {wasteland}, god {god}", **score._asdict()
    )
    parts = [
        f'<path d="M{MARGIN} 3H{WIDTH - MARGIN}" stroke="#9aa0a8"/>',
        name,
        text(WIDTH - MARGIN, 24, total, 18, bold=True, anchor="end"),
        _cubes_held(player, top),
        _infinity_held(player, top) if player.infinity else "",
        fitted(MARGIN, top + 36, breakdown, INNER, 12, "faint"),
    ]
    top += 42
    last = sight.turns[-1] if sight.turns and sight.turns[-1].before.seat == index else None
    if player.god:
        words = god_label(player.god, god_mark(sight.position, index, score, sight.over), sight.over)
        card, bottom = god_card(MARGIN, top + 2, INNER, words, marked=bool(last and last.move.god))
        parts.append(target("owned-god", player.god.id, words, card))
        top = bottom + 5
    marked = landing_slot(last) if last and last.move.slot else None
    pyramid = pyramid_block(player.pyramid, top, marked, sight.over)
    return Block(f'<g data-seat="{index}">{"".join(parts)}{pyramid.svg}</g>', pyramid.height)


def _cubes_held(player: Player, top: float) -> str:
    if not player.cubes:
        return fitted(MARGIN, top + 16, Term("holdings", "no cubes"), INNER / 2, 12, "faint")
    label = Term("holdings", "cubes")
    room = min(measured(label, 12), _MOST_LABEL)
    return fitted(MARGIN, top + 16, label, room, 12, "faint") + cubes(
        MARGIN + room + 6, top + 3, player.cubes
    )


def _infinity_held(player: Player, top: float) -> str:
    x = WIDTH - MARGIN - len(player.infinity) * CUBE
    label = fitted(x - 5, top + 16, Term("holdings", "infinity"), _MOST_LABEL, 12, "faint", anchor="end")
    spoken = Term("spoken", "infinity tokens: {colours}", colours=player.infinity)
    return target("infinity", player.infinity, spoken, label + cubes(x, top + 3, player.infinity))


def _name_and_role(sight: Sight, index: int) -> Text:
    seat, phase = sight.game.seats[index], sight.phase
    if seat.resigned:
        return resigned(seat.name)
    match phase:
        case Over():
            return Term("player", "{name} - winner", name=seat.name) if index in phase.winners else seat.name
        case ToMove() | BotsDue():
            moves_next = index == sight.game.signer_at(sight.position)
            return Term("player", "{name} - to move", name=seat.name) if moves_next else seat.name
        case Joining() | Agreeing():
            return seat.name
        case _:
            assert_never(phase)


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
            label = text(x, base + 4, as_taught(end), 12, "faint", True, "middle")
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
