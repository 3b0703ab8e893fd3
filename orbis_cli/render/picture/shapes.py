"""The SVG shapes that pictures are made of, and blocks to stack. Every colour comes with its letter."""

from collections.abc import Iterable
from html import escape
from math import cos, radians, sin
from typing import NamedTuple

from orbis_cli.render.frame import Text
from orbis_cli.render.picture.measure import lettering, lines_within, measured, shortened
from orbis_cli.rules.cubes import ANY
from orbis_cli.text import plain

INK, FAINT, PAPER, CARD, MARK = "#20242b", "#5b6370", "#f6f3ec", "#ffffff", "#b0189a"
FILLS = {"R": "#f4877a", "Y": "#f7d85c", "G": "#7fcb8f", "B": "#85b8f2", "W": "#ffffff", ANY: "#c9c2b8"}
CUBE, _COUNTED_CUBE = 17, 24
_LEAST_SIZE = 9
_CLASSES = {"ink": INK, "faint": FAINT, "mark": MARK, "": INK}
WIDTH = 420
MARGIN = 8
INNER = WIDTH - 2 * MARGIN
_KOREAN_FONTS = "'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', 'Noto Sans KR', NanumGothic"
FONT = f"Roboto, 'Segoe UI', Helvetica, Arial, {_KOREAN_FONTS}, sans-serif"
OPENING = '<svg xmlns="http://www.w3.org/2000/svg"'


def text(
    x: float,
    y: float,
    words: Text,
    size: int = 13,
    style: str = "ink",
    bold: bool = False,
    anchor: str = "start",
) -> str:
    content = escape(lettering(words).replace("\ufffe", "?").replace("\uffff", "?"), quote=False)
    extras = (f' class="{style}"' if style else "") + (' font-weight="bold"' if bold else "")
    extras += f' text-anchor="{anchor}"' if anchor != "start" else ""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{_CLASSES[style]}"{extras}>{content}</text>'


def fitted(
    x: float,
    y: float,
    words: Text,
    room: float,
    size: int = 13,
    style: str = "ink",
    bold: bool = False,
    anchor: str = "start",
) -> str:
    """One line no wider than `room`: smaller if need be, and cut short only at the least size."""
    words = str(words)
    while size > _LEAST_SIZE and measured(words, size, bold) > room:
        size -= 1
    return text(x, y, shortened(words, room, size, bold), size, style, bold, anchor) if words else ""


def paragraph(
    x: float, y: float, words: Text, width: float, size: int = 13, style: str = "ink", bold: bool = False
) -> tuple[str, float]:
    """Wrapped text whose top is at `y`, and the `y` of its bottom."""
    lines = lines_within(words, width, size, bold)
    step = round(size * 1.3)
    drawn = (text(x, y + size + step * row, line, size, style, bold) for row, line in enumerate(lines))
    return "".join(drawn), y + step * len(lines)


def box(x: float, y: float, width: float, height: float, marked: bool = False) -> str:
    kind = "card marked" if marked else "card"
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect class="{kind}" {place} rx="7" fill="{CARD}" {_edge(marked)}/>'


def hexagon(x: float, y: float, radius: float, fill: str | None, marked: bool = False) -> str:
    """With no fill it is an open slot."""
    corners = " ".join(
        f"{x + radius * sin(radians(a)):.1f},{y - radius * cos(radians(a)):.1f}" for a in range(0, 360, 60)
    )
    look = f'fill="{fill}"' if fill else f'class="open" fill="{PAPER}" stroke-dasharray="4 3"'
    look += ' class="marked"' if marked else ""
    return f'<polygon points="{corners}" {look} {_edge(marked)}/>'


def cubes(x: float, y: float, letters: str, counted: bool = False) -> str:
    """A row of lettered squares: one a cube, or if `counted` one a colour."""
    step, parts = _COUNTED_CUBE if counted else CUBE, []
    for n, colour in enumerate(dict.fromkeys(letters) if counted else letters):
        left, words = x + n * step, f"{letters.count(colour)}{colour}" if counted else colour
        place = f'x="{left:g}" y="{y:g}" width="{step - 2}" height="16" rx="2"'
        parts.append(f'<rect {place} fill="{FILLS[colour]}" stroke="{INK}"/>')
        size = 12 if len(words) < 3 else 9
        parts.append(text(left + step / 2 - 1, y + 12.5, words, size, "", bold=True, anchor="middle"))
    return "".join(parts)


def target(kind: str, value: str, label: Text, content: str) -> str:
    """A piece, with its words for a screen reader."""
    return f'<g data-{kind}="{escape(value)}" aria-label="{escape(plain(str(label)))}">{content}</g>'


def _edge(marked: bool) -> str:
    return f'stroke="{MARK}" stroke-width="4"' if marked else f'stroke="{FAINT}"'


class Block(NamedTuple):
    svg: str
    height: float


class Line(NamedTuple):
    words: Text
    size: int = 13
    style: str = "ink"
    bold: bool = False


def text_block(top: float, lines: Iterable[Line], width: float = WIDTH) -> Block:
    parts = []
    for line in lines:
        svg, top = paragraph(
            MARGIN, top + 2, line.words, width - 2 * MARGIN, line.size, line.style, line.bold
        )
        parts.append(svg)
    return Block("".join(parts), top + 6)


def stacked(blocks: Iterable[Block], width: float = WIDTH, top: float = 0, opening: str = OPENING) -> str:
    """A whole SVG file."""
    parts = []
    for block in blocks:
        parts.append(f'<g transform="translate(0 {top:g})">{block.svg}</g>')
        top += block.height
    size = f'viewBox="0 0 {width:g} {top:g}" width="{width:g}" height="{top:g}" font-family="{FONT}"'
    paper = f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    return "\n".join([f"{opening} {size}>", paper, *parts, "</svg>\n"])
