import csv
import io
import json
import random
import re
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

import orbis_cli
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import read_json
from orbis_cli.sheets.cells import CellError, cubes_in
from orbis_cli.sheets.files import write_sheet
from orbis_cli.sheets.write import rows_of
from orbis_cli.store.editions import load_draft, read_draft, read_edition

OURS = built_in_edition()
BOX = Path("box.csv")
NAMES = [
    "=1+1",
    "+a",
    "-b",
    "@c",
    "007",
    "1/2",
    "'=x",
    "'Twas",
    " a ",
    'a,"b";c',
    "TRUE",
    "#N/A",
    "바다",
    "none",
]


def rows(edition=OURS):
    return [list(row) for row in rows_of(edition)]


def as_text(table, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue()


def as_workbook(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def places(raw):
    return [f"{fault.where}, {fault.field}" for fault in read_draft(raw, BOX).faults]


def random_edition(seed):
    chance, data = random.Random(seed), OURS.as_data()
    names = chance.sample(NAMES, len(NAMES))
    data["name"] = names.pop()
    data["temple_tokens"] = {str(n): chance.choices(range(30), k=n) for n in (2, 3, 4)}
    chance.shuffle(data["tiles"])
    for number, tile in enumerate(data["tiles"]):
        tile["id"] = chance.choice(["{}", "-{}", "1-{}", "mar-{}", "1e{}", "00{}"]).format(number)
        tile["cost"] = "".join(chance.choices("RYGBW*", k=chance.randrange(6)))
        tile["points"] = chance.randrange(1000)
    for god in data["gods"]:
        god["name"] = names.pop()
    return EditionFile.model_validate(data)


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".xlsx"])
@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_reads_back_as_the_same_edition(seed, suffix):
    edition = random_edition(seed)
    assert read_edition(write_sheet(rows_of(edition), suffix), BOX) == edition


def test_no_name_is_written_as_a_formula():
    table = [rows()[0], *(["god", name, *[""] * 11] for name in NAMES)]
    text = write_sheet(table, ".csv").decode("utf-8-sig")
    assert not [row for row in csv.reader(io.StringIO(text)) if row[1][0] in "=+-@"]
    sheet = load_workbook(io.BytesIO(write_sheet(table, ".xlsx"))).active
    assert {sheet.cell(row, 2).data_type for row in range(1, len(table) + 1)} == {"s"}
    assert len(sheet.data_validations.dataValidation) == 6


@pytest.mark.parametrize(
    ("separator", "encoding", "name"),
    [(";", "cp1252", "Océan"), ("\t", "utf-16", "바다"), (",", "cp949", "불"), ("|", "utf-8", "Ærø")],
)
def test_a_sheet_as_a_spreadsheet_saves_it(separator, encoding, name):
    edition = OURS.model_copy(update={"name": name})
    heading, *body = [row[::-1] for row in rows(edition)]
    table = [["My tiles, all"], [], [cell.upper() for cell in heading], [""] * 13, *body]
    text = f"sep={separator}\r\n" + as_text(table, separator)
    assert read_edition(text.encode(encoding), BOX) == edition


def test_korean_words_and_cells_left_out():
    text = "시대,색,비용,효과,내용,이름\n1,초록색,2 빨간색,농장,파란색 any,\n"
    text += "2,,,화산,흰색,\n,,,most,황무지,Sky God"
    data = read_draft(text.encode("cp949"), BOX).edition.as_data()
    assert [(tile["id"], tile["cost"], tile["effect"]["cubes"]) for tile in data["tiles"]] == [
        ("g1", "RR", "B*"),
        ("r1", "", "W"),
    ]
    assert [(god["id"], god["effect"]["of"]) for god in data["gods"]] == [("sky-god", "wasteland")]


@pytest.mark.parametrize("typed", ["red 2 2", "2 red 1", "2", "purple", "2 RG"])
def test_doubtful_cubes_are_not_guessed(typed):
    with pytest.raises(CellError):
        cubes_in(typed)


def test_each_fault_is_named_by_row_and_column():
    table = rows()
    table[2][5], table[3][6], table[4][4], table[5][9], table[-3][8] = "pink", 1000, "blue", 3, "2.7"
    assert places(as_text(table).encode()) == [
        "row 3, column F (cost)",
        "row 4, column G (points)",
        "row 5, column E (colour)",
        "row 6, column J (temple number)",
        "row 78, column I (details)",
    ]


def test_a_misspelt_heading_loses_no_column_in_silence():
    assert places(as_text(rows()).replace("cost", "cots").encode()) == ["row 1, column F (cots)"]


def test_merged_cells_several_sheets_and_dates():
    book, table = Workbook(), rows()
    book.active.append(["Only a cover"])
    tiles, others = book.create_sheet("tiles"), book.create_sheet("others")
    for row in table[:67]:
        tiles.append(row)
    for row in [table[0], *table[67:]]:
        others.append(row)
    tiles.merge_cells("C3:C6")
    assert read_edition(as_workbook(book), BOX) == OURS
    others["I12"] = date(2020, 2, 7)
    assert places(as_workbook(book)) == ["sheet others, row 12, column I (details)"]


@pytest.mark.parametrize(("size", "code"), [(9 << 20, "too-big"), (10, "not-orbis")])
def test_an_archive_that_is_no_small_workbook(size, code):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    with pytest.raises(OrbisError) as refusal:
        read_edition(content.getvalue(), BOX)
    assert refusal.value.code == code


def test_whatever_takes_an_edition_takes_a_sheet(ann):
    ann.ok("edition export --out box.csv")
    ann.ok("new --edition box.csv")
    assert ann.ok("edition export save.json") == ann.ok("edition export")
    assert orbis_cli.start(edition=ann.folder / "box.csv").setup.edition == OURS


@pytest.mark.parametrize("name", ["box.csv", "box.xlsx"])
def test_an_owners_work_is_replaced_only_by_force(ann, name):
    ann.ok("edition export --blank --out", name)
    assert not load_draft(ann.folder / name).edition.tiles
    ann.ok("edition export --out", name)
    typed = write_sheet(rows()[:9], Path(name).suffix)
    (ann.folder / name).write_bytes(typed)
    ann.refused(3, "exists", "edition export --out", name)
    assert (ann.folder / name).read_bytes() == typed
    ann.ok("edition export --force --out", name)
    assert ann.json("edition check", name)["tiles"] == 65


def test_a_name_that_no_workbook_can_hold_is_refused(ann):
    (ann.folder / "box.json").write_text(json.dumps(OURS.as_data() | {"name": "box\uffff"}))
    ann.refused(3, "unwritable", "edition export box.json --out box.xlsx")
    ann.ok("edition export box.json --out box.csv")


def test_a_save_is_never_replaced(ann):
    ann.ok("new")
    ann.refused(3, "exists", "edition export --force --out save.json")


def test_an_unfinished_box_is_shown_and_counted(ann):
    (ann.folder / "box.csv").write_text(as_text(rows()[:6]))
    assert ann.json("edition show box.csv")["missing"] == {
        "tiles_by_min_players": {"2": 34, "3": 14, "4": 13},
        "tiles_by_era": {"1": 16, "2": 20, "3": 25},
        "gods": 5,
        "temple_tokens": [2, 3, 4],
    }
    assert "orbis edition check box.csv" in ann.ok("edition show box.csv")
    ann.refused(3, "bad-edition", "new --edition box.csv")


def test_four_gods_are_counted_and_not_listed(ann):
    data = OURS.as_data()
    (ann.folder / "box.json").write_text(json.dumps(data | {"gods": data["gods"][:4]}))
    refusal = ann.refused(3, "bad-edition", "edition check box.json")
    assert "there is {count}, and a game needs at least {wanted}" in refusal.ids
    assert "[" not in refusal


def test_only_an_edition_may_be_loose_json():
    edition = OURS.model_copy(update={"name": "a // b, ] /* c"})
    text = re.sub(r"(?<=[ \[])(\d+)(?=[],}])", r'"\1"', json.dumps(edition.as_data()))
    loose = ('// my "box\n' + text[:-1] + ", /* done */ }").encode()
    assert read_edition(loose, BOX) == edition
    with pytest.raises(OrbisError):
        read_json(loose, BOX, "save")


def test_a_total_a_full_stop_and_a_wrapped_name_change_nothing():
    table = [*rows(), ["Total", "", 135]]
    table[1][1], table[2][0] = OURS.name.replace(" ", "\r\n"), "Tile."
    assert read_edition(as_text(table).encode(), BOX) == OURS


@pytest.mark.parametrize("typed", ["빨강 2개 파랑 1개", "red 2 blue 1", "red x2, blue x1", "2 red 1 blue"])
def test_a_count_may_stand_before_or_after_its_colour(typed):
    assert cubes_in(typed) == "RRB"


def test_no_tile_is_shown_from_under_a_misspelt_heading():
    draft = read_draft(b"piece,era,colour,cots,pionts\ntile,1,green,red red,2\n", BOX)
    assert not draft.edition.tiles and "cots" in str(draft.faults[0].words)


def test_an_owner_is_told_that_examples_do_not_count_and_that_an_effect_is_missing():
    sheet = b"piece,era,colour,effect,details\nexample,1,red,,\ntile,1,green,,green\n#tile,9,pink,,\n"
    faults = [str(fault.words) for fault in read_draft(sheet, BOX).faults]
    assert "row 3" in faults[0] and "(effect)" in faults[0] and "change 'example'" in faults[-1]
    assert not any("row 4" in fault for fault in faults)


def test_a_quote_that_is_never_closed_is_named(ann):
    ann.ok("edition export --out box.csv")
    file = ann.folder / "box.csv"
    rows = file.read_text(encoding="utf-8-sig").splitlines()
    rows[9] += '"oops' if rows[9].endswith(",") else ',"oops'
    file.write_text("\n".join(rows), encoding="utf-8")
    run = ann.run("edition check box.csv")
    assert run.status == 3 and "row 10 is not closed" in " ".join(run.err.split())
