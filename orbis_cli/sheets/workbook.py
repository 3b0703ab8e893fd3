"""Sheets saved as .xlsx."""

import io
import re
import warnings
from datetime import date, time, timedelta
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.datavalidation import DataValidation

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source, too_big
from orbis_cli.messages import Message
from orbis_cli.messages.sentences import Remedy
from orbis_cli.sheets import vocabulary
from orbis_cli.sheets.cells import Date, escaped, text_in
from orbis_cli.sheets.tables import MOST_COLUMNS, MOST_ROWS, OutputRows, Table, not_a_workbook, within_limits

UNPACKED_BYTES = 64 * limits.MIB
MOST_TAGS = 150_000
MOST_PARTS = 200
MOST_SHEETS = 20

_ROWS_PREPARED = 150
_ROWS_OF_EXCEL = 2**20
_TEXT_COLUMNS = ("name", "cost", "details", "id", "notes")
_STRICT_NAMES = re.compile(
    rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/(main|relationships)"
)
_EMPTY_ROWS = re.compile(rb'(?:<row r="\d+"[^<>]*+(?:(?<=/)>|>(?:<c [^<>]*+(?<=/)>)*+</row>))++')
# Of the styles only the formats of numbers matter, and openpyxl fails on some of the rest.
_LOOKS = re.compile(
    rb"<((?:\w+:)?(?:fonts|fills|borders|cellStyleXfs|cellStyles|dxfs))\b[^<>]*+(?<!/)>.*?(?:</\1>|\Z)",
    re.DOTALL,
)
_DROP_DOWNS = {
    "piece": [*vocabulary.PIECES.word.values()],
    "era": [*vocabulary.ERAS.word.values()],
    "star": [*vocabulary.STARS.word.values()],
    "colour": [*vocabulary.COLOURS.word.values()],
    "effect": [*vocabulary.TILE_EFFECTS.word.values(), *vocabulary.GOD_EFFECTS.word.values()],
    "players": ["2", "3", "4"],
}


def read_workbook(raw: bytes, source: Source) -> list[Table]:
    try:
        plain = _made_plain(raw, source)
        with ZipFile(plain) as archive, warnings.catch_warnings(action="ignore"):
            values = load_workbook(plain, read_only=True, data_only=True, keep_links=False)
            formulas = load_workbook(plain, read_only=True, keep_links=False)
            if len(values.worksheets) > MOST_SHEETS:
                raise _too_big(source)
            pairs = zip(values.worksheets, formulas.worksheets, strict=True)
            return [_table(sheet, as_typed, archive, source) for sheet, as_typed in pairs]
    except OrbisError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise not_a_workbook(source) from None


def _made_plain(raw: bytes, source: Source) -> io.BytesIO:
    """The workbook as openpyxl can read it, and quickly: not in Strict Open XML, and with no empty rows."""
    plain, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(raw)) as archive, ZipFile(plain, "w") as copy:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise _too_big(source)
        for part in (part for part in parts if part.filename.endswith((".xml", ".rels"))):
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise not_a_workbook(source)
            # Read a bounded amount, so that a part that understates its size fails its checksum here.
            with archive.open(part) as content:
                xml = _EMPTY_ROWS.sub(b"", content.read(part.file_size + 1), count=MOST_TAGS)
            tags += xml.count(b"<")
            if tags > MOST_TAGS or plain.tell() + len(xml) > 2 * limits.FILE_BYTES:
                raise _too_big(source)
            xml = _STRICT_NAMES.sub(rb"http://schemas.openxmlformats.org/\1/2006/\2", xml)
            copy.writestr(
                part.filename, _LOOKS.sub(b"", xml) if part.filename.endswith("styles.xml") else xml
            )
    return plain


def _too_big(source: Source) -> OrbisError:
    return too_big(
        Message(
            "Cannot read {source}: it unpacks to more than {size} MiB, {parts} parts, {sheets} sheets "
            "or {tags} XML tags.",
            tags=MOST_TAGS,
            source=source,
            size=UNPACKED_BYTES // limits.MIB,
            parts=MOST_PARTS,
            sheets=MOST_SHEETS,
        )
    )


def _table(sheet: Any, as_typed: Any, archive: ZipFile, source: Source) -> Table:
    window = {"max_row": MOST_ROWS, "max_col": MOST_COLUMNS, "values_only": True}
    rows = [
        list(map(_text, values, typed)) if any(cell is not None for cell in typed) else [""] * MOST_COLUMNS
        for values, typed in zip(sheet.iter_rows(**window), as_typed.iter_rows(**window), strict=True)
    ]
    if not Table(sheet.title, rows).headings:
        return Table(sheet.title, [])
    if sheet.sheet_state != "visible":
        cause = Message(
            "Cannot read {source}: its sheet '{sheet}' is hidden, and may hold tiles.",
            source=source,
            sheet=sheet.title,
        )
        raise OrbisError(
            "bad-edition", cause, remedy=Remedy("Show that sheet to have it count, or delete it.")
        )
    as_typed.reset_dimensions()
    within_limits(islice(as_typed.iter_rows(values_only=True), _ROWS_OF_EXCEL), source)
    # A cell that is merged downwards counts in each of its rows. Read-only sheets do not list them.
    with archive.open(sheet._worksheet_path) as xml:
        merged = [node.get("ref") for _, node in iterparse(xml) if node.tag.endswith("}mergeCell")]
    for cells in merged[:MOST_ROWS]:
        left, top, _, bottom = range_boundaries(cells)
        if left and top and left <= MOST_COLUMNS:
            for row in rows[top:bottom]:
                row[left - 1] = rows[top - 1][left - 1]
    return Table(sheet.title, rows)


def _text(value: object, typed: object) -> str:
    """A formula gives the result that was saved with it, and its own text if there is none."""
    if value is None or str(value).startswith("#"):
        value = typed
    if isinstance(value, date | time | timedelta):
        return Date(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def write_workbook(rows: OutputRows) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "box"
    sheet.freeze_panes = "A2"
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            if value != "":
                _fill(sheet.cell(row_number, column_number), value)
    last_row = len(rows) + _ROWS_PREPARED
    for column_number, column in enumerate(vocabulary.COLUMNS.word, 1):
        letter = get_column_letter(column_number)
        sheet.cell(1, column_number).font = Font(bold=True)
        longest = max(len(str(row[column_number - 1])) for row in rows)
        sheet.column_dimensions[letter].width = min(max(longest + 3, 10), 50)
        if column in _TEXT_COLUMNS:
            for row_number in range(2, last_row + 1):
                sheet.cell(row_number, column_number).number_format = "@"
        if column in _DROP_DOWNS:
            choices = DataValidation("list", formula1=f'"{",".join(_DROP_DOWNS[column])}"', allow_blank=True)
            choices.add(f"{letter}2:{letter}{last_row}")
            sheet.add_data_validation(choices)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _fill(cell: Any, value: str | int) -> None:
    if isinstance(value, int):
        cell.value = value
        return
    cell.value = value if text_in(value) == value else escaped(value)
    cell.data_type = "s"  # openpyxl takes whatever begins with = for a formula


def same_workbook(one: bytes, other: bytes) -> bool:
    """Apart from when they were written. `other` is one of ours."""
    try:
        with ZipFile(io.BytesIO(one)) as first, ZipFile(io.BytesIO(other)) as second:
            return _checksums(first) == _checksums(second)
    except Exception:  # zipfile raises many kinds of error for a damaged file
        return False


def _checksums(archive: ZipFile) -> dict[str, int]:
    return {part.filename: part.CRC for part in archive.infolist() if part.filename != "docProps/core.xml"}
