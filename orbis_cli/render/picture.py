"""A game as an SVG picture, upright and narrow, for a phone's screen."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from orbis_cli.compose.reach import Reach
from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.sight import Sight
from orbis_cli.render import story
from orbis_cli.render.entries import landing_slot, told
from orbis_cli.render.frame import Text, clipped, width_of
from orbis_cli.render.notices import notices
from orbis_cli.render.reach import nothing_to_build, reaches_in
from orbis_cli.render.shapes import CUBE, FILLS, PAPER, box, cubes, hexagon, paragraph, target, text
from orbis_cli.render.words import (
    FREE,
    KIND_NAMES,
    LOST,
    god_effect,
    god_mark,
    point_count,
    reach_told,
    region_mark,
    resigned,
    slot_takes,
    special_kind,
    tile_effect,
    tile_name,
    waiver,
)
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.pieces import WASTELAND, God
from orbis_cli.rules.position import Position, stack_sizes
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, Region, open_slots
from orbis_cli.rules.scoring import Score, scores

WIDTH = 420
FONT = "Roboto, 'Segoe UI', Helvetica, Arial, sans-serif"
_MARGIN = 8
_INNER = WIDTH - 2 * _MARGIN
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 130, 126, 7
_HEX_WIDTH, _HEX_RADIUS, _ROW_HEIGHT = 80, 44, 69
KEY = Message("R red, Y yellow, G green, B blue, W white, * any. A heavy outline marks the last move.")
_OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="orbis-board"'


class Block(NamedTuple):
    svg: str
    height: float


def looks_like_picture(raw: bytes) -> bool:
    return raw.startswith(_OPENING.encode())


def picture(sight: Sight) -> str:
    parts, top = [], 0.0
    for block in [_header(sight), *table_blocks(sight), _footer(sight)]:
        parts.append(f'<g transform="translate(0 {top:g})">{block.svg}</g>')
        top += block.height
    size = f'viewBox="0 0 {WIDTH} {top:g}" width="{WIDTH}" height="{top:g}" font-family="{FONT}"'
    return "\n".join(
        [f"{_OPENING} {size}>", f'<rect width="100%" height="100%" fill="{PAPER}"/>', *parts, "</svg>\n"]
    )


def table_blocks(sight: Sight) -> list[Block]:
    """The market, the gods and tokens, and each player."""
    players = [_player(sight, seat, score) for seat, score in enumerate(scores(sight.position))]
    return [_market(sight), _gods_and_tokens(sight), *players]


def _lines(top: float, lines: list[tuple[Text, int, str, bool]]) -> Block:
    parts = []
    for words, size, style, bold in lines:
        svg, top = paragraph(_MARGIN, top + 2, words, _INNER, size, style, bold)
        parts.append(svg)
    return Block("".join(parts), top + 6)


def _header(sight: Sight) -> Block:
    last = [(told(sight.events[-1]), 13, "mark", False)] if sight.events else []
    if line := nothing_to_build(sight):
        last.append((line, 13, "ink", False))
    return _lines(
        6,
        [(f"ORBIS  {sight.game.name}", 14, "faint", False), (story.headline(sight), 18, "ink", True), *last],
    )


def _footer(sight: Sight) -> Block:
    record = sight.game
    stamp = Message("After turn {turn}, hash {hash}.", turn=record.position.turn, hash=record.short_hash)
    return _lines(4, [(line, 12, "faint", False) for line in (*notices(sight), Sentences(KEY, stamp))])


def _market(sight: Sight) -> Block:
    last_cell = sight.turns[-1].move.cell if sight.turns else None
    reaches = reaches_in(sight)
    cards = [_card(sight.position, cell, cell == last_cell, reaches.get(cell)) for cell in CELLS]
    return Block("".join(cards), SIDE * (_CARD_HEIGHT + _GAP) + 4)


def _card(position: Position, cell: int, marked: bool, reach: Reach | None) -> str:
    x, y = _MARGIN + cell % SIDE * (_CARD_WIDTH + _GAP), 3 + cell // SIDE * (_CARD_HEIGHT + _GAP)
    tile, name = position.market[cell], CELL_NAMES[cell]
    parts = [box(x, y, _CARD_WIDTH, _CARD_HEIGHT, marked=marked), text(x + 50, y + 18, name, 14, bold=True)]
    if tile is None:
        return "".join(
            [
                *parts,
                hexagon(x + 25, y + 27, 22, None),
                text(x + 50, y + 38, Term("market", "face down"), 13, "faint"),
            ]
        )
    lying, effect = position.cubes[cell], tile_effect(tile)
    parts += [
        hexagon(x + 25, y + 27, 22, FILLS[tile.colour]),
        text(x + 25, y + 34, tile.colour, 20, "", bold=True, anchor="middle"),
        text(x + _CARD_WIDTH - 7, y + 18, _points(tile.points), 14, bold=True, anchor="end"),
        text(x + 50, y + 34, KIND_NAMES[tile.kind], 13),
        text(x + 6, y + 64, effect, min(13, 250 // width_of(str(effect)))) if tile.kind != "plain" else "",
        _cube_row(x + 6, y + 70, Term("price", "cost") if tile.cost else FREE, tile.cost),
        _cube_row(x + 6, y + 91, Term("cubes on a tile", "holds"), lying) if lying else "",
    ]
    if reach:
        parts.append(text(x + 50, y + 49, reach_told(reach), 12, "faint" if reach == "flip" else "ink", True))
    if reach and (lowered := waiver(tile, position.mover.infinity)):
        parts.append(text(x + 6, y + 120, lowered, 11, "faint"))
    nothing = Term("no cubes", "nothing")
    label = Message(
        "{cell}: {tile}, {points}, cost {cost}, {effect}, holds {cubes}",
        cell=name,
        tile=tile_name(tile),
        points=point_count(tile.points),
        cost=tile.cost or nothing,
        effect=effect,
        cubes=lying or nothing,
    )
    return target("cell", name, label, "".join(parts))


def _points(points: int) -> Words:
    return Term("points, short", "{points} pt", points=points)


def _cube_row(x: float, y: float, label: Words, letters: str) -> str:
    """A card has room for five cubes. More are counted by colour, in the label's room if need be."""
    many = len(letters) > 5
    if many and len(set(letters)) > 3:
        return cubes(x, y, letters, counted=True)
    return text(x, y + 13, label, 12, "faint") + cubes(x + 36, y, letters, counted=many)


def _gods_and_tokens(sight: Sight) -> Block:
    position, parts, top = sight.position, [], 0.0
    for god in position.gods if not all(player.god for player in position.players) else ():
        words = _god_label(god)
        svg, bottom = paragraph(_MARGIN + 8, top + 7, words, _INNER - 16)
        parts.append(target("god", god.id, words, box(_MARGIN, top + 1, _INNER, bottom - top + 6) + svg))
        top = bottom + 11
    parts.append(text(_MARGIN, top + 21, Term("heading", "Temple tokens"), 13))
    for n, token in enumerate(position.temple_tokens):
        x = 126 + n * 32
        drawn = hexagon(x, top + 17, 16, FILLS["W"]) + text(x, top + 22, str(token), 14, "", True, "middle")
        spoken = Term("spoken", "temple token, {points}", points=point_count(token))
        parts.append(target("token", str(token), spoken, drawn))
    left = Message("Left by era: {stacks}", stacks=", ".join(map(str, stack_sizes(position))))
    parts.append(text(WIDTH - _MARGIN, top + 21, left, 13, "faint", anchor="end"))
    return Block("".join(parts), top + 40)


def _god_label(god: God, failure: str = "", over: bool = False) -> Words:
    effect = god_effect(god)
    if failure == "?":
        return Message("God {god}: {effect} (not met yet)", god=god.id, effect=effect)
    if failure == "x" and god.things and not over:
        return Message("God {god}: {effect} (lost)", god=god.id, effect=effect)
    if failure == "x":
        return Message("God {god}: {effect} (not met)", god=god.id, effect=effect)
    return Message("God {god}: {effect}", god=god.id, effect=effect)


def _player(sight: Sight, index: int, score: Score) -> Block:
    player = sight.position.players[index]
    name, top = paragraph(_MARGIN, 8, _name_and_role(sight, index), _INNER - 80, 16, bold=True)
    parts = [f'<path d="M{_MARGIN} 3H{WIDTH - _MARGIN}" stroke="#9aa0a8"/>', name]
    parts.append(text(WIDTH - _MARGIN, 24, _points(score.total), 18, bold=True, anchor="end"))
    parts += [
        text(
            _MARGIN,
            top + 16,
            Term("holdings", "cubes") if player.cubes else Term("holdings", "no cubes"),
            12,
            "faint",
        ),
        cubes(48, top + 3, player.cubes),
    ]
    if player.infinity:
        x = WIDTH - _MARGIN - len(player.infinity) * CUBE
        drawn = text(x - 5, top + 16, Term("holdings", "infinity"), 12, "faint", anchor="end")
        spoken = Term("spoken", "infinity tokens: {colours}", colours=player.infinity)
        parts.append(target("infinity", player.infinity, spoken, drawn + cubes(x, top + 3, player.infinity)))
    breakdown = Message(
        "regions {regions}, temple {temple}, wasteland {wasteland}, god {god}", **score._asdict()
    )
    parts.append(text(_MARGIN, top + 36, breakdown, 12, "faint"))
    top += 42
    last = sight.turns[-1] if sight.turns and sight.turns[-1].before.seat == index else None
    if player.god:
        words = _god_label(player.god, god_mark(sight.position, index, score, sight.over), sight.over)
        svg, bottom = paragraph(_MARGIN + 8, top + 6, words, _INNER - 16)
        card = box(_MARGIN, top + 2, _INNER, bottom - top + 3, marked=bool(last and last.move.god))
        parts.append(target("owned-god", player.god.id, words, card + svg))
        top = bottom + 10
    marked = landing_slot(last) if last and last.move.slot else None
    pyramid = _pyramid(player.pyramid, top, marked, sight.over)
    return Block(f'<g data-seat="{index}">{"".join(parts)}{pyramid.svg}</g>', pyramid.height)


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


def _pyramid(pyramid: Pyramid, top: float, marked: int | None, over: bool) -> Block:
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
                drawn = "".join(_region(x, y, name, region, failure, index == marked, over))
                what = KIND_NAMES[WASTELAND] if region.wasteland else tile_name(region.tile)
                spoken = Term("spoken", "{slot}: {tile}", slot=name, tile=what)
                parts.append(target("region", name, spoken, drawn))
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
    drawn += text(x, y + 14, takes, 12, "faint", anchor="middle")
    return target("slot", name, Term("slot", "slot {slot}, takes {colours}", slot=name, colours=takes), drawn)


def _region(
    x: float, y: float, name: str, region: Region, failure: str, marked: bool, over: bool
) -> Iterator[str]:
    tile = region.tile
    if region.wasteland:
        colour, points, kind = ANY, "-1", str(KIND_NAMES[WASTELAND])
    else:
        colour, kind = tile.colour, special_kind(tile)
        points = "0" if failure == "x" else f"{tile.points}{failure}"
    yield hexagon(x, y, _HEX_RADIUS, FILLS[colour], marked)
    yield text(x, y - 24, name, 11, "", anchor="middle")
    yield text(x, y - 4, f"{colour} {points}", 19, "", bold=True, anchor="middle")
    yield text(x, y + 11, kind, 13, "", anchor="middle")
    yield text(x, y + 24, clipped(_detail(region, failure, over), 10), 11, "", anchor="middle")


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
