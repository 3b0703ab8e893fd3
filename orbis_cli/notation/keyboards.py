"""What a phone's keyboard or a word processor does to typed text."""

import re

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2e3a\u30fc\ufe58\ufe63\uff0d"
STOPS = ".\u3002\uff0e\uff61"
DOUBLE_QUOTES = "\u201c\u201d\u201e\u00ab\u00bb\uff02"
SINGLE_QUOTES = "\u2018\u2019\u201a\uff07"
INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u00ad"

_STRAIGHT = str.maketrans(
    dict.fromkeys(DASHES, "-") | dict.fromkeys(DOUBLE_QUOTES, '"') | dict.fromkeys(SINGLE_QUOTES, "'")
)


def straightened(text: str) -> str:
    """With the dashes and quotes of a plain keyboard, each in the same place."""
    return text.translate(_STRAIGHT)


def without_stop(text: str) -> str:
    """Without the full stop that ends a sentence. The dots of `..` and `games/.` are none."""
    if len(text) > 1 and text[-1] in STOPS and not re.match(r"[\s./\\]", text[-2]):
        return text[:-1]
    return text
