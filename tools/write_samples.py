"""Bring samples/ up to date: python tools/write_samples.py"""

from pathlib import Path

import orbis_cli
from orbis_cli.analysis.judging import bots_move
from orbis_cli.editions.file import built_in_edition
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.notation.write import write_move

ROOT = Path(__file__).parent.parent
NAMES = ["Ann", "Bo", "Cy", "Di"]


def sample(name: str, players: int, turns: int) -> orbis_cli.Game:
    """A game that is there is kept, and written afresh in today's format with its board."""
    path = ROOT / "samples" / f"{name}.json"
    game = (
        orbis_cli.load(path) if path.exists() else orbis_cli.start(NAMES[:players], name=name, seed=players)
    )
    while game.position.turn < turns:
        game = orbis_cli.play(game, write_move(bots_move(game.position, "strong-0")))
    path.unlink(missing_ok=True)
    orbis_cli.save(game, path)
    return game


if __name__ == "__main__":
    sample("new", 2, 0)
    sample("in-progress", 2, 15)
    for count in (2, 3, 4):
        sample(f"finished-{count}", count, 15 * count)
    (ROOT / "samples" / "edition.json").write_bytes((lay_out(built_in_edition().as_data()) + "\n").encode())
