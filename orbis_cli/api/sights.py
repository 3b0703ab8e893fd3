"""What a program may see of a game or a report, now or at an earlier turn."""

from orbis_cli.api import arguments
from orbis_cli.compose.complete import full_moves
from orbis_cli.record.game import Game
from orbis_cli.record.sight import Sight, public_sight, sight_at
from orbis_cli.rules.move import Move
from orbis_cli.saves.report import Report
from orbis_cli.saves.sights import moves_in


def sight_of(game: Game | Report, at: int | None = None) -> Sight:
    now = game.sight if isinstance(game, Report) else public_sight(arguments.game(game))
    at = arguments.optional_number(at, "at")
    return now if at is None or at == now.game.position.turn else sight_at(now.game, at)


def moves_at(game: Game | Report, at: int | None) -> list[Move]:
    now, then = sight_of(game), sight_of(game, at)
    return moves_in(now) if then.position.turn == now.position.turn else full_moves(then.position)
