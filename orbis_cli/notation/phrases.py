"""The words in which boards and buttons speak of a move, put back into the notation."""

import re

from orbis_cli import korean
from orbis_cli.rules.market import CELL_NAMES

_CELL = r"([0-9]) ?[, ] ?([0-9])(?![0-9])"
_SLOT = r"(left|right|[a-d][1-5])\b"
_CUBE = r"(red|yellow|green|blue|white|[rygbw])"
_PLACES = (
    *("top left", "top middle", "top right", "middle left", "cent(?:re|er)", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)

# In this order, on folded text with single spaces.
_PHRASES = (
    (r"^\* |: [-+]?[0-9]+ points?\.?$| ?\((?:3 for 1|over 10)\)", ""),
    (r"\brow ([0-9]),? col(?:umn)? ([0-9])\b", r"\1,\2"),
    *(
        (rf"^((?:take|build|flip|가져가기) )?(?:the )?(?:{english}|{hangul})(?: tile)?\b", rf"\g<1>{name}")
        for name, english, hangul in zip(CELL_NAMES, _PLACES, korean.PLACES, strict=True)
    ),
    *korean.PHRASES,
    (rf"^flip (?:the )?(?:tile )?(?:at )?{_CELL}(?: (?:to )?waste(?:land)?\b)?", r"take \1,\2 waste"),
    (rf"^(?:(?:take|build) )?(?:the )?(?:tile (?:at )?)?\(?{_CELL}\)?", r"take \1,\2"),
    (r"^(?:choose (?:the )?(?:god )?|(?:take )?(?:the )?god )", "god "),
    (r"\b(?:to )?wasteland\b", "waste"),
    (r"\b(?:(?:in|at) )?row a,? (?:on the |at )?(left|right)\b", r"at \1"),
    (r"\bin row a\b", "at right"),
    (rf"(?<!\bat) (?:(?:at|on|in|to) )?(?:the |slot )?{_SLOT}", r" at \1"),
    (r"\b(trade|discard)s\b", r"\1"),
    (rf"\b(?:3 )?{_CUBE}(?:\1\1)? ?(?:for|->|\u2192) ?(?:1 )?{_CUBE}\b(?: and\b)?", r"\1:\2"),
)


def in_notation(text: str) -> str:
    """`text` is folded. Whatever is no such phrase stays as it is."""
    text = " ".join(korean.spaced_out(text).split())
    for phrase, notation in _PHRASES:
        text = re.sub(phrase, notation, text)
    return text
