"""Text of a fixed width: measuring, wrapping, tables, and the frame of a text board.

ASCII takes the standard library's way, so that a plain move does not load wcwidth.
"""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

from orbis_cli.messages import Words
from orbis_cli.text import plain

WIDTH = 72

_NEVER_WRAPPED = 1000
_ANSI = {"R": 31, "Y": 33, "G": 32, "B": 94, "W": 39}

Text = Words | str


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import width

    return width(text)


def padded(text: Text, width: int) -> str:
    text = str(text)
    if text.isascii():
        return text.ljust(width)
    from wcwidth import ljust

    return ljust(text, width)


def clipped(text: Text, width: int) -> str:
    text = str(text)
    if text.isascii():
        return text[:width]
    from wcwidth import clip

    return clip(text, 0, width, fillchar="")


def shortened(text: Text, width: int) -> str:
    line = plain(str(text))
    return line if width_of(line) <= width else clipped(line, width - 3) + "..."


def centred(text: Text, width: int) -> str:
    """Exactly `width` columns, so that what is too long cannot push its neighbours aside."""
    text = clipped(text, width)
    return padded(" " * ((width - width_of(text)) // 2) + text, width)


def wrapped(text: Text, width: int, hang: str = "") -> list[str]:
    """Lines of at most `width` columns. All but the first start with `hang`.

    A command is never broken, so that it can be copied. It gets a line of its own, which may be longer.
    """
    commands, text = text.commands if isinstance(text, Words) else [], plain(str(text))
    if width_of(text) <= width:
        return [text]
    lines, indent = [], ""
    for command in sorted({plain(str(each)) for each in commands}, key=text.find):
        if command in text and not any(command in line for line in _filled(indent + text, width, hang)):
            before, _, text = text.partition(command)
            lines += _filled(indent + before.rstrip(), width, hang) if before.strip() else []
            lines.append(hang + command)
            text, indent = text.lstrip(), hang
    return lines + (_filled(indent + text, width, hang) if text else [])


def _filled(text: str, width: int, hang: str) -> list[str]:
    if text.isascii():
        return textwrap.wrap(text, width, subsequent_indent=hang, break_on_hyphens=False) or [""]
    from wcwidth import wrap

    # Korean breaks at spaces, where Unicode's rules would break after any syllable.
    return wrap(text, width, subsequent_indent=hang, break_on_hyphens=False, line_break="ascii") or [""]


def table(rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Columns as wide as their cells. Those numbered in `right`, from 0, are aligned to the right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text as Cell

    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*(Cell(str(cell)) for cell in row))
    for column in right:
        grid.columns[column].justify = "right"
    lines = Console(width=_NEVER_WRAPPED, height=1).render_lines(grid, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def aligned(rows: Sequence[Sequence[Text]], width: int, hang: str = "") -> list[list[str]]:
    """The lines of each row of a table that keeps to `width`, by wrapping its widest columns if it must."""
    columns = [
        column for column in zip(*([str(cell) for cell in row] for row in rows), strict=True) if any(column)
    ]
    widths, gaps = [max(map(width_of, column)) for column in columns], len(columns) - 1
    while sum(widths) + gaps > width:
        widths[widths.index(max(widths))] -= 1
    spare = width - sum(widths) - gaps
    table = []
    for row in zip(*columns, strict=True):
        blocks = [wrapped(cell, room, hang) for cell, room in zip(row, widths, strict=True)]
        # Spare room widens the gaps, those on the right first.
        padding = [room + 1 + (spare >= gaps - index) for index, room in enumerate(widths)]
        table.append(
            ["".join(map(padded, line, padding)).rstrip() for line in zip_longest(*blocks, fillvalue="")]
        )
    return table


class Frame:
    """The lines of a text board. Borders keep mail programs from joining or trimming them."""

    def __init__(self, colour: bool = False, width: int = WIDTH, has_borders: bool = True) -> None:
        self._colour = colour
        self._has_borders = has_borders
        self.inner = width - 4 if has_borders else width
        self._rule = f"+{'-' * (width - 2)}+"
        self.lines = [self._rule] if has_borders else []

    def say(self, text: Text, hang: str = "  ") -> None:
        self.lines += self._fitted(text, hang)

    def draw(self, lines: Iterable[Text]) -> None:
        """Add lines that hold no text of a player's, so that colour letters in them can be tinted."""
        self.lines += [self._tinted(line) for text in lines for line in self._fitted(text, "  ")]

    def gap(self) -> None:
        """An empty line, which a screen without borders has no room for."""
        if self._has_borders:
            self.say("")

    def rule(self) -> None:
        if self.lines[-1] != self._rule:
            self.lines.append(self._rule)

    def text(self) -> str:
        self.rule()
        return "\n".join(self.lines) + "\n"

    def _fitted(self, text: Text, hang: str) -> list[str]:
        lines = wrapped(text, self.inner, hang)
        if not self._has_borders:
            return lines
        return [
            f"| {padded(line, self.inner)}{' |' if width_of(line) <= self.inner else ''}" for line in lines
        ]

    def _tinted(self, line: str) -> str:
        if not self._colour:
            return line

        def tint(found: re.Match[str]) -> str:
            return "".join(f"\x1b[1;{_ANSI[letter]}m{letter}\x1b[0m" for letter in found[0])

        # A Korean particle follows a letter with no space between. "B:" is a row of a pyramid.
        return re.sub(r"(?<!\w)[RYGBW]+(?![\w:])", tint, line, flags=re.ASCII)
