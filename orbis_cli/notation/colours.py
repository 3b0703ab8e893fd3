"""Colours as people type them: letters or names, in any case."""

import re

from orbis_cli.rules.cubes import ANY, COLOUR_NAMES

_NAMED = {name: letter for letter, name in COLOUR_NAMES.items()} | {"any": ANY}
_COLOUR = "|".join([*_NAMED, r"[rygbw*]"])
_SEPARATORS = r"[\s,+]*"


def read_colours(text: str) -> str | None:
    """The letters that `text` spells, in its own order, or None if it is not all colours."""
    text = text.lower()
    if not re.fullmatch(f"{_SEPARATORS}(?:(?:{_COLOUR}){_SEPARATORS})*+", text):
        return None
    return "".join(_NAMED.get(word) or word.upper() for word in re.findall(_COLOUR, text))
