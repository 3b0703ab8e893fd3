"""A picture is a stack of blocks, each as wide as the whole."""

from collections.abc import Iterable
from typing import NamedTuple

from orbis_cli.render.frame import Text
from orbis_cli.render.picture.shapes import PAPER, paragraph

WIDTH = 420
MARGIN = 8
INNER = WIDTH - 2 * MARGIN
_KOREAN_FONTS = "'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', 'Noto Sans KR', NanumGothic"
FONT = f"Roboto, 'Segoe UI', Helvetica, Arial, {_KOREAN_FONTS}, sans-serif"
OPENING = '<svg xmlns="http://www.w3.org/2000/svg"'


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
