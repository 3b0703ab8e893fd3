"""One tile, god or temple token, as it looks in a game and on the sheet of tiles."""

from orbis_cli.messages import Term, Words
from orbis_cli.render.frame import Text
from orbis_cli.render.picture.emblems import GOD, emblem, emblem_name
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import CUBE, FILLS, box, cubes, fitted, hexagon, paragraph, target, text
from orbis_cli.render.sentences.pieces import FREE, KIND_NAMES, point_count, tile_effect
from orbis_cli.rules.pieces import Tile

CARD_WIDTH, GAP, PADDING = 130, 7, 6
CARD_INNER = CARD_WIDTH - 2 * PADDING
BESIDE_TILE = 52
ROOM_BESIDE_TILE = CARD_WIDTH - BESIDE_TILE - 4
TOKEN_STEP = 32
_GOD_FILL = "#d9c8f5"
_BESIDE_GOD, _LEAST_GOD_HEIGHT = 42, 38


def points_label(points: int) -> Words:
    return Term("points, short", "{points} pt", points=points)


def tile_face(x: float, y: float, tile: Tile, name: str) -> str:
    """What is printed on the tile. It takes the top 88 units of a card."""
    points, left = points_label(tile.points), x + BESIDE_TILE
    points_room = min(measured(points, 14, bold=True), 44)
    parts = [
        hexagon(x + 26, y + 28, 25, FILLS[tile.colour]),
        emblem(emblem_name(tile), x + 26, y + 23, 26),
        text(x + 26, y + 47.5, tile.colour, 12, "", bold=True, anchor="middle"),
        fitted(left, y + 18, name, ROOM_BESIDE_TILE - points_room - 5, 14, bold=True),
        fitted(x + CARD_WIDTH - PADDING, y + 18, points, points_room, 14, bold=True, anchor="end"),
        fitted(left, y + 34, KIND_NAMES[tile.kind], ROOM_BESIDE_TILE),
        fitted(x + PADDING, y + 66, tile_effect(tile), CARD_INNER) if tile.kind != "plain" else "",
        cube_row(x + PADDING, y + 72, Term("price", "cost") if tile.cost else FREE, tile.cost),
    ]
    return "".join(parts)


def cube_row(x: float, y: float, label: Words, letters: str) -> str:
    """A card has room for five cubes. More are counted by colour, in the label's room if need be."""
    many = len(letters) > 5
    if many and len(set(letters)) > 3:
        return cubes(x, y, letters, counted=True)
    most_room = CARD_INNER - (5 if many else len(letters)) * CUBE
    room = min(max(measured(label, 12), 32), most_room)
    return fitted(x, y + 13, label, room, 12, "faint") + cubes(x + room + 4, y, letters, counted=many)


def god_card(x: float, y: float, width: float, words: Text, marked: bool = False) -> tuple[str, float]:
    """The card, and the `y` of its bottom."""
    room = width - _BESIDE_GOD - PADDING
    _, text_height = paragraph(0, 0, words, room)
    height = max(_LEAST_GOD_HEIGHT, text_height + 10)
    lettering, _ = paragraph(x + _BESIDE_GOD, y + (height - text_height) / 2, words, room)
    middle = y + height / 2
    badge = hexagon(x + 21, middle, 17, _GOD_FILL) + emblem(GOD, x + 21, middle, 22)
    return box(x, y, width, height, marked) + badge + lettering, y + height


def temple_token(x: float, y: float, points: int) -> str:
    drawn = hexagon(x, y, 16, FILLS["W"]) + fitted(x, y + 5, str(points), 26, 14, "", True, "middle")
    spoken = Term("spoken", "temple token, {points}", points=point_count(points))
    return target("token", str(points), spoken, drawn)
