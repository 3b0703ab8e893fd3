"""One row of a sheet as a tile, a god or a set of tokens, in the shape that the JSON file has."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from orbis_cli.editions.faults import Fault
from orbis_cli.messages import Term, Words
from orbis_cli.rules.pieces import COLOUR_OF_KIND, PLAYER_COUNTS
from orbis_cli.sheets import cells, vocabulary
from orbis_cli.sheets.cells import CellError
from orbis_cli.sheets.vocabulary import Vocabulary
from orbis_cli.text import excerpt

T = TypeVar("T")

_PLAYERS = Vocabulary({count: f"{count}|{count}+|{count} players|{count}인" for count in PLAYER_COUNTS})


@dataclass
class Row:
    place: Words
    cells: dict[str, str]
    headings: dict[str, str]
    problems: dict[str, Words] = field(default_factory=dict)
    # A tile's name is for its owner alone, like a note.
    columns_read: set[str] = field(default_factory=lambda: {"piece", "name", "notes"})

    def text(self, column: str) -> str:
        return cells.text_in(self.cells.get(column, ""))

    def has(self, column: str) -> bool:
        return not cells.is_nothing(self.text(column))

    def read(self, column: str, reader: Callable[[str], T]) -> T | None:
        self.columns_read.add(column)
        if isinstance(self.cells.get(column), cells.Date):
            problem = Term("fault of a field", "has become a date; format the cell as text and type it again")
            self.add_problem(column, problem)
            return None
        try:
            return reader(self.text(column))
        except CellError as unreadable:
            self.add_problem(column, unreadable.problem)
            return None

    def word(self, column: str, known: Vocabulary[T]) -> T | None:
        return self.read(column, lambda text: cells.word_in(text, known))

    def add_problem(self, column: str, problem: Words) -> None:
        self.problems.setdefault(column, problem)

    def report_unused_cells(self) -> None:
        """Report filled cells that this kind of row does not use: they are probably misplaced."""
        if "effect" in self.problems:
            self.columns_read |= {"details", "number"}
        elif self.has("details") and not self.has("effect") and "details" not in self.columns_read:
            self.columns_read.add("details")
            self.add_problem(
                "effect", Term("fault of a field", "is missing, though the row has details of one")
            )
        for column in self.cells:
            if column not in self.columns_read and self.has(column) and self.text(column) != "0":
                found = excerpt(self.text(column))
                self.add_problem(
                    column,
                    Term("fault of a field", "should be empty in this row, not '{found}'", found=found),
                )

    def faults(self) -> list[Fault]:
        return [
            Fault(self.place, column_named(self.headings.get(column) or vocabulary.COLUMNS.word[column]), why)
            for column, why in self.problems.items()
        ]


def column_named(heading: str) -> Words:
    return Term("place in a sheet", "column {heading}", heading=heading)


def piece_in(row: Row) -> str | None:
    if not row.text("piece"):
        if row.has("era") or row.has("colour"):
            return "tile"
        if row.has("players"):
            return "tokens"
        if row.has("name"):
            return "god"
    return row.word("piece", vocabulary.PIECES)


def tile_in(row: Row) -> dict[str, Any]:
    tile: dict[str, Any] = {
        "id": row.read("id", str.lower),
        "era": row.word("era", vocabulary.ERAS),
        "min_players": _min_players(row),
        "cost": row.read("cost", cells.cubes_in),
        "points": _points(row),
    }
    kind = row.word("effect", vocabulary.TILE_EFFECTS) if row.has("effect") else None
    colour = COLOUR_OF_KIND.get(kind or "")
    if row.has("colour") or not colour:
        tile["colour"] = row.word("colour", vocabulary.COLOURS)
    else:
        tile["colour"] = colour
    if kind and colour and tile["colour"] != colour:
        problem = Term(
            "fault of a field",
            "should be {colour} for the kind '{kind}'",
            colour=vocabulary.COLOURS.word[colour],
            kind=kind,
        )
        row.add_problem("colour", problem)
    return tile | ({"effect": _tile_effect(row, kind)} if kind else {})


def _min_players(row: Row) -> int | None:
    players = row.word("players", _PLAYERS) if row.has("players") else None
    if not row.has("star"):
        return players or PLAYER_COUNTS[0]
    by_star = row.word("star", vocabulary.STARS)
    if players and by_star and players != by_star:
        row.add_problem("players", Term("fault of a field", "does not agree with the star"))
    return by_star


def _points(row: Row) -> int | None:
    return row.read("points", cells.number_in) if row.has("points") else 0


def _tile_effect(row: Row, kind: str) -> dict[str, Any]:
    match kind:
        case "infinity":
            return {"kind": "farm", "infinity": row.word("details", vocabulary.COLOURS)}
        case "village":
            return {"kind": kind, "count": row.read("details", cells.number_in)}
        case "temple":
            symbols = row.read("details", cells.number_in)
            return {"kind": kind, "symbols": symbols, "number": row.read("number", cells.number_in)}
    cubes = row.read("details", cells.cubes_in)
    if cubes == "":
        row.add_problem("details", Term("fault of a field", "should list the colours that the effect shows"))
    if cubes and kind == "volcano" and "*" in cubes:
        row.add_problem(
            "details", Term("fault of a field", "should name each colour that burns, with no 'any'")
        )
    return {"kind": kind, "needs" if kind in ("forest", "lake") else "cubes": cubes}


def god_in(row: Row) -> dict[str, Any]:
    god: dict[str, Any] = {"id": row.read("id", str.lower), "name": row.read("name", str)}
    god["points"] = _points(row)
    if god["name"] == "":
        row.add_problem("name", Term("fault of a field", "is missing"))
    match kind := row.word("effect", vocabulary.GOD_EFFECTS) if row.has("effect") else None:
        case "gift" | "sacrifice":
            god["effect"] = {"kind": kind, "count": row.read("details", cells.number_in)}
        case "most" | "fewest":
            god["effect"] = {"kind": kind, "of": row.word("details", vocabulary.THINGS)}
        case "set":
            god["effect"] = {"kind": kind, "of": row.read("details", cells.things_in)}
    return god


def tokens_in(row: Row) -> tuple[int, list[int]]:
    """For how many players, and their points. There is one a player, so the count may be left out."""
    column = "points" if row.has("points") and not row.has("details") else "details"
    tokens = row.read(column, cells.numbers_in) or []
    players = len(tokens)
    if row.has("players") or players not in PLAYER_COUNTS:
        players = row.word("players", _PLAYERS) or 0
    if players and players != len(tokens):
        row.add_problem(
            column,
            Term("fault of a field", "{players} players need a list of {players} tokens", players=players),
        )
    return players, tokens
