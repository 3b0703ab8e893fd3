"""Text from the bytes of a sheet or a mail. JSON has a rule of its own, in `jsonfile`."""

import logging
import re

# Latin-1 fits any bytes, so the result never depends on which statistical guesser is installed.
_ENCODINGS = ("utf-8", "euc_kr", "cp1252", "latin-1")
# Korean programs declare the older set and write Windows' larger one.
_KOREAN = ("euckr", "ksc56011987", "ksc5601", "windows949", "xwindows949")
# Python knows these as codecs, and some of them take quadratic time.
_NOT_CHARSETS = ("punycode", "idna", "unicodeescape", "rawunicodeescape")
_CODECS = dict.fromkeys(_KOREAN, "cp949") | dict.fromkeys(_NOT_CHARSETS, "utf-8")

# It would warn on the terminal of every empty text.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decoded(raw: bytes, charset: str | None = None) -> str:
    """By its byte-order mark, or else in the first that fits of the declared charset and `_ENCODINGS`."""
    from bs4 import UnicodeDammit

    declared = [_CODECS.get(re.sub("[^a-z0-9]", "", charset.lower()), charset)] if charset else []
    return UnicodeDammit(raw, user_encodings=[*declared, *_ENCODINGS]).unicode_markup or ""
