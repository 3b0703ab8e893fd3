"""Reading a sheet's tables as an edition, with each fault named by row and column."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from orbis_cli.editions.faults import WHOLE_EDITION, Fault, faults_across, shortfalls
from orbis_cli.editions.file import Draft, readable_part, validated
from orbis_cli.editions.model import EDITION_FORMAT, EDITION_VERSION
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Either, Term, Words
from orbis_cli.sheets import rows
from orbis_cli.sheets.rows import Row, column_named
from orbis_cli.sheets.tables import Cells, Table, headings_in
from orbis_cli.sheets.vocabulary import COLUMNS, PIECES, TOTAL
from orbis_cli.text import excerpt

_COLUMN_OF_FIELD = {"min_players": "star", "kind": "effect"}
# Without one of these, a sheet may still be a whole edition, but not the one that its owner typed.
_EASILY_LOST = {"cost", "points", "effect"}


def draft_of(tables: list[Table], default_name: str, source: Source) -> Draft:
    sheet = _Sheet(tables, default_name)
    misread = sheet.misread()
    edition, faults = validated(sheet.data, source)
    faults = sheet.faults([*faults, *faults_across(sheet.data)])
    lacking = [Fault(WHOLE_EDITION, counted, problem) for counted, problem in shortfalls(sheet.data)]
    faults += lacking
    if sheet.examples and lacking:
        problem = Term(
            "fault of a field", "they do not count; to use one, change 'example' to 'tile' or 'god'"
        )
        faults.append(Fault(WHOLE_EDITION, Term("place in a sheet", "rows of examples"), problem))
    return Draft(edition if edition and not faults else readable_part(sheet.data, misread), faults)


class _Sheet:
    def __init__(self, tables: list[Table], default_name: str) -> None:
        self.data: dict[str, Any] = {
            "format": EDITION_FORMAT,
            "version": EDITION_VERSION,
            "name": default_name,
            "temple_tokens": {},
            "tiles": [],
            "gods": [],
        }
        self.examples = 0
        self._heading_faults: list[Fault] = []
        self._rows: list[Row] = []
        self._row_at: dict[tuple[str | int, ...], Row] = {}
        for table in tables:
            for row in self._rows_of(table, several=len(tables) > 1):
                self._add_row(row)
        _give_ids(self.data)

    def faults(self, found_in_data: Iterable[Fault]) -> list[Fault]:
        """The faults of its headings and cells, and those in `found_in_data` that belong to a row."""
        for fault in found_in_data:
            if row := self._row_at.get(fault.path[:2]):
                row.add_problem(_column_of(fault.path), fault.problem)
        return self._heading_faults + [fault for row in self._rows for fault in row.faults()]

    def misread(self) -> set[tuple[str | int, ...]]:
        """The paths of the pieces whose rows have a fault: all of them, if a heading has one."""
        return {path for path, row in self._row_at.items() if row.problems or self._heading_faults}

    def _rows_of(self, table: Table, several: bool) -> Iterator[Row]:
        columns: dict[str, int] = {}
        headings: dict[str, str] = {}
        for number, cells in enumerate(table.rows, 1):
            place = Term("place in a sheet", "row {row}", row=number)
            if several:
                place = Term("place in a sheet", "sheet {sheet}, row {row}", sheet=table.title, row=number)
            if headings_in(cells):
                columns = self._columns_in(cells, place)
                headings = {column: _heading(cells, index) for column, index in columns.items()}
                continue
            by_column = {column: cells[index] for column, index in columns.items() if index < len(cells)}
            filled = any(cell.strip() for column, cell in by_column.items() if column != "notes")
            is_total = TOTAL.meaning(by_column.get("piece", ""))
            if filled and not is_total and not _is_comment(cells, by_column):
                yield Row(place, by_column, headings)

    def _columns_in(self, cells: Cells, place: Words) -> dict[str, int]:
        columns: dict[str, int] = {}
        unknown = []
        for index, cell in enumerate(cells):
            column = COLUMNS.meaning(cell)
            if column is None:
                unknown += [index] if cell.strip() else []
            elif columns.setdefault(column, index) != index and column != "notes":
                problem = Term("fault of a field", "is used more than once")
                self._heading_faults.append(Fault(place, column_named(_heading(cells, index)), problem))
        if lacking := sorted(_EASILY_LOST - set(columns)):
            problem = Term("fault of a field", "should be headed {known}", known=Either([*lacking, "notes"]))
            self._heading_faults += [
                Fault(place, column_named(_heading(cells, index)), problem) for index in unknown
            ]
        return columns

    def _add_row(self, row: Row) -> None:
        piece = rows.piece_in(row)
        if piece == "example":
            self.examples += 1
            return
        self._rows.append(row)
        match piece:
            case None:
                return
            case "tile" | "god":
                group = f"{piece}s"
                self._row_at[group, len(self.data[group])] = row
                self.data[group].append(rows.tile_in(row) if piece == "tile" else rows.god_in(row))
            case "tokens":
                players, tokens = rows.tokens_in(row)
                if players and self._is_first(row, ("temple_tokens", str(players)), "players"):
                    self.data["temple_tokens"][str(players)] = tokens
            case "edition":
                if self._is_first(row, ("name",), "piece"):
                    self.data["name"] = row.read("name", str) or self.data["name"]
        row.report_unused_cells()

    def _is_first(self, row: Row, path: tuple[str, ...], column: str) -> bool:
        first = self._row_at.setdefault(path, row)
        if first is not row:
            row.add_problem(column, Term("fault of a field", "repeats {place}", place=first.place))
        return first is row


def _is_comment(cells: Cells, by_column: dict[str, str]) -> bool:
    """A piece whose name begins with # is still a piece, though the names are in the first column."""
    piece = by_column.get("piece", "").strip()
    if piece.startswith("#"):
        return True
    is_piece = PIECES.meaning(piece) or by_column.get("points", "").strip().isdigit()
    return cells[0].lstrip().startswith("#") and not is_piece


def _heading(cells: Cells, index: int) -> str:
    letters = (chr(ord("A") + index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
    return f"{letters} ({excerpt(cells[index].strip())})"


def _column_of(path: tuple[str | int, ...]) -> str:
    if path[0] == "name":
        return "name"
    if path[0] == "temple_tokens":
        return "details"
    name = str(path[3] if len(path) > 3 else path[-1])
    if name == "effect" or (name not in COLUMNS.word and name not in _COLUMN_OF_FIELD):
        return "details"
    return _COLUMN_OF_FIELD.get(name, name)


def _give_ids(data: dict[str, Any]) -> None:
    """A tile is numbered within its colour, and a god is called by its name."""
    for group in ("tiles", "gods"):
        taken = {item["id"] for item in data[group]}
        numbers: dict[str, Iterator[int]] = {}
        for item in data[group]:
            if item["id"]:
                continue
            name = _as_id(item.get("name") or "")
            stem = name or ("god" if group == "gods" else (item["colour"] or "t").lower())
            while not name or name in taken:
                name = f"{stem}{next(numbers.setdefault(stem, count(1)))}"
            item["id"] = name
            taken.add(name)


def _as_id(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:30]
