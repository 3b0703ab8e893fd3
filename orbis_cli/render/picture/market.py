"""What is on offer: the nine market tiles, the gods and the temple tokens."""

from orbis_cli.compose.prospects import Obstacle, Prospect, prospects
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.cards import (
    BESIDE_TILE,
    CARD_INNER,
    CARD_WIDTH,
    GAP,
    PADDING,
    ROOM_BESIDE_TILE,
    TOKEN_STEP,
    cube_row,
    god_card,
    temple_token,
    tile_face,
)
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import (
    INK,
    INNER,
    MARGIN,
    WIDTH,
    Block,
    box,
    fitted,
    hexagon,
    paragraph,
    target,
    text,
)
from orbis_cli.render.sentences.pieces import (
    GodWord,
    god_effect,
    point_count,
    tile_effect,
    tile_name,
    waiver,
)
from orbis_cli.render.sentences.prospects import prospect_told
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Position, stack_sizes

NEW = Term("market tile that was just turned up", "new")
_CARD_HEIGHT = 126
_TAG_FILL = "#bff0ea"
_MOST_HEADING = 110


def market_block(sight: Sight) -> Block:
    refilled = sight.turns[-1].move.cell if sight.turns else None
    own, cards = prospects(sight.position) if sight.mover_chooses else {}, []
    for cell in CELLS:
        x, y = MARGIN + cell % SIDE * (CARD_WIDTH + GAP), 3 + cell // SIDE * (_CARD_HEIGHT + GAP)
        if tile := sight.position.market[cell]:
            cards.append(_card(x, y, sight.position, cell, tile, cell == refilled, own.get(cell)))
        else:
            cards.append(_face_down(x, y, CELL_NAMES[cell], _why_face_down(sight)))
    return Block("".join(cards), SIDE * (_CARD_HEIGHT + GAP) + 4)


def _card(
    x: float, y: float, position: Position, cell: int, tile: Tile, new: bool, prospect: Prospect | None
) -> str:
    name, lying = CELL_NAMES[cell], position.cubes[cell]
    parts = [box(x, y, CARD_WIDTH, _CARD_HEIGHT), tile_face(x, y, tile, name)]
    if lying:
        parts.append(cube_row(x + PADDING, y + 92, Term("cubes on a tile", "holds"), lying))
    elif new:
        parts.append(_new_tag(x + CARD_WIDTH - PADDING, y + 92))
    if prospect:
        style = "faint" if isinstance(prospect, Obstacle) else "ink"
        parts.append(
            fitted(x + BESIDE_TILE, y + 49, prospect_told(prospect), ROOM_BESIDE_TILE, 12, style, True)
        )
    if prospect and (lowered := waiver(tile, position.mover.infinity)):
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
    if not sight.game.draws.face_down or sight.over:
        return None
    if sight.game.unjoined:
        return Message("Sealed game: dealt once all have joined.")
    return Message("Sealed game: only the next player sees it until they move.")


def _face_down(x: float, y: float, name: str, reason: Words | None) -> str:
    parts = [
        box(x, y, CARD_WIDTH, _CARD_HEIGHT),
        hexagon(x + 26, y + 28, 25, None),
        text(x + BESIDE_TILE, y + 18, name, 14, bold=True),
        fitted(x + BESIDE_TILE, y + 38, Term("market", "face down"), ROOM_BESIDE_TILE, 13, "faint"),
        paragraph(x + PADDING, y + 58, reason, CARD_INNER, 12, "faint")[0] if reason else "",
    ]
    return "".join(parts)


def gods_and_tokens_block(position: Position) -> Block:
    parts, top = [], 0.0
    for god in position.gods if not all(player.god for player in position.players) else ():
        words = god_label(god)
        card, bottom = god_card(MARGIN, top + 1, INNER, words)
        parts.append(target("god", god.id, words, card))
        top = bottom + 4
    heading = Term("heading", "Temple tokens")
    room = min(measured(heading, 13), _MOST_HEADING)
    parts.append(fitted(MARGIN, top + 22, heading, room))
    x = MARGIN + room + 6
    for points in position.temple_tokens:
        parts.append(temple_token(x + TOKEN_STEP / 2, top + 18, points))
        x += TOKEN_STEP
    left = Message("Tiles left: {stacks}", stacks=", ".join(map(str, stack_sizes(position))))
    parts.append(fitted(WIDTH - MARGIN, top + 22, left, WIDTH - MARGIN - x - 6, 13, "faint", anchor="end"))
    return Block("".join(parts), top + 40)


def god_label(god: God, failure: str = "", over: bool = False) -> Words:
    name, effect = GodWord(god), god_effect(god)
    if failure == "?":
        return Message("God {god}: {effect} (not met yet)", god=name, effect=effect)
    if failure == "x" and god.things and not over:
        return Message("God {god}: {effect} (lost)", god=name, effect=effect)
    if failure == "x":
        return Message("God {god}: {effect} (not met)", god=name, effect=effect)
    return Message("God {god}: {effect}", god=name, effect=effect)
