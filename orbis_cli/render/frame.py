"""Bordered text of a fixed width. The borders keep mail programs from joining or trimming lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from orbis_cli.text import plain

WIDTH = 72
INNER = WIDTH - 4
RULE = "+" + "-" * (WIDTH - 2) + "+"

_ANSI = {"R": 31, "Y": 33, "G": 32, "B": 94, "W": 39}
_COLOUR_WORDS = re.compile(r"\b(?:(RED|YELLOW|GREEN|BLUE|WHITE)|[RYGBW]+)\b")


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int, hang: str = "") -> list[str]:
    """Lines of at most `width` columns. All but the first start with `hang`."""
    text = plain(text)
    lines = []
    while width_of(text) > width:
        fits = _fitting(text, width)
        space = text.rfind(" ", len(hang) + 1, fits + 1)
        cut = space if space > 0 else max(fits, len(hang) + 1)
        lines.append(text[:cut].rstrip())
        text = hang + text[cut:].lstrip(" ")
    return [*lines, text]


def _fitting(text: str, width: int) -> int:
    length = min(len(text), width * 4) if not text.isascii() else width
    while width_of(text[:length]) > width:
        length -= 1
    return length


class Frame:
    def __init__(self, colour: bool = False) -> None:
        self._lines = [RULE]
        self._colour = colour

    def say(self, text: str, hang: str = "  ") -> None:
        self._lines += [f"| {padded(line, INNER)} |" for line in wrapped(text, INNER, hang)]

    def draw(self, lines: Iterable[str]) -> None:
        """Add lines that hold no text of a player's, so that colour letters in them can be tinted."""
        for text in lines:
            self._lines += [self._tinted(f"| {line:{INNER}} |") for line in wrapped(text, INNER, "  ")]

    def columns(self, cells: Sequence[Sequence[str]], widths: Sequence[int]) -> None:
        blocks = [
            [line for text in cell for line in wrapped(text, w)]
            for cell, w in zip(cells, widths, strict=True)
        ]
        for row in zip_longest(*blocks, fillvalue=""):
            self.draw([" | ".join(f"{text:{w}}" for text, w in zip(row, widths, strict=True))])

    def rule(self) -> None:
        if self._lines[-1] != RULE:
            self._lines.append(RULE)

    def text(self) -> str:
        self.rule()
        return "\n".join(self._lines) + "\n"

    def _tinted(self, line: str) -> str:
        def tint(found: re.Match[str]) -> str:
            return "".join(
                f"\x1b[1;{_ANSI[part[0]]}m{part}\x1b[0m" for part in ([found[1]] if found[1] else found[0])
            )

        return _COLOUR_WORDS.sub(tint, line) if self._colour else line
