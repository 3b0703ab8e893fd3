"""Bordered text of a fixed width. The borders keep mail programs from joining or trimming lines."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from orbis_cli.messages import Words
from orbis_cli.render.sentences.pieces import COLOUR_HEADINGS
from orbis_cli.text import plain

WIDTH = 72
INNER = WIDTH - 4
RULE = "+" + "-" * (WIDTH - 2) + "+"

_ASCII = re.compile("[ -~]+")
_ANSI = {"R": 31, "Y": 33, "G": 32, "B": 94, "W": 39}

Text = Words | str


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    # Loading wcwidth's tables would slow every move in Korean.
    others = _ASCII.sub("", text)
    if min(others) >= "가" and max(others) <= "힣":
        return len(text) + len(others)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def padded(text: Text, width: int) -> str:
    text = str(text)
    return text + " " * (width - width_of(text))


def right_aligned(text: Text, width: int) -> str:
    text = str(text)
    return " " * (width - width_of(text)) + text


def clipped(text: Text, width: int) -> str:
    text = str(text)
    return text[: _fitting(text, width)]


def centred(text: Text, width: int) -> str:
    """Exactly `width` columns, so that what is too long cannot push its neighbours aside."""
    text = clipped(text, width)
    return padded(" " * ((width - width_of(text)) // 2) + text, width)


def wrapped(text: Text, width: int, hang: str = "") -> list[str]:
    """Lines of at most `width` columns. All but the first start with `hang`."""
    text = plain(str(text))
    lines = []
    while width_of(text) > width:
        fits = _fitting(text, width)
        space = text.rfind(" ", len(hang) + 1, fits + 1)
        cut = space if space > 0 else max(fits, len(hang) + 1)
        lines.append(text[:cut].rstrip())
        text = hang + text[cut:].lstrip(" ")
    return [*lines, text]


def _fitting(text: str, width: int) -> int:
    if text.isascii():
        return width
    lengths = range(1, min(len(text), width * 4) + 1)
    return bisect_right(lengths, width, key=lambda length: width_of(text[:length]))


class Frame:
    def __init__(self, colour: bool = False) -> None:
        self._lines = [RULE]
        self._colour = colour

    def say(self, text: Text, hang: str = "  ") -> None:
        self._lines += [f"| {padded(line, INNER)} |" for line in wrapped(text, INNER, hang)]

    def draw(self, lines: Iterable[Text]) -> None:
        """Add lines that hold no text of a player's, so that colour letters in them can be tinted."""
        for text in lines:
            self._lines += [self._tinted(f"| {padded(line, INNER)} |") for line in wrapped(text, INNER, "  ")]

    def columns(self, cells: Sequence[Sequence[Text]], widths: Sequence[int]) -> None:
        blocks = [
            [line for text in cell for line in wrapped(text, w)]
            for cell, w in zip(cells, widths, strict=True)
        ]
        for row in zip_longest(*blocks, fillvalue=""):
            self.draw([" | ".join(padded(text, w) for text, w in zip(row, widths, strict=True))])

    def rule(self) -> None:
        if self._lines[-1] != RULE:
            self._lines.append(RULE)

    def text(self) -> str:
        self.rule()
        return "\n".join(self._lines) + "\n"

    def _tinted(self, line: str) -> str:
        if not self._colour:
            return line
        letters = {str(heading): letter for letter, heading in COLOUR_HEADINGS.items()}
        headings = "|".join(map(re.escape, letters))

        def tint(found: re.Match[str]) -> str:
            parts = [found[1]] if found[1] else list(found[0])
            return "".join(f"\x1b[1;{_ANSI[letters.get(part, part)]}m{part}\x1b[0m" for part in parts)

        # A Korean particle follows a letter with no space between.
        return re.sub(rf"(?<!\w)(?:({headings})|[RYGBW]+)(?!\w)", tint, line, flags=re.ASCII)
