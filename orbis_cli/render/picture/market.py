"""The nine cards of the market."""

from orbis_cli.compose.fill import Reach
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.blocks import MARGIN, Block
from orbis_cli.render.picture.cards import (
    BESIDE_TILE,
    CARD_INNER,
    CARD_WIDTH,
    GAP,
    PADDING,
    ROOM_BESIDE_TILE,
    cube_row,
    tile_face,
)
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import INK, box, fitted, hexagon, paragraph, target, text
from orbis_cli.render.sentences.pieces import point_count, reach_told, tile_effect, tile_name, waiver
from orbis_cli.render.sentences.reach import reaches_in
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Position

NEW = Term("market tile that was just turned up", "new")
_HEIGHT = 126
_TAG_FILL = "#bff0ea"


def market_block(sight: Sight) -> Block:
    refilled = sight.turns[-1].move.cell if sight.turns else None
    reaches, cards = reaches_in(sight), []
    for cell in CELLS:
        x, y = MARGIN + cell % SIDE * (CARD_WIDTH + GAP), 3 + cell // SIDE * (_HEIGHT + GAP)
        if tile := sight.position.market[cell]:
            cards.append(_card(x, y, sight.position, cell, tile, cell == refilled, reaches.get(cell)))
        else:
            cards.append(_face_down(x, y, CELL_NAMES[cell], _why_face_down(sight)))
    return Block("".join(cards), SIDE * (_HEIGHT + GAP) + 4)


def _card(
    x: float, y: float, position: Position, cell: int, tile: Tile, new: bool, reach: Reach | None
) -> str:
    name, lying = CELL_NAMES[cell], position.cubes[cell]
    parts = [box(x, y, CARD_WIDTH, _HEIGHT), tile_face(x, y, tile, name)]
    if lying:
        parts.append(cube_row(x + PADDING, y + 92, Term("cubes on a tile", "holds"), lying))
    elif new:
        parts.append(_new_tag(x + CARD_WIDTH - PADDING, y + 92))
    if reach:
        style = "faint" if reach == "flip" else "ink"
        parts.append(fitted(x + BESIDE_TILE, y + 49, reach_told(reach), ROOM_BESIDE_TILE, 12, style, True))
    if reach and (lowered := waiver(tile, position.mover.infinity)):
        parts.append(fitted(x + PADDING, y + 121, lowered, CARD_INNER, 11, "faint"))
    nothing = Term("no cubes", "nothing")
    label = Message(
        "{cell}: {tile}, {points}, cost {cost}, {effect}, holds {cubes}",
        cell=name,
        tile=tile_name(tile),
        points=point_count(tile.points),
        cost=tile.cost or nothing,
        effect=tile_effect(tile),
        cubes=lying or nothing,
    )
    return target("cell", name, label, "".join(parts))


def _new_tag(right: float, top: float) -> str:
    """It stands in the row for cubes, since none lie on a refill."""
    room = min(measured(NEW, 12, bold=True), CARD_INNER - 14)
    place = f'x="{right - room - 14:g}" y="{top:g}" width="{room + 14:g}" height="17" rx="8.5"'
    tag = f'<rect {place} fill="{_TAG_FILL}" stroke="{INK}"/>'
    return tag + fitted(right - 7 - room / 2, top + 12.5, NEW, room, 12, "", True, "middle")


def _why_face_down(sight: Sight) -> Words | None:
    if not sight.game.sealed or sight.over:
        return None
    if sight.game.unjoined:
        return Message("Sealed game: dealt once all have joined.")
    return Message("Sealed game: only the next player sees it until they move.")


def _face_down(x: float, y: float, name: str, reason: Words | None) -> str:
    parts = [
        box(x, y, CARD_WIDTH, _HEIGHT),
        hexagon(x + 26, y + 28, 25, None),
        text(x + BESIDE_TILE, y + 18, name, 14, bold=True),
        fitted(x + BESIDE_TILE, y + 38, Term("market", "face down"), ROOM_BESIDE_TILE, 13, "faint"),
        paragraph(x + PADDING, y + 58, reason, CARD_INNER, 12, "faint")[0] if reason else "",
    ]
    return "".join(parts)
