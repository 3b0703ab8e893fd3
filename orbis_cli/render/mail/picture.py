"""The picture in a guest's mail: the market and their own pyramid, since the whole table weighs too much."""

import io

from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.blocks import stacked
from orbis_cli.render.picture.board import table_blocks
from orbis_cli.render.picture.legible import legible

_MARGIN = 5
_PALETTE_SIZE = 32


def guest_picture(sight: Sight, seat: int) -> str:
    return legible(lambda: _drawn(sight, seat))


def _drawn(sight: Sight, seat: int) -> str:
    market, _, *players = table_blocks(sight)
    return stacked([players[seat]] if sight.over else [market, players[seat]], top=_MARGIN)


def light_png_of(svg: str) -> bytes:
    """With a palette, since in full colour the picture alone would pass the limit of a guest's mail."""
    from PIL import Image

    from orbis_cli.render.picture.png import png_of

    full = Image.open(io.BytesIO(png_of(svg))).convert("RGB")
    light = io.BytesIO()
    full.quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE).save(light, "PNG")
    return light.getvalue()
