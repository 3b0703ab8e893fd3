"""The Python API. docs/python.md describes it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from orbis_cli.app.copies.gate import take_in
from orbis_cli.app.editions import load_edition
from orbis_cli.app.simulate import simulate as _simulate
from orbis_cli.app.start import new_game
from orbis_cli.app.turns import checked_note, require_running, with_bot_turns, with_turn, with_undo
from orbis_cli.bots.levels import register_bot
from orbis_cli.compose.advice import full_move, full_moves
from orbis_cli.errors import OrbisError
from orbis_cli.formats.view import view_of
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.edition import pieces_of
from orbis_cli.record.game import Game
from orbis_cli.render.board import board as _board
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.scoring import scores
from orbis_cli.store.folder import load_game
from orbis_cli.text import shell_path

__all__ = ["Game", "OrbisError", "legal_choices", "register_bot"]
__all__ += ["board", "load", "moves", "play", "save", "score", "simulate", "start", "undo", "view"]

File = str | os.PathLike[str]


def start(
    players: str | int | Sequence[str] = 2,
    *,
    name: str | None = None,
    seed: int | None = None,
    edition: File | None = None,
) -> Game:
    """A new open game."""
    return new_game(players, name, seed, load_edition(Path(edition) if edition else None))


def load(path: File) -> Game:
    """The game in a save, checked in full."""
    return load_game(Path(path))


def save(game: Game, path: File) -> None:
    """Write the save and its board. Another game, a later turn or a fork is never replaced."""
    take_in(
        game,
        Path(path),
        "The game to save",
        f"save it as FILE, then: orbis receive FILE --into {shell_path(path)} --theirs",
    )


def moves(game: Game) -> list[str]:
    """One full move for each legal choice."""
    return [] if game.over else [write_move(move) for move in full_moves(game.position)]


def play(game: Game, move: str, *, exact: bool = False, note: str | None = None) -> Game:
    """The game after a move, and after the answers of any bots."""
    typed = read_move(move)
    require_running(game)
    _require_open(game)
    if game.bot_due:
        raise OrbisError("wrong-player", "It is a bot's turn. Let it play with: orbis auto")
    return with_bot_turns(with_turn(game, full_move(game.position, typed, exact), None, checked_note(note)))


def undo(game: Game) -> Game:
    """The game with its last turn taken back."""
    _require_open(game)
    return with_undo(game, None)


def view(game: Game) -> dict[str, Any]:
    """What `orbis show --json` prints."""
    return view_of(game)


def score(game: Game) -> dict[str, dict[str, int]]:
    """Each player's score if the game ended now."""
    return {seat.name: sheet._asdict() for seat, sheet in zip(game.seats, scores(game.position), strict=True)}


def board(game: Game, file: str = "save.json") -> str:
    """The text board."""
    return _board(game, shell_path(file))


def simulate(
    bots: Sequence[str], games: int, *, seed: int = 0, edition: File | None = None, jobs: int | None = None
) -> dict[str, Any]:
    """What `orbis simulate --json` prints."""
    return _simulate(pieces_of(load_edition(Path(edition) if edition else None)), bots, games, seed, jobs)


def _require_open(game: Game) -> None:
    if game.sealed:
        raise OrbisError(
            "no-secret", "A sealed game's turns need a seat's secret. Play them with the orbis command."
        )
