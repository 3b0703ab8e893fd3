"""The picture in a guest's mail: the market and their own pyramid, since the whole table weighs too much."""

import io

from orbis_cli.record.sight import Sight
from orbis_cli.render.picture import FONT, WIDTH, table_blocks
from orbis_cli.render.shapes import PAPER

_MARGIN = 5
_PALETTE_SIZE = 48


def guest_picture(sight: Sight, seat: int) -> str:
    market, _, *players = table_blocks(sight)
    parts, top = [], float(_MARGIN)
    for block in [players[seat]] if sight.over else [market, players[seat]]:
        parts.append(f'<g transform="translate(0 {top:g})">{block.svg}</g>')
        top += block.height
    size = f'viewBox="0 0 {WIDTH} {top:g}" width="{WIDTH}" height="{top:g}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONT}">'
    return "\n".join([opening, f'<rect width="100%" height="100%" fill="{PAPER}"/>', *parts, "</svg>\n"])


def light_png_of(svg: str) -> bytes:
    """With a palette, since in full colour the picture alone would pass the limit of a guest's mail."""
    from PIL import Image

    from orbis_cli.render.png import png_of

    full = Image.open(io.BytesIO(png_of(svg))).convert("RGB")
    light = io.BytesIO()
    full.quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE).save(light, "PNG")
    return light.getvalue()
