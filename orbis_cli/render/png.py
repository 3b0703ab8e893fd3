"""An SVG picture as PNG."""

import fontpkg_roboto
import resvg_py

_ZOOM = 2


def png_of(svg: str) -> bytes:
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg,
            zoom=_ZOOM,
            font_dirs=[str(fontpkg_roboto.ROOT / "files")],
            font_family="Roboto",
            sans_serif_family="Roboto",
            # The machine's own fonts are slow to index, and are needed only for names in other scripts.
            skip_system_fonts=svg.isascii(),
        )
    )
