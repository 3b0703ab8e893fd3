"""The API's functions on games as values. They hold no seat, as in hot-seat play."""

from collections.abc import Sequence

from orbis_cli.analysis.simulate import simulate as play_games
from orbis_cli.api import arguments
from orbis_cli.api.arguments import File
from orbis_cli.api.sights import moves_at, sight_of
from orbis_cli.editions.model import EditionFile, pieces_of
from orbis_cli.messages import Command, Term
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Game
from orbis_cli.render.text.board import board as text_board
from orbis_cli.render.text.simulation import SimulationData, simulation_data
from orbis_cli.render.view import View, view_of
from orbis_cli.rules.scoring import scores
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.actions.turns import Play, Undo
from orbis_cli.saves.bot_turns import with_bot_answers
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session
from orbis_cli.saves.start import new_game
from orbis_cli.saves.study import new_study
from orbis_cli.store.editions import load_edition
from orbis_cli.store.machine import Machine, system_clock


def start(
    players: str | int | Sequence[str] = 2,
    *,
    name: str | None = None,
    seed: int | None = None,
    edition: File | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
) -> Game:
    """A new game. A sealed one is played through a `Session`."""
    name, seed = arguments.optional_text(name, "name"), arguments.optional_number(seed, "seed")
    pace, language = arguments.optional_text(pace, "pace"), arguments.optional_text(language, "language")
    return new_game(
        system_clock(),
        arguments.players(players),
        name,
        seed,
        _edition(edition),
        bool(sealed),
        pace,
        language,
    )


def study(
    game: Game,
    at: int | None = None,
    *,
    players: str | int | Sequence[str] | None = None,
    name: str | None = None,
    seed: int | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
) -> Game:
    """A game of its own, from the position after `at` turns or from the latest."""
    return new_study(
        system_clock(),
        arguments.game(game),
        arguments.optional_number(at, "at"),
        None if players is None else arguments.players(players),
        arguments.optional_text(name, "name"),
        arguments.optional_number(seed, "seed"),
        bool(sealed),
        arguments.optional_text(pace, "pace"),
        arguments.optional_text(language, "language"),
    )


def load(path: File) -> Game:
    """The game in a save, checked in full."""
    return Machine().load(arguments.file(path, "path"))


def save(game: Game, path: File) -> None:
    """Write the save and its board. Another game, a later turn or a fork is never replaced."""
    session = Session(Machine(), arguments.file(path, "path"))
    to_take_theirs = Command("receive", Term("placeholder", "FILE"), "--into", session.path, "--theirs")
    take_in(session, Offer(arguments.game(game), Term("source", "the game to save"), to_take_theirs))


def play(game: Game, move: str, *, exact: bool = False, note: str | None = None) -> Game:
    """The game after a move, and after the answers of any bots."""
    return _after(
        game, Play(read_move(arguments.text(move, "move")), exact, arguments.optional_text(note, "note"))
    )


def undo(game: Game) -> Game:
    """The game with its last turn taken back."""
    return _after(game, Undo())


def moves(game: Game | Report, *, at: int | None = None) -> list[str]:
    """One full move for each legal choice."""
    return [write_move(move) for move in moves_at(game, at)]


def view(game: Game | Report) -> View:
    """What `orbis show --json` prints."""
    return view_of(sight_of(game))


def score(game: Game | Report) -> dict[str, dict[str, int]]:
    """Each player's score if the game ended now."""
    sight = sight_of(game)
    sheets = zip(sight.game.seats, scores(sight.position), strict=True)
    return {seat.name: sheet._asdict() for seat, sheet in sheets}


def board(game: Game | Report, file: str = "save.json") -> str:
    """The text board."""
    return text_board(sight_of(game), arguments.file(file, "file"))


def simulate(
    bots: Sequence[str], games: int, *, seed: int = 0, edition: File | None = None, jobs: int | None = None
) -> SimulationData:
    """What `orbis simulate --json` prints."""
    return simulation_data(play_games(pieces_of(_edition(edition)), bots, games, seed, jobs))


def _after(game: Game, action: Action) -> Game:
    actor = Actor(system_clock())
    return with_bot_answers(action.apply(arguments.game(game), actor).game, actor.now)


def _edition(edition: File | None) -> EditionFile:
    return load_edition(arguments.file(edition, "edition") if edition else None)
