"""Sheets as other programs save them, and at their limits."""

import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from orbis_cli import OrbisError
from orbis_cli.sheets.cells import number_in
from orbis_cli.store.editions import export_edition, load_edition


@pytest.fixture
def box(tmp_path):
    export_edition(load_edition(None), tmp_path / "box.xlsx")
    return tmp_path / "box.xlsx"


def rewritten(box, pattern, replacement):
    changed = box.with_name("changed.xlsx")
    with ZipFile(box) as old, ZipFile(changed, "w", ZIP_DEFLATED) as new:
        parts = {name: re.subn(pattern, replacement, old.read(name).decode()) for name in old.namelist()}
        assert any(count for _, count in parts.values())
        for name, (xml, _) in parts.items():
            new.writestr(name, xml)
    return changed


def code_of(path):
    with pytest.raises(OrbisError) as caught:
        load_edition(path)
    return caught.value.code


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|rel)",
            r"purl.oclc.org/ooxml/\1/\2",
        ),
        (r"<fill>.*?</fill>", "<fill/>"),
        (
            "(?=</sheetData>)",
            "".join(f'<row r="{row}"><c r="B{row}" s="1"/></row>' for row in range(400, 90_000)),
        ),
    ],
    ids=["strict", "empty fill", "formatted column"],
)
def test_it_reads_like_a_clean_one(box, pattern, replacement):
    assert load_edition(rewritten(box, pattern, replacement)) == load_edition(None)


@pytest.mark.parametrize("place", [(5001, 1), (1_048_576, 3), (2, 61)])
def test_nothing_beyond_the_limits_is_dropped(box, place):
    book = load_workbook(box)
    book.active.cell(*place, "god")
    book.save(box)
    assert code_of(box) == "too-big"


@pytest.mark.parametrize("more", ["\n" * 5000 + "god", "," * 60 + "god"], ids=["rows", "columns"])
def test_nor_in_text(tmp_path, more):
    export_edition(load_edition(None), file := tmp_path / "box.csv")
    file.write_bytes(file.read_bytes() + more.encode())
    assert code_of(file) == "too-big"


def test_a_hidden_sheet_is_refused_only_if_it_may_hold_tiles(box):
    book = load_workbook(box)
    book.create_sheet("lists").sheet_state = "hidden"
    book.save(box)
    assert load_edition(box) == load_edition(None)
    book.copy_worksheet(book["box"]).sheet_state = "hidden"
    book.save(box)
    assert code_of(box) == "bad-edition"


def test_a_row_of_countless_cells_is_refused(box):
    assert code_of(rewritten(box, "(?=</sheetData>)", f"<row>{'<c/>' * 200_000}</row>")) == "too-big"


def test_scientific_numbers():
    assert [number_in(text) for text in ("1E+00", "1.10E+01", "0,00e+00")] == [1, 11, 0]
