"""Bringing back the furthest copy of a game that this machine has seen."""

from pathlib import Path

from orbis_cli.app.copies.gate import Arrival, take_in
from orbis_cli.errors import OrbisError
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.store.files import locked
from orbis_cli.store.folder import load_game, set_aside
from orbis_cli.store.memory import memories
from orbis_cli.store.table import seated, standing
from orbis_cli.text import shell_path


def restore(path: Path, game_id: str | None = None) -> Arrival:
    try:
        ours = load_game(path)
    except OrbisError:
        ours = None
    seen = _remembered(path, game_id or (ours.id if ours else None))
    if ours and ours.id == seen.id and compare(seen, ours).verdict in ("fork", "other-game"):
        # The remembered side is the one that was played here, so going back to it is no change of sides.
        with locked(path), seated(path, load_game(path)) as table:
            kept = set_aside(table.game, path, "rival")
            table.store(seen, made_here=False)
        return Arrival(table, "switched", remarks=(f"What the file held is kept as {shell_path(kept)}.",))
    return take_in(seen, path, "The remembered game", "", theirs=True, older_is_fine=True)


def _remembered(path: Path, game_id: str | None) -> Game:
    fitting = memories(game_id.lower()) if game_id else [known for known in memories() if known.was_at(path)]
    found = [game for memory in fitting if (game := memory.seen())]
    if len(found) == 1:
        return found[0]
    file, choices = shell_path(path), found or [game for memory in memories() if (game := memory.seen())]
    lines = [f"\n  orbis restore {file} --game {g.id[:8]}   ({g.name}, {standing(g)})" for g in choices]
    advice = "Pick a game:" + "".join(lines) if lines else "It remembers only games in which it holds a seat."
    raise OrbisError("missing", f"This machine does not know which game belongs in {file}. {advice}")
