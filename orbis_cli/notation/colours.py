"""Colours as people type them: letters or names, in any case."""

import re

from orbis_cli.notation import korean
from orbis_cli.rules.cubes import ANY, COLOUR_NAMES
from orbis_cli.text import composed

_NAMED = {name: letter for letter, name in COLOUR_NAMES.items()} | {"any": ANY}
_NAMED |= {name: letter for letter, names in korean.COLOURS.items() for name in names}
_COLOUR = "|".join([*sorted(_NAMED, key=len, reverse=True), r"[rygbw*]"])
_SEPARATORS = r"[\s,+]*"


def read_colours(text: str) -> str | None:
    """The letters that `text` spells, in its own order, or None if it is not all colours."""
    text = composed(text).lower()
    if not re.fullmatch(f"{_SEPARATORS}(?:(?:{_COLOUR}){_SEPARATORS})*+", text):
        return None
    return "".join(_NAMED.get(word) or word.upper() for word in re.findall(_COLOUR, text))
