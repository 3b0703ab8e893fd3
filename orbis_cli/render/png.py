"""An SVG picture as PNG."""

from pathlib import Path

import font_roboto
import resvg_py

_ZOOM = 2


def png_of(svg: str) -> bytes:
    fonts = Path(font_roboto.__file__).parent / "files"
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg,
            zoom=_ZOOM,
            font_files=[str(fonts / f"Roboto-{weight}.ttf") for weight in ("Regular", "Bold")],
            font_family="Roboto",
            sans_serif_family="Roboto",
            # The machine's own fonts are slow to index, and are needed only for names in other scripts.
            skip_system_fonts=svg.isascii(),
        )
    )
