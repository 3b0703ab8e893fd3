"""Reading and writing sheet files: text with separators here, and .xlsx through `workbook`."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from orbis_cli import limits
from orbis_cli.decoding import decoded
from orbis_cli.editions.file import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Message, Remedy
from orbis_cli.sheets.cells import escaped
from orbis_cli.sheets.read import draft_of
from orbis_cli.sheets.tables import (
    MOST_COLUMNS,
    MOST_ROWS,
    OutputRows,
    Table,
    no_heading,
    not_a_workbook,
    within_limits,
)
from orbis_cli.text import composed, plain

SEPARATOR_OF_SUFFIX = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
SUFFIXES = (".xlsx", *SEPARATOR_OF_SUFFIX)

_SEPARATORS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"


def read_sheet(raw: bytes, source: Source) -> Draft | None:
    """None if neither its content nor its suffix makes it a sheet."""
    path = source if isinstance(source, Path) else Path("box")
    if raw.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise not_a_workbook(source)
    if raw.startswith(_ZIP):
        from orbis_cli.sheets.workbook import read_workbook

        tables = read_workbook(raw, source)
    else:
        tables = [_read_delimited(raw, source)]
    if headed := [table for table in tables if table.headings]:
        return draft_of(headed, plain(composed(path.stem))[: limits.TITLE_LENGTH], source)
    is_meant_as_sheet = raw.startswith(_ZIP) or path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    if is_meant_as_sheet and not re.match(r"\s*(?:\{|/[/*]|\Z)", decoded(raw)):
        raise no_heading(source)
    return None


def write_sheet(rows: OutputRows, suffix: str) -> bytes:
    if suffix in SEPARATOR_OF_SUFFIX:
        return _write_delimited(rows, SEPARATOR_OF_SUFFIX[suffix])
    from orbis_cli.sheets.workbook import write_workbook

    return write_workbook(rows)


def same_file(one: bytes, other: bytes) -> bool:
    if not other.startswith(_ZIP):
        return one == other
    from orbis_cli.sheets.workbook import same_workbook

    return same_workbook(one, other)


def _read_delimited(raw: bytes, source: Source) -> Table:
    """The separator is the one that brings out the most headings."""
    text = decoded(raw).rstrip("\0\x1a")
    separators = _SEPARATORS
    # A spreadsheet hides this line, so it does not count as a row.
    if declared := re.match(r'(?i)"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text):
        text, separators = text[declared.end() :], declared[1] + separators
    starts = {
        each: Table("", [row[:MOST_COLUMNS] for row in islice(_split(text, each), MOST_ROWS)])
        for each in separators
    }
    separator = max(starts, key=lambda each: starts[each].headings)
    if not starts[separator].headings:
        return Table("", [])
    rows = within_limits(_split(text, separator), source)
    for number, row in enumerate(rows, 1):
        later_lines = (line for cell in row if "\n" in cell for line in cell.split("\n")[1:])
        if any(line.count(separator) >= starts[separator].headings - 1 for line in later_lines):
            cause = Message(
                "Cannot read {source}: a quote in its row {row} is not closed, and takes in the rows below.",
                source=source,
                row=number,
            )
            raise OrbisError("syntax", cause, remedy=Remedy("Close that quote, or delete it."))
    return Table("", rows)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline="")
    # No cell may be too long for the reader, or the rows after it would be lost.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _write_delimited(rows: OutputRows, separator: str) -> bytes:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
