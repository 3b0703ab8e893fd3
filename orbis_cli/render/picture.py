"""A game as an SVG picture, upright and narrow, for a phone's screen."""

from collections.abc import Iterator
from typing import NamedTuple

from orbis_cli.record.game import Game
from orbis_cli.render import story
from orbis_cli.render.shapes import CUBE, FILLS, PAPER, box, cubes, hexagon, paragraph, target, text
from orbis_cli.render.words import god_effect, god_mark, region_mark, slot_takes, tile_effect, tile_name
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.position import Position, stack_sizes
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, Region, open_slots
from orbis_cli.rules.scoring import Score, scores
from orbis_cli.text import counted

WIDTH = 420
FONT = "Roboto, 'Segoe UI', Helvetica, Arial, sans-serif"
_MARGIN = 8
_INNER = WIDTH - 2 * _MARGIN
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 130, 112, 7
_HEX_WIDTH, _HEX_RADIUS, _ROW_HEIGHT = 80, 44, 69
_GOD_FAILURES = {"": "", "?": " (not met yet)", "x": " (not met)"}
_OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="orbis-board"'


class Block(NamedTuple):
    svg: str
    height: float


def looks_like_picture(raw: bytes) -> bool:
    return raw.startswith(_OPENING.encode())


def picture(game: Game) -> str:
    parts, top = [], 0.0
    for block in [_header(game), *table_blocks(game), _footer(game)]:
        parts.append(f'<g transform="translate(0 {top:g})">{block.svg}</g>')
        top += block.height
    size = f'viewBox="0 0 {WIDTH} {top:g}" width="{WIDTH}" height="{top:g}" font-family="{FONT}"'
    return "\n".join(
        [f"{_OPENING} {size}>", f'<rect width="100%" height="100%" fill="{PAPER}"/>', *parts, "</svg>\n"]
    )


def table_blocks(game: Game) -> list[Block]:
    """The market, the gods and tokens, and each player."""
    players = [_player(game, seat, score) for seat, score in enumerate(scores(game.position))]
    return [_market(game), _gods_and_tokens(game), *players]


def _lines(top: float, lines: list[tuple[str, int, str, bool]]) -> Block:
    parts = []
    for words, size, style, bold in lines:
        svg, top = paragraph(_MARGIN, top + 2, words, _INNER, size, style, bold)
        parts.append(svg)
    return Block("".join(parts), top + 6)


def _header(game: Game) -> Block:
    last = [(story.told(game.events[-1]), 13, "mark", False)] if game.events else []
    return _lines(
        6, [(f"ORBIS  {game.name}", 14, "faint", False), (story.headline(game), 18, "ink", True), *last]
    )


def _footer(game: Game) -> Block:
    key = "R red, Y yellow, G green, B blue, W white, * any. A heavy outline marks the last move. "
    stamp = f"After turn {game.position.turn}, hash {game.short_hash}."
    return _lines(4, [(line, 12, "faint", False) for line in (*story.notices(game), key + stamp)])


def _market(game: Game) -> Block:
    last_cell = game.turns[-1].move.cell if game.turns else None
    cards = [_card(game.position, cell, cell == last_cell) for cell in CELLS]
    return Block("".join(cards), SIDE * (_CARD_HEIGHT + _GAP) + 4)


def _card(position: Position, cell: int, marked: bool) -> str:
    x, y = _MARGIN + cell % SIDE * (_CARD_WIDTH + _GAP), 3 + cell // SIDE * (_CARD_HEIGHT + _GAP)
    tile, name = position.market[cell], CELL_NAMES[cell]
    parts = [box(x, y, _CARD_WIDTH, _CARD_HEIGHT, marked=marked), text(x + 50, y + 18, name, 14, bold=True)]
    if tile is None:
        return "".join(
            [*parts, hexagon(x + 25, y + 27, 22, None), text(x + 50, y + 38, "face down", 13, "faint")]
        )
    lying, effect = position.cubes[cell], tile_effect(tile)
    parts += [
        hexagon(x + 25, y + 27, 22, FILLS[tile.colour]),
        text(x + 25, y + 34, tile.colour, 20, "", bold=True, anchor="middle"),
        text(x + _CARD_WIDTH - 7, y + 18, f"{tile.points} pt", 14, bold=True, anchor="end"),
        text(x + 50, y + 34, tile_name(tile).split()[1], 13),
        text(x + 6, y + 64, effect, min(13, 250 // len(effect))) if tile.kind != "plain" else "",
        _cube_row(x + 6, y + 70, "cost" if tile.cost else "free", tile.cost),
        _cube_row(x + 6, y + 91, "holds", lying) if lying else "",
    ]
    label = (
        f"{name}: {tile_name(tile)}, {counted(tile.points, 'point')}, cost {tile.cost or 'nothing'}, "
        f"{effect}, holds {lying or 'nothing'}"
    )
    return target("cell", name, label, "".join(parts))


def _cube_row(x: float, y: float, label: str, letters: str) -> str:
    """A card has room for five cubes. More are counted by colour, in the label's room if need be."""
    many = len(letters) > 5
    if many and len(set(letters)) > 3:
        return cubes(x, y, letters, counted=True)
    return text(x, y + 13, label, 12, "faint") + cubes(x + 36, y, letters, counted=many)


def _gods_and_tokens(game: Game) -> Block:
    position, parts, top = game.position, [], 0.0
    for god in position.gods if not all(player.god for player in position.players) else ():
        words = f"God {god.id}: {god_effect(god)}"
        svg, bottom = paragraph(_MARGIN + 8, top + 7, words, _INNER - 16)
        parts.append(target("god", god.id, words, box(_MARGIN, top + 1, _INNER, bottom - top + 6) + svg))
        top = bottom + 11
    parts.append(text(_MARGIN, top + 21, "Temple tokens", 13))
    for n, token in enumerate(position.temple_tokens):
        x = 126 + n * 32
        parts += [
            hexagon(x, top + 17, 16, FILLS["W"]),
            text(x, top + 22, str(token), 14, "", bold=True, anchor="middle"),
        ]
    left = ", ".join(map(str, stack_sizes(position)))
    parts.append(text(WIDTH - _MARGIN, top + 21, f"Left by era: {left}", 13, "faint", anchor="end"))
    return Block("".join(parts), top + 40)


def _player(game: Game, index: int, score: Score) -> Block:
    seat, player = game.seats[index], game.position.players[index]
    name, top = paragraph(_MARGIN, 8, seat.name + _role(game, index), _INNER - 80, 16, bold=True)
    parts = [f'<path d="M{_MARGIN} 3H{WIDTH - _MARGIN}" stroke="#9aa0a8"/>', name]
    parts.append(text(WIDTH - _MARGIN, 24, f"{score.total} pt", 18, bold=True, anchor="end"))
    parts += [
        text(_MARGIN, top + 16, "cubes" if player.cubes else "no cubes", 12, "faint"),
        cubes(48, top + 3, player.cubes),
    ]
    if player.infinity:
        x = WIDTH - _MARGIN - len(player.infinity) * CUBE
        parts += [
            text(x - 5, top + 16, "infinity", 12, "faint", anchor="end"),
            cubes(x, top + 3, player.infinity),
        ]
    breakdown = (
        f"regions {score.regions}, temple {score.temple}, wasteland {score.wasteland}, god {score.god}"
    )
    parts.append(text(_MARGIN, top + 36, breakdown, 12, "faint"))
    top += 42
    last = game.turns[-1] if game.turns and game.turns[-1].before.seat == index else None
    if player.god:
        failure = god_mark(player, score, game.over)
        words = f"God {player.god.id}: {god_effect(player.god)}{_GOD_FAILURES[failure]}"
        svg, bottom = paragraph(_MARGIN + 8, top + 6, words, _INNER - 16)
        parts += [box(_MARGIN, top + 2, _INNER, bottom - top + 3, marked=bool(last and last.move.god)), svg]
        top = bottom + 10
    marked = story.landing_slot(last) if last and last.move.slot else None
    pyramid = _pyramid(player.pyramid, top, marked, game.over)
    return Block(f'<g data-seat="{index}">{"".join(parts)}{pyramid.svg}</g>', pyramid.height)


def _role(game: Game, seat: int) -> str:
    if game.seats[seat].resigned:
        return " (resigned)"
    if seat in game.winners:
        return " - winner"
    return " - to move" if game.awaited == (seat,) and not game.unjoined else ""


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
                parts += _region(x, y, name, region, failure, index == marked)
            else:
                parts.append(_open_slot(x, y, name, slot_takes(pyramid, name, "any")))
    for end, x in ((LEFT, start - 23), (RIGHT, WIDTH - start + (23 if pyramid.width else 0))):
        if end in is_open:
            label = text(x, base + 4, end, 12, "faint", True, "middle")
            parts.append(target("slot", end, f"row A, {end}", hexagon(x, base, 25, None) + label))
    return Block("".join(parts), base + _HEX_RADIUS + 8)


def _open_slot(x: float, y: float, name: str, takes: str) -> str:
    drawn = hexagon(x, y, _HEX_RADIUS - 3, None) + text(x, y - 3, name, 14, "faint", True, "middle")
    drawn += text(x, y + 14, takes, 12, "faint", anchor="middle")
    return target("slot", name, f"slot {name}, takes {takes}", drawn)


def _region(x: float, y: float, name: str, region: Region, failure: str, marked: bool) -> Iterator[str]:
    tile = region.tile
    if region.wasteland:
        colour, points, kind, detail = ANY, "-1", "wasteland", ""
    else:
        colour, kind = tile.colour, "" if tile.kind == "plain" else tile.kind
        points = "0" if failure == "x" else f"{tile.points}{failure}"
        detail = tile.needs or (f"{tile.symbols} (no. {tile.number})" if tile.symbols else "")
        detail = "cancelled" if failure == "x" else f"inf. {tile.infinity}" if tile.infinity else detail
    yield hexagon(x, y, _HEX_RADIUS, FILLS[colour], marked)
    yield text(x, y - 24, name, 11, "", anchor="middle")
    yield text(x, y - 4, f"{colour} {points}", 19, "", bold=True, anchor="middle")
    yield text(x, y + 11, kind, 13, "", anchor="middle")
    yield text(x, y + 24, detail[:10], 11, "", anchor="middle")
