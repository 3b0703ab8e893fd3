"""Looking at an earlier turn, which works on a save with a bad entry further on too."""

from orbis_cli.errors import OrbisError
from orbis_cli.facts import Problem
from orbis_cli.messages.sentences import Command, Remedy
from orbis_cli.record.save_file import read_as_far_as_possible
from orbis_cli.record.seat_names import seat_called
from orbis_cli.record.sight import require_known_turn, sight_at
from orbis_cli.render.sentences.story import game_over
from orbis_cli.report import Report
from orbis_cli.rules.move import Move
from orbis_cli.saves.cautions import other_copies_of
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.files import read_file


def look_back(
    saved: SavedGame, at: int | None, as_name: str | None = None, for_a_move: bool = False
) -> Report | None:
    """The game after `at` turns. None if that is the present, which `Session.look` gives."""
    if at is None:
        return None
    path, fault = saved.path, None
    try:
        game = saved.machine.load(path)
    except OrbisError:
        game, fault = read_as_far_as_possible(read_file(path), path)
    if fault and not game.start <= at <= game.position.turn:
        raise fault
    if not fault and at == game.position.turn:
        return None
    if for_a_move:
        require_known_turn(game, at)
    if as_name is not None:
        seat_called(game, as_name)
    sight = sight_at(game, at)._replace(current=False)
    cautions = [Problem(fault)] if fault else other_copies_of(saved.machine, game, path)
    return Report(path, sight, facts=tuple(cautions))


def position_to_hint(saved: SavedGame, at: int | None, as_name: str | None) -> tuple[Report, Move | None]:
    """The game after `at` turns or as it is, and the move that was then made."""
    past = look_back(saved, at, as_name, for_a_move=True)
    report = past or saved.look(as_name)
    if report.sight.over and report.game.turns:
        last = report.game.turns[-1].before.turn
        remedies = [
            Remedy("Go through it: {command}", command=Command("review", saved.path)),
            Remedy(
                "Or ask about an earlier turn: {command}", command=Command("hint", saved.path, "--at", last)
            ),
        ]
        raise OrbisError("game-over", game_over(report.sight), "end", remedy=remedies)
    return report, _move_after(saved, past.sight.position.turn) if past else None


def _move_after(saved: SavedGame, turns: int) -> Move | None:
    try:
        later = look_back(saved, turns + 1) or saved.look(public=True, shows=False)
    except OrbisError:
        return None  # the next entry is the save's bad one
    return later.game.turns[-1].move
