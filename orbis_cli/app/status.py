"""The games in a folder, and who each of them waits for."""

from pathlib import Path
from typing import Any

from orbis_cli.app.folder import load_game, saves_in
from orbis_cli.app.memory import Memory
from orbis_cli.app.table import Table
from orbis_cli.errors import OrbisError
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.render.story import state
from orbis_cli.text import plain


def status(folder: Path) -> list[dict[str, Any]]:
    """Games that wait for me first, then the others that run, then finished ones and broken files."""
    rows: list[tuple[int, str, dict[str, Any]]] = []
    copies: dict[str, list[tuple[Game, dict[str, Any]]]] = {}
    for path in [folder] if folder.is_file() else saves_in(folder):
        try:
            game = load_game(path)
            row = _row(path, game)
        except OrbisError as error:
            rows.append(
                (3, "", {"file": plain(str(path)), "error": {"code": error.code, "message": error.message}})
            )
            continue
        rows.append((0 if row["my_turn"] else 2 if game.over else 1, game.last_time, row))
        for other, other_row in copies.setdefault(game.id, []):
            verdict = compare(game, other).verdict
            row["out_of_date"] |= verdict == "further"
            other_row["out_of_date"] |= verdict == "older"
        copies[game.id].append((game, row))
    return [row for _, _, row in sorted(rows, key=lambda row: row[:2])]


def _row(path: Path, game: Game) -> dict[str, Any]:
    table = Table(path, game, Memory(game.id))
    seen = table.memory.seen(likely=game)
    return {
        "file": plain(str(path)),
        "id": game.id,
        "name": game.name,
        "round": game.position.round,
        "turn": game.position.turn,
        "over": game.over,
        "state": state(game),
        "waiting_for": game.names(game.awaited),
        "since": game.last_time,
        "my_turn": any(seat in table.seats for seat in game.awaited),
        "unsent": table.memory.notes.unsent == game.hash,
        "out_of_date": seen is not None and compare(seen, game).verdict not in ("same", "further"),
    }
