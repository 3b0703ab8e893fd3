"""The games in a folder, and who each of them waits for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.story import state
from orbis_cli.store.folder import saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.text import plain


def status(machine: Machine, folder: Path) -> list[dict[str, Any]]:
    """Games that wait for me first, then the others that run, then finished ones and broken files."""
    rows: dict[Path, dict[str, Any]] = {}
    broken: list[dict[str, Any]] = []
    copies: dict[str, dict[str, list[Path]]] = {}  # by id and hash; games would take far more memory
    for path in [folder] if folder.is_file() else saves_in(folder):
        try:
            game = machine.load(path)
            rows[path] = _row(machine, path, game)
        except OrbisError as error:
            fault = {"code": error.code, "message": error.message, "cause": str(error.cause)}
            broken.append({"file": plain(str(path)), "error": fault})
        else:
            copies.setdefault(game.id, {}).setdefault(game.hash, []).append(path)
    for versions in copies.values():
        for path in _overtaken(machine, list(versions.values())) if len(versions) > 1 else ():
            rows[path]["out_of_date"] = True
    return sorted(rows.values(), key=lambda row: (not row["my_turn"], row["over"], row["since"])) + broken


def _overtaken(machine: Machine, versions: list[list[Path]]) -> Iterator[Path]:
    games = [machine.load(paths[0]) for paths in versions]
    for game, paths in zip(games, versions, strict=True):
        if any(compare(game, other).verdict == "further" for other in games):
            yield from paths


def _row(machine: Machine, path: Path, game: Game) -> dict[str, Any]:
    memory = machine.memory(game.id)
    seen = memory.seen(likely=game)
    return {
        "file": plain(str(path)),
        "id": game.id,
        "name": game.name,
        "round": game.position.round,
        "turn": game.position.turn,
        "over": game.over,
        "state": str(state(public_sight(game))),
        "waiting_for": game.names(game.awaited),
        "since": game.last_time,
        "my_turn": any(seat in memory.held.seats_in(game) for seat in game.awaited),
        "unsent": memory.notes.unsent == game.hash,
        "out_of_date": seen is not None and compare(seen, game).verdict not in ("same", "further"),
    }
