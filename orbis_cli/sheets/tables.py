"""Rows of cells, and the heading among them."""

from collections.abc import Sequence
from typing import NamedTuple

from orbis_cli.sheets.vocabulary import COLUMNS

Cells = Sequence[str]
Written = Sequence[Sequence[str | int]]

MOST_ROWS = 5_000
MOST_COLUMNS = 60
_FEWEST_HEADINGS = 3


class Table(NamedTuple):
    title: str
    rows: Sequence[Cells]

    @property
    def headings(self) -> int:
        return max(map(headings_in, self.rows), default=0)


def headings_in(cells: Cells) -> int:
    """How many columns the row names; 0 if they are too few for it to be the heading."""
    count = len({COLUMNS.meaning(cell) for cell in cells if cell} - {None})
    return count if count >= _FEWEST_HEADINGS else 0
