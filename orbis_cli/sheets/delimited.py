"""Sheets saved as text, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice

from orbis_cli.jsonfile.read import text_of
from orbis_cli.sheets.cells import guarded
from orbis_cli.sheets.tables import MOST_COLUMNS, MOST_ROWS, Table, Written

_SEPARATORS = ",;\t|"
_CODE_PAGES = ["cp1252", "cp949", "cp932", "gb18030", "cp1250", "cp1251", "mac_roman"]


def read_delimited(raw: bytes) -> Table:
    """The separator is the one that brings out the most headings."""
    text = _decoded(raw).rstrip("\0\x1a")
    separators = _SEPARATORS
    # A spreadsheet hides this line, so it does not count as a row.
    if declared := re.match(r'(?i)"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text):
        text, separators = text[declared.end() :], declared[1] + separators
    return max((_split(text, separator) for separator in separators), key=lambda table: table.headings)


def _split(text: str, separator: str) -> Table:
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline="")
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return Table("", [row[:MOST_COLUMNS] for row in islice(rows, MOST_ROWS)])
    except csv.Error:
        return Table("", [])


def _decoded(raw: bytes) -> str:
    with suppress(UnicodeError):
        return text_of(raw)
    # A box may have only a name or two outside ASCII, which is too little for statistics to go on.
    with suppress(UnicodeError):
        if re.fullmatch("[\0-\x7f가-힣]*+", text := raw.decode("euc_kr")):
            return text
    from charset_normalizer import from_bytes

    telling_words = b" ".join(word for word in re.split(rb'[,;\t\r\n"]', raw) if not word.isascii())
    guesses = from_bytes(telling_words, cp_isolation=_CODE_PAGES)
    best = guesses.best()
    if best is None or any("cp1252" in guess.could_be_from_charset for guess in guesses):
        return raw.decode("cp1252", errors="replace")
    return raw.decode(best.encoding, errors="replace")


def write_delimited(rows: Written, separator: str) -> bytes:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
