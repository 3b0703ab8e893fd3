"""Loading an edition from JSON, a sheet or a save, and exporting one."""

import os
import re
from pathlib import Path

from orbis_cli import limits
from orbis_cli.editions.file import Draft, built_in_edition, playable, read_json_draft
from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import check_size, text_of
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Flags, Message, Remedy, Term
from orbis_cli.record.save_file import read_game
from orbis_cli.store.files import read_file, write_file
from orbis_cli.store.folder import looks_like_save

_WORKBOOK_BYTES = 16 * limits.MIB  # a column that is formatted to its last row takes 5
_NOT_IN_XML = "[\ufffe\uffff]"  # of the characters that a name may have


def load_edition(path: Path | None) -> EditionFile:
    return read_edition(read_file(path, _WORKBOOK_BYTES), path) if path else built_in_edition()


def load_draft(path: Path | None) -> Draft:
    """What can be read of a box that may be unfinished. It is to be shown, not played."""
    return read_draft(read_file(path, _WORKBOOK_BYTES), path) if path else Draft(built_in_edition(), [])


def read_edition(raw: bytes, source: Source, against_schema: bool = False) -> EditionFile:
    return playable(read_draft(raw, source, against_schema), source)


def read_draft(raw: bytes, source: Source, against_schema: bool = False) -> Draft:
    """From a save, a sheet or JSON, told apart by content."""
    if not raw.startswith(b"PK") or len(raw) > _WORKBOOK_BYTES:
        check_size(raw, source)
    if looks_like_save(raw):
        return Draft(read_game(raw, source).setup.edition, [])
    if not re.match(r'\s*\{\s*"', text_of(raw[:400], errors="replace")):
        from orbis_cli.sheets.files import read_sheet

        if draft := read_sheet(raw, source):
            return draft
    return read_json_draft(raw, source, against_schema)


def check_edition(path: Path | None) -> EditionFile:
    """Like `load_edition`, and against the published schema too."""
    raw = read_file(path, _WORKBOOK_BYTES) if path else b""
    if not path or looks_like_save(raw):
        raw = lay_out(load_edition(path).as_data()).encode()
    return read_edition(raw, path or Term("source", "the built-in edition"), against_schema=True)


def is_our_own(edition: EditionFile) -> bool:
    return edition == built_in_edition()


def export_edition(
    edition: EditionFile | None, out: Path, force: bool = False, source: Path | None = None
) -> None:
    """None writes a blank sheet. A file that may hold someone's typing is replaced only with `force`."""
    content = _content(edition, out)
    if os.path.isfile(out) and looks_like_save(read_file(out)):
        cause = Message("{file} holds a game, so it was left alone.", file=out)
        raise OrbisError("exists", cause, remedy=Remedy("Choose another name."))
    if os.path.isfile(out) and not force and not _is_untouched_export(out, content):
        cause = Message("{file} is already there and may hold your work, so it was left alone.", file=out)
        remedy = Remedy("Choose another name, or replace it by adding: {flag}", flag=Flags("--force"))
        raise OrbisError("exists", cause, remedy=remedy)
    write_file(out, content, source=source)


def _content(edition: EditionFile | None, out: Path) -> bytes:
    from orbis_cli.sheets.files import SUFFIXES, write_sheet
    from orbis_cli.sheets.write import blank_rows, rows_of

    suffix = out.suffix.lower()
    if edition and suffix == ".xlsx" and re.search(_NOT_IN_XML, lay_out(edition.as_data())):
        cause = Message("A name in this edition has a character that {file} cannot hold.", file=out)
        raise OrbisError("unwritable", cause, remedy=Remedy("Export it as .csv or .json."))
    if suffix in SUFFIXES:
        return write_sheet(rows_of(edition) if edition else blank_rows(built_in_edition()), suffix)
    if edition is None:
        raise OrbisError("usage", Message("{file} must end in .xlsx or .csv for a blank sheet.", file=out))
    if suffix != ".json":
        raise OrbisError("usage", Message("{file} must end in .xlsx, .csv, .tsv, .txt or .json.", file=out))
    return (lay_out(edition.as_data()) + "\n").encode()


def _is_untouched_export(out: Path, content: bytes) -> bool:
    """Whether the file is an export that can be made again: this one, the built-in edition or a blank."""
    from orbis_cli.sheets.files import same_file

    old = read_file(out)
    if not old:
        return True
    exports = [content, _content(built_in_edition(), out)]
    if out.suffix.lower() != ".json":
        exports.append(_content(None, out))
    return any(same_file(old, export) for export in exports)
