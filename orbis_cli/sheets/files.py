"""Telling a sheet from JSON by its content, and choosing a format by a file's suffix."""

import re
from pathlib import Path

from orbis_cli import limits
from orbis_cli.jsonfile.read import text_of
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.sheets.delimited import read_delimited, write_delimited
from orbis_cli.sheets.read import Sheet
from orbis_cli.sheets.refusals import no_heading, not_a_workbook
from orbis_cli.sheets.tables import Written
from orbis_cli.text import composed, plain

SEPARATOR_OF_SUFFIX = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
SUFFIXES = (".xlsx", *SEPARATOR_OF_SUFFIX)

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"


def read_sheet(raw: bytes, source: Source) -> Sheet | None:
    """None if it is no sheet, and does not claim to be one."""
    path = source if isinstance(source, Path) else Path("box")
    if raw.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise not_a_workbook(source)
    if raw.startswith(_ZIP):
        from orbis_cli.sheets.workbook import read_workbook

        tables = read_workbook(raw, source)
    else:
        tables = [read_delimited(raw)]
    if headed := [table for table in tables if table.headings]:
        return Sheet(headed, plain(composed(path.stem))[: limits.TITLE_LENGTH])
    claims_to_be = raw.startswith(_ZIP) or path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    if claims_to_be and not re.match(r"\s*(?:\{|/[/*]|\Z)", text_of(raw, errors="replace")):
        raise no_heading(source)
    return None


def write_sheet(rows: Written, suffix: str) -> bytes:
    if suffix in SEPARATOR_OF_SUFFIX:
        return write_delimited(rows, SEPARATOR_OF_SUFFIX[suffix])
    from orbis_cli.sheets.workbook import write_workbook

    return write_workbook(rows)


def same_file(one: bytes, other: bytes) -> bool:
    if not other.startswith(_ZIP):
        return one == other
    from orbis_cli.sheets.workbook import same_workbook

    return same_workbook(one, other)
