"""An SVG picture as PNG. Draw it through `legible` first, so that every letter has a font."""

import io
import re
import zlib
from collections.abc import Callable
from html import escape

from orbis_cli.messages import ENGLISH, Message, Sentences, Words, speaking
from orbis_cli.messages.language import spoken
from orbis_cli.render.picture.fonts import OWN_FOLDER, Face, faces_for, undrawable
from orbis_cli.render.picture.measure import respelling
from orbis_cli.render.sentences.pieces import KIND_NAMES

_ZOOM = 2
_HEADER_BYTES = 33
_PALETTE_SIZE = 32
_TEXT = re.compile(r"<text ([^<>]*)>([^<]*)")


def png_of(svg: str) -> bytes:
    import resvg_py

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


def with_our_mark(png: bytes) -> bytes:
    """A text chunk after the header, by which a later `render` knows that it may replace the file."""
    text = b"Software\0orbis"
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return png[:_HEADER_BYTES] + chunk + png[_HEADER_BYTES:]


def _in_its_font(element: re.Match[str], faces: list[Face]) -> str:
    """A font that is only fallen back on is never bold."""
    attributes, text = element.groups()
    face = next((face for face in faces if face.letters.intersection(text)), None)
    if face is None:
        return element[0]
    return f"""<text font-family="'{escape(face.family)}', Roboto" {attributes}>{text}"""


def light_png_of(svg: str) -> bytes:
    """With a palette, since in full colour the picture alone would pass the limit of a guest's mail."""
    from PIL import Image

    full = Image.open(io.BytesIO(png_of(svg))).convert("RGB")
    light = io.BytesIO()
    full.quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE).save(light, "PNG")
    return light.getvalue()


def legible(draw: Callable[[], str]) -> str:
    """The SVG, with English labels and names in Latin letters where there is no font for them."""
    with speaking(ENGLISH if _labels_lack_a_font() else spoken()):
        svg = draw()
        spellings: dict[str, str] = {}
        # Text that was cut short may show more letters once it is respelled.
        while lacking := undrawable(svg) - spellings.keys():
            from anyascii import anyascii

            spellings |= {letter: anyascii(letter) or "?" for letter in lacking}
            with respelling(spellings):
                svg = draw()
        return svg


def font_warnings(*texts: str) -> tuple[Words, ...]:
    """What `legible` has to change in a picture that shows these texts, in the language being spoken."""
    if _labels_lack_a_font():
        cause = Message("This machine has no font for the picture's language, so its labels are in English.")
    elif undrawable("".join(texts)):
        cause = Message("This machine has no font for some names, so the picture has them in Latin letters.")
    else:
        return ()
    remedy = Message("Install a font that has the letters, such as Noto Sans CJK or Nanum Gothic for Korean.")
    return (Sentences(cause, remedy),)


def _labels_lack_a_font() -> bool:
    return bool(undrawable("".join(map(str, KIND_NAMES.values()))))
