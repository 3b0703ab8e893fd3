"""The turns that bots play. Bots are imported only once one is due."""

from collections.abc import Sequence
from pathlib import Path

from orbis_cli.analysis.judging import bots_move
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.draws import movers_position
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import LeftSide
from orbis_cli.record.seating import STAND_IN_BOT
from orbis_cli.saves.entries import with_move


def with_bots_move(
    game: Game, level: str, now: str, keys: Keys | None, by: str | None = None, left: Sequence[LeftSide] = ()
) -> Game:
    return with_move(
        game, bots_move(movers_position(game, keys), level), now, keys, by=by, bot=level, left=left
    )


def with_bot_turns(game: Game, now: str, keys: Keys | None = None) -> Game:
    """Up to a person's turn, or that of a bot which this program lacks."""
    while (level := level_due(game)) and _is_known(level):
        game = with_bots_move(game, level, now, keys)
    return game


def with_bot_answers(game: Game, now: str) -> Game:
    """In an open game bots answer at once. In a sealed one they wait for the next person's link."""
    return game if game.sealed else with_bot_turns(game, now)


def level_due(game: Game) -> str | None:
    """The level of the bot whose turn is the very next, if it is a bot's."""
    return None if game.over else game.seats[game.position.seat].bot


def lacking_bot(game: Game, file: Path) -> OrbisError | None:
    """Why the bot whose turn is next cannot play here, if it cannot."""
    level = level_due(game)
    if level is None or _is_known(level):
        return None
    name = game.seats[game.position.seat].name
    return OrbisError(
        "no-such-bot",
        Message("It is the turn of {name}, and this program has no bot '{level}'.", name=name, level=level),
        remedy=Remedy(
            "Pass the game to someone whose program has it, or let another bot play this turn: {command}",
            command=Command("auto", file, "--bot", STAND_IN_BOT),
        ),
    )


def _is_known(level: str) -> bool:
    from orbis_cli.bots.levels import knows_bot

    return knows_bot(level)
