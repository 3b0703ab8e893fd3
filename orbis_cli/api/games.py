"""The API's functions on games as values. They hold no seat, as in hot-seat play."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from orbis_cli.analysis import hint as hinting
from orbis_cli.analysis import review as reviewing
from orbis_cli.analysis import simulate as simulating
from orbis_cli.analysis.tally import Simulation
from orbis_cli.api.arguments import AGame, File, GameOrReport, Number, as_path, checked
from orbis_cli.compose.complete import full_moves
from orbis_cli.editions.model import pieces_of
from orbis_cli.messages.sentences import Command, Term
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Game
from orbis_cli.record.sight import Sight, public_sight, sight_at
from orbis_cli.render.text.board import board as text_board
from orbis_cli.render.text.hint import HintData, hint_data
from orbis_cli.render.text.review import ReviewData, review_data
from orbis_cli.render.text.simulation import SimulationData, simulation_data
from orbis_cli.render.view import View, view_of
from orbis_cli.report import Report, moves_in
from orbis_cli.rules.scoring import scores
from orbis_cli.saves.actions import turns
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import with_bot_answers
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.editions import load_edition
from orbis_cli.store.machine import Machine, system_clock


@checked
def load(path: File) -> Game:
    """The game in a save, checked in full."""
    return Machine().load(Path(path))


@checked
def save(game: AGame, path: File) -> None:
    """Write the save and its board. Another game, a later turn or a fork is never replaced."""
    to_take_theirs = Command("receive", Term("placeholder", "FILE"), "--into", Path(path), "--theirs")
    take_in(SavedGame(Machine(), Path(path)), Offer(game, Term("source", "the game to save"), to_take_theirs))


@checked
def play(game: AGame, move: str, *, exact: bool = False, note: str | None = None) -> Game:
    """The game after a move, and after the answers of any bots."""
    return _after(game, partial(turns.play, move=read_move(move), exact=exact, note=note))


@checked
def undo(game: AGame) -> Game:
    """The game with its last turn taken back."""
    return _after(game, turns.undo)


@checked
def moves(game: GameOrReport, *, at: Number | None = None) -> list[str]:
    """One full move for each legal choice."""
    now, then = _sight_of(game), _sight_of(game, at)
    legal = moves_in(now) if then.position.turn == now.position.turn else full_moves(then.position)
    return [write_move(move) for move in legal]


@checked
def view(game: GameOrReport) -> View:
    """What `orbis show --json` prints."""
    return view_of(_sight_of(game))


@checked
def score(game: GameOrReport) -> dict[str, dict[str, int]]:
    """Each player's score if the game ended now."""
    sight = _sight_of(game)
    sheets = zip(sight.game.seats, scores(sight.position), strict=True)
    return {seat.name: sheet._asdict() for seat, sheet in sheets}


@checked
def board(game: GameOrReport, file: File = "save.json") -> str:
    """The text board."""
    return text_board(_sight_of(game), Path(file))


@checked
def hint(game: GameOrReport, *, at: Number | None = None, steps: Number | None = None) -> HintData:
    """What `orbis hint --json` prints."""
    sight = _sight_of(game, at)
    made = {turn.before.turn: turn.move for turn in _sight_of(game).game.turns}
    return hint_data(hinting.hint(sight, steps, made.get(sight.position.turn)))


@checked
def review(game: GameOrReport, *, steps: Number | None = None, jobs: Number | None = None) -> ReviewData:
    """What `orbis review --json` prints."""
    return review_data(reviewing.review(_sight_of(game), steps, jobs))


def simulate(
    bots: Sequence[str],
    games: Number,
    *,
    seed: Number = 0,
    edition: File | None = None,
    jobs: Number | None = None,
) -> SimulationData:
    """What `orbis simulate --json` prints."""
    return simulation_data(
        simulation(bots, games, seed, as_path(edition, "edition") if edition else None, jobs)
    )


def simulation(
    bots: Sequence[str],
    games: int,
    seed: int,
    edition: Path | None,
    jobs: int | None,
    progress: Callable[[int], object] = lambda _games: None,
) -> Simulation:
    return simulating.simulate(pieces_of(load_edition(edition)), bots, games, seed, jobs, progress)


def _after(game: Game, action: Action) -> Game:
    actor = Actor(system_clock())
    return with_bot_answers(action(game, actor).game, actor.now)


def _sight_of(game: Game | Report, at: int | None = None) -> Sight:
    now = game.sight if isinstance(game, Report) else public_sight(game)
    return now if at is None or at == now.game.position.turn else sight_at(now.game, at)
