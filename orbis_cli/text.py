"""Keeping a player's text as text."""

import os
import re
import unicodedata
from itertools import cycle

# Controls, line breaks, direction marks and overrides, and the byte-order mark. Joiners stay, because
# emoji and several scripts need them.
UNSAFE_CHARACTERS = r"\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff"
_UNSAFE = re.compile(rf"[{UNSAFE_CHARACTERS}\ud800-\udfff]")

# PowerShell takes curly quotes for straight ones.
_APOSTROPHES = r"'\u2018-\u201b"
_LIVE_IN_DOUBLE_QUOTES = r'"\u201c-\u201e$`\\!%'
# No shell expands a $ that names nothing, nor cmd a % that has no partner.
_IDLE_SIGN = re.compile(r"\$(?=[ ./]|$)|^([^%]*)%(?=[^%:]*$)")


def is_plain(text: str) -> bool:
    return _UNSAFE.search(text) is None


def plain(text: str) -> str:
    """The text on one line, with everything that could steer a terminal made visible as `?`."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", text)


def composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """The form in which two spellings of one word compare equal."""
    return unicodedata.normalize("NFKC", text).casefold()


def same_name(one: str, other: str) -> bool:
    return folded(one).split() == folded(other).split()


def excerpt(text: object, length: int = 40) -> str:
    whole = str(text)
    return plain(whole if len(whole) <= length else whole[: length - 3] + "...")


def shell_word(text: str) -> str:
    """The text as one word of a command that a player may copy.

    Boards and mails are read on every system, so the form does not depend on this one. The few words that
    no quotes carry through POSIX shells, PowerShell and cmd alike work in the first, and run nothing in any.
    """
    text = plain(text)
    if re.fullmatch(r"(?!@)[\w./:@+-]+!?", text):
        return text
    if not re.search(f"[{_LIVE_IN_DOUBLE_QUOTES}]", _IDLE_SIGN.sub(r"\1", text)):
        return f'"{text}"'
    if not re.search(f"[{_APOSTROPHES}&|<>^%]", text):
        return f"'{text}'"
    return _quoted_in_pieces(text)


def _quoted_in_pieces(text: str) -> str:
    """cmd heeds only double quotes, and counts those in the text too, so each of them swaps the roles."""
    stretches = []
    for number, stretch in enumerate(text.split('"')):
        in_single_quotes = f"[^{_APOSTROPHES}]+" if number % 2 else f"[{_LIVE_IN_DOUBLE_QUOTES}]+"
        pieces = re.split(f"({in_single_quotes})", stretch)
        quoted = (quote + piece + quote for quote, piece in zip(cycle("\"'"), pieces) if piece)
        stretches.append("".join(quoted))
    # Empty quotes after a % leave cmd no variable's name to find.
    return re.sub("%(?!')", "%''", "'\"'".join(stretches))


def shell_path(path: os.PathLike[str] | str) -> str:
    text = os.fspath(path).replace(os.sep, "/")
    return shell_word("./" + text if text.startswith("-") else text)


def without_urls(text: str) -> str:
    """For repeating what was typed, where a URL may be the secret of an alert channel."""
    return re.sub(r"://\S*[^\s)'.]", "://****", text)
