"""A drawing that is to become a PNG may hold only letters that a font of this machine can draw."""

from collections.abc import Callable

from orbis_cli.messages import ENGLISH, Message, Sentences, Words, speaking
from orbis_cli.messages.language import spoken
from orbis_cli.render.picture.fonts import undrawable
from orbis_cli.render.picture.measure import respelling
from orbis_cli.render.sentences.pieces import KIND_NAMES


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
