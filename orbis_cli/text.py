"""Keeping a player's text as text."""

import os
import re
import shlex
import unicodedata

# Controls, line breaks, direction marks and overrides, and the byte-order mark. Joiners stay, because
# emoji and several scripts need them.
UNSAFE_CHARACTERS = r"\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff"
_UNSAFE = re.compile(rf"[{UNSAFE_CHARACTERS}\ud800-\udfff]")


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
    """The text as one word of a command that a player may copy."""
    text = plain(text)
    if re.fullmatch(r"[\w./:@+-]+", text):
        return text
    # Double quotes work in POSIX shells, cmd and PowerShell alike, but only around harmless characters.
    return f'"{text}"' if re.fullmatch(r"[\w ./:@+()',-]+", text) else shlex.quote(text)


def shell_path(path: os.PathLike[str] | str) -> str:
    text = os.fspath(path).replace(os.sep, "/")
    return shell_word("./" + text if text.startswith("-") else text)
