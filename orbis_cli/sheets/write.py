"""An edition as rows, in the words that an owner reads off a tile."""

from collections.abc import Iterable
from typing import Any

from orbis_cli.editions.model import EditionFile
from orbis_cli.sheets.tables import OutputRows
from orbis_cli.sheets.vocabulary import COLOURS, COLUMNS, CUBES, STARS, THINGS

_Row = dict[str, Any]


def rows_of(edition: EditionFile) -> OutputRows:
    data = edition.as_data()
    named = {"piece": "edition", "name": edition.name}
    return _laid_out([named, *map(_tile, data["tiles"]), *map(_god, data["gods"]), *_tokens(data)])


def blank_rows(edition: EditionFile) -> OutputRows:
    """The edition's temple tokens, and one example of each effect, which a reader passes over."""
    data = edition.as_data()
    pieces = [*map(_tile, data["tiles"]), *map(_god, data["gods"])]
    one_of_each = {(row["piece"], row.get("effect")): row for row in reversed(pieces)}
    examples = [
        row | {"piece": "example", "id": "", "notes": f"a {row['piece']}"}
        for row in pieces
        if row in one_of_each.values()
    ]
    return _laid_out([{"piece": "edition", "name": "My box"}, *_tokens(data), *examples])


def _laid_out(rows: Iterable[_Row]) -> OutputRows:
    return [[*COLUMNS.word.values()], *([row.get(column, "") for column in COLUMNS.word] for row in rows)]


def _tile(tile: _Row) -> _Row:
    row = tile | {
        "piece": "tile",
        "star": STARS.word[tile["min_players"]] if tile["min_players"] > 2 else "",
        "colour": COLOURS.word[tile["colour"]],
        "cost": _cubes(tile["cost"]),
    }
    match tile.get("effect"):
        case {"infinity": colour}:
            return row | {"effect": "infinity", "details": COLOURS.word[colour]}
        case {"kind": kind, "cubes": cubes} | {"kind": kind, "needs": cubes}:
            return row | {"effect": kind, "details": _cubes(cubes)}
        case {"kind": kind, "count": count}:
            return row | {"effect": kind, "details": count}
        case {"kind": kind, "symbols": symbols, "number": number}:
            return row | {"effect": kind, "details": symbols, "number": number}
    return row


def _god(god: _Row) -> _Row:
    row = god | {"piece": "god"}
    match god.get("effect"):
        case {"kind": kind, "count": count}:
            return row | {"effect": kind, "details": count}
        case {"kind": kind, "of": of}:
            things = [of] if isinstance(of, str) else of
            return row | {"effect": kind, "details": " ".join(THINGS.word[thing] for thing in things)}
    return row


def _tokens(data: dict[str, Any]) -> list[_Row]:
    # With plus signs, since a spreadsheet may take 2,7 for a number and 2 4 7 for a date.
    return [
        {"piece": "tokens", "players": int(players), "details": " + ".join(map(str, tokens))}
        for players, tokens in data["temple_tokens"].items()
    ]


def _cubes(letters: str) -> str:
    return " ".join(CUBES.word[letter] for letter in letters)
