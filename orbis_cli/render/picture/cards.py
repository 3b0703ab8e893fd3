"""One tile, god or temple token with its emblem, as it looks in a game and on the sheet of tiles."""

from orbis_cli.messages import Term, Words
from orbis_cli.render.frame import Text
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import (
    CUBE,
    FILLS,
    INK,
    box,
    cubes,
    fitted,
    hexagon,
    paragraph,
    target,
    text,
)
from orbis_cli.render.sentences.pieces import FREE, KIND_NAMES, point_count, tile_effect
from orbis_cli.rules.pieces import WASTELAND, Tile

CARD_WIDTH, GAP, PADDING = 130, 7, 6
CARD_INNER = CARD_WIDTH - 2 * PADDING
BESIDE_TILE = 52
ROOM_BESIDE_TILE = CARD_WIDTH - BESIDE_TILE - 4
TOKEN_STEP = 32
_GOD_FILL = "#d9c8f5"
_BESIDE_GOD, _LEAST_GOD_HEIGHT = 42, 38
GOD, INFINITY_FARM = "god", "infinity farm"
_GRID = 24
_LIGHT, _GOLD, _LEAF, _WATER, _FIRE, _ROCK = "#ffffff", "#f7d85c", "#2f8a4c", "#2f6fd0", "#d8341f", "#6b5a52"
_LINE = "none"
# Paths on a grid of 24 by 24, from back to front, each with its fill.
_DRAWINGS = {
    "plain": (
        ("M15 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0", _GOLD),
        ("M9 21q7-14 14 0z", _LIGHT),
        ("M1 21q7-22 15 0z", _LIGHT),
    ),
    "farm": (
        ("M12 9q-5-4 0-8q5 4 0 8M12 14q-8 0-8-7q8 0 8 7q0-7 8-7q0 7-8 7", _GOLD),
        ("M12 20q-8 0-8-7q8 0 8 7q0-7 8-7q0 7-8 7", _GOLD),
        ("M12 9v14M7 23h10", _LINE),
    ),
    INFINITY_FARM: (
        ("M12 10q-7 0-7-8q7 0 7 8q0-8 7-8q0 8-7 8v7", _GOLD),
        ("M12 17c-4-6-11-6-11 0s7 6 11 0s11-6 11 0s-7 6-11 0", _LIGHT),
    ),
    "village": (
        ("M14 13h8v9h-8zM3 11h11v11H3z", _LIGHT),
        ("M13 13l5-6l5.5 6zM1 11l7.5-8l7.5 8z", _FIRE),
        ("M7 22v-6h3v6z", INK),
    ),
    "volcano": (
        ("M1 22L9 9h6l8 13z", _ROCK),
        ("M9 9h6l3 5l-4-1l-2 4l-2-4l-4 1z", _GOLD),
        ("M12 6V1M8 6L5 3M16 6l3-3", _LINE),
    ),
    "forest": (
        ("M17 6l6 13H11z", _LIGHT),
        ("M9 1l5 9h-2l5 9H1l5-9H4z", _LEAF),
        ("M9 19v4M18 19v3", _LINE),
    ),
    "lake": (
        ("M1 17a11 6 0 1 0 22 0a11 6 0 1 0-22 0", _LIGHT),
        ("M12 1q4 5 4 7.5a4 4 0 0 1-8 0q0-2.5 4-7.5", _WATER),
        ("M5 17q2 3 4.7 0q2.3 3 4.6 0q2.7 3 4.7 0", _LINE),
    ),
    "temple": (
        ("M4 9h3v10H4zM10.5 9h3v10h-3zM17 9h3v10h-3z", _LIGHT),
        ("M1 9l11-7l11 7zM2 19h20v3H2z", _GOLD),
    ),
    WASTELAND: (
        ("M1 22l4-4h14l4 4z", _ROCK),
        ("M12 18V9l2-7M12 14L6 10L5 5M6 10l-4 1M12 11l6-2l2-4M18 9l3 3", _LINE),
    ),
    GOD: (
        ("M12 5V1M6 7L4 3M18 7l2-4M12 19v4M6 17l-2 4M18 17l2 4", _LINE),
        ("M1 12q11-12 22 0q-11 12-22 0", _LIGHT),
        ("M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0", _GOLD),
        ("M11 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0", INK),
    ),
}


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


def emblem_name(tile: Tile) -> str:
    return INFINITY_FARM if tile.infinity else tile.kind


def emblem(name: str, x: float, y: float, size: float) -> str:
    """Centred on `x` and `y`."""
    place = f"translate({x - size / 2:g} {y - size / 2:g}) scale({size / _GRID:.2f})"
    pen = f'stroke="{INK}" stroke-width="1.2" stroke-linejoin="round" stroke-linecap="round"'
    paths = "".join(f'<path d="{outline}" fill="{fill}"/>' for outline, fill in _DRAWINGS[name])
    return f'<g data-emblem="{name}" transform="{place}" {pen}>{paths}</g>'
