"""Text from the bytes of a sheet or a mail, and a tree from HTML. JSON is decoded in `jsonfile`."""

import logging
import re
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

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


def parsed_html(html: str, text_only: bool = False) -> "BeautifulSoup":
    """Callers limit the number of tags: a tree takes time that grows with its depth times its size."""
    from bs4 import BeautifulSoup
    from bs4.filter import SoupStrainer

    kept = SoupStrainer(string=True) if text_only else None
    # Python's own html.parser takes quadratic time on broken markup, and raises on some.
    with warnings.catch_warnings(action="ignore"):  # that the text looks like XML, or like a URL
        return BeautifulSoup(html.encode(errors="replace"), "lxml", from_encoding="utf-8", parse_only=kept)
