"""The games in a folder, and who each of them waits for."""

from itertools import permutations
from pathlib import Path
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.messages.sentences import Message
from orbis_cli.record.compare import compare, extends, extent
from orbis_cli.record.game import Game
from orbis_cli.record.pace import due
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.story import state
from orbis_cli.rules.scoring import scores
from orbis_cli.saves.cautions import fork_warning, warnings_about_copies
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.folder import saves_in
from orbis_cli.store.home import out_of_reach
from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory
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
        if len(versions) > 1:
            _mark_copies(machine, list(versions.values()), rows)
    if folder in rows:
        rows[folder]["warnings"] += map(str, warnings_about_copies(machine, machine.load(folder), folder))
    return sorted(rows.values(), key=lambda row: (not row["my_turn"], row["over"], row["since"])) + broken


def _mark_copies(machine: Machine, versions: list[list[Path]], rows: dict[Path, dict[str, Any]]) -> None:
    loaded = [(paths, machine.load(paths[0])) for paths in versions]
    for (paths, game), (other_paths, other) in permutations(loaded, 2):
        comparison = compare(game, other)
        for path in paths:
            if comparison.verdict == "further":
                rows[path]["out_of_date"] = True
            elif comparison.verdict == "fork":
                rows[path]["warnings"].append(
                    str(fork_warning(path, game, other_paths[0], other, comparison))
                )


def _seen(memory: Memory, path: Path, game: Game) -> tuple[Game | None, Words | None]:
    """The furthest copy, and a warning if this machine's memory of the game is not to be trusted."""
    try:
        if memory.fault:
            raise memory.fault
        return memory.seen(likely=game), None if memory.exists else out_of_reach(memory.folder)
    except OrbisError as fault:
        return None, fault.followed_by(memory.way_out(path)).advice


def _row(machine: Machine, path: Path, game: Game) -> dict[str, Any]:
    memory = machine.memory(game.id)
    seen, warning = _seen(memory, path, game)
    contact = ContactFile(machine, game.id).read()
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
        "due": due(game),
        "scores": {
            seat.name: score.total for seat, score in zip(game.seats, scores(game.position), strict=True)
        },
        "winners": game.names(public_sight(game).winners),
        "my_turn": any(seat in memory.held.seats_in(game) for seat in game.awaited),
        "unsent": memory.notes.unsent == game.hash,
        "out_of_date": seen is not None and compare(seen, game).verdict not in ("same", "further"),
        "checked": contact.checked or None,
        "fork": contact.fork or None,
        "warnings": [str(warning)] if warning else [],
    }


def finished_games(machine: Machine, folder: Path) -> tuple[list[Game], list[Words]]:
    """Each game that was played out, once, with warnings. Saves that were set aside as replaced count too."""
    games: list[Game] = []
    warnings: list[Words] = []
    files: dict[str, list[Path]] = {}
    for path in [*saves_in(folder), *filter(is_set_aside, sorted(folder.glob("*.replaced-*.json")))]:
        try:
            files.setdefault(machine.load(path).id, []).append(path)
        except OrbisError:
            warnings.append(Message("{file} cannot be read, and does not count.", file=path))
    for paths in files.values():
        copies = [machine.load(path).without_sets() for path in paths]
        game = max(copies, key=extent)
        if game.is_study:
            continue
        if not all(extends(game, copy) for copy in copies):
            warnings.append(
                Message("The copies of '{game}' have forked, so it does not count.", game=game.name)
            )
        elif game.over and not game.called_off:
            games.append(game)
    return games, warnings
