"""A table of cells, its heading row, and the errors for a file that holds no such table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.sheets.vocabulary import COLUMNS

T = TypeVar("T")
Cells = Sequence[str]
OutputRows = Sequence[Sequence[str | int]]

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


def within_limits(rows: Iterable[Sequence[T]], source: Source) -> list[Sequence[T]]:
    """Only empty cells may lie beyond them."""
    kept = []
    for number, row in enumerate(rows):
        beyond = row[MOST_COLUMNS:] if number < MOST_ROWS else row
        if beyond and any(cell is not None and str(cell).strip() for cell in set(beyond)):
            cause = Message(
                "Cannot read {source}: its row {row} has something beyond the first {rows} rows "
                "or {columns} columns.",
                source=source,
                row=number + 1,
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
            )
            raise OrbisError("too-big", cause, remedy=Remedy("Move it up or to the left, or delete it."))
        if number < MOST_ROWS:
            kept.append(row[:MOST_COLUMNS])
    return kept


def not_a_workbook(source: Source) -> OrbisError:
    cause = Message(
        "Cannot read {source}: it is damaged, has a password, or is not an .xlsx workbook.", source=source
    )
    remedy = Remedy("Open it in your spreadsheet program, and save or export it as .xlsx or .csv.")
    return OrbisError("not-orbis", cause, remedy=remedy)


def no_heading(source: Source) -> OrbisError:
    cause = Message(
        "Cannot read {source}: no row names the columns, such as era, colour and cost.", source=source
    )
    blank = Command("edition", "export", "--blank", "--out", "blank.xlsx")
    return OrbisError(
        "not-orbis", cause, remedy=Remedy("Copy the first row of an empty sheet: {command}", command=blank)
    )
