"""An SVG picture as PNG. Draw it through `legible` first, so that every letter has a font."""

import re
from html import escape

import resvg_py

from orbis_cli.render.picture.fonts import OWN_FOLDER, Face, faces_for

_ZOOM = 2
_TEXT = re.compile(r"<text ([^<>]*)>([^<]*)")


def png_of(svg: str) -> bytes:
    faces = faces_for(svg)
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=_TEXT.sub(lambda found: _in_its_font(found, faces), svg),
            zoom=_ZOOM,
            font_dirs=[str(OWN_FOLDER)],
            font_files=[str(file) for face in faces for file in face.files],
            font_family="Roboto",
            sans_serif_family="Roboto",
            skip_system_fonts=True,
        )
    )


def _in_its_font(element: re.Match[str], faces: list[Face]) -> str:
    """A font that is only fallen back on is never bold."""
    attributes, text = element.groups()
    face = next((face for face in faces if face.letters.intersection(text)), None)
    if face is None:
        return element[0]
    return f"""<text font-family="'{escape(face.family)}', Roboto" {attributes}>{text}"""
