"""New log entries for turns: a person's, a bot's, an undo. Nothing here touches a file."""

from random import Random

from orbis_cli.app import clock
from orbis_cli.compose.advice import full_move
from orbis_cli.errors import OrbisError
from orbis_cli.notation.write import write_move
from orbis_cli.record import limits
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import mix_with, turned_up
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.save import TurnEntry, UndoEntry
from orbis_cli.record.undo import refill_was_seen, turns_to_undo
from orbis_cli.render.story import result
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.text import composed, plain

_ENTRIES_KEPT_FOR_THE_END = 100


def require_running(game: Game) -> None:
    if game.over:
        raise OrbisError(
            "game-over", f"The game is over: {result(game)}. Start another with: orbis new", "end"
        )


def movers_position(game: Game, keys: Keys | None) -> Position:
    """The position with whatever the mover's own link turns up."""
    return turned_up(game, mix_with(game, keys.link(game.position.turn + 1))) if keys else game.position


def with_turn(
    game: Game,
    move: Move,
    keys: Keys | None,
    note: str | None = None,
    by: str | None = None,
    bot: str | None = None,
) -> Game:
    number = game.position.turn + 1
    # Every field is checked already, and validating would cost each move the building of one more model.
    entry = TurnEntry.model_construct(
        kind="turn",
        player=game.seats[game.position.seat].name,
        time=clock.now(),
        turn=number,
        move=write_move(move),
        by=by,
        bot=bot,
        note=note,
        link=keys.link(number) if keys else None,
    )
    return append(game, entry, keys)


def checked_note(note: str | None) -> str | None:
    note = composed(plain(note or "").strip())
    if len(note) > limits.NOTE_LENGTH:
        raise OrbisError(
            "usage", f"A note has at most {limits.NOTE_LENGTH:,} characters, not {len(note):,}. Shorten it."
        )
    return note or None


def bots_chance(position: Position) -> Random:
    """Seeded by what lies on the table, so a bot's move repeats and owes nothing to the game's seed."""
    return Random(
        digest("bot", position.turn, [tile and tile.id for tile in position.market], position.cubes)
    )


def bots_move(position: Position, level: str) -> Move:
    from orbis_cli.bots.levels import bot_named

    return full_move(position, bot_named(level)(position, bots_chance(position)))


def with_bot_turns(game: Game, keys: Keys | None = None) -> Game:
    while game.bot_due and (level := game.seats[game.position.seat].bot):
        game = with_turn(game, bots_move(movers_position(game, keys), level), keys, bot=level)
    return game


def with_answers(game: Game) -> Game:
    """In an open game bots answer at once. In a sealed one they wait for the next person's link."""
    return game if game.sealed else with_bot_turns(game)


def with_undo(game: Game, keys: Keys | None) -> Game:
    undone = turns_to_undo(game)
    if len(game.events) >= limits.LOG_ENTRIES - _ENTRIES_KEPT_FOR_THE_END:
        raise OrbisError(
            "cannot-undo", "The log is nearly full, and its last entries are kept for finishing the game."
        )
    entry = UndoEntry(
        kind="undo",
        player=game.seats[undone[0].author].name,
        time=clock.now(),
        back_to=len(game.turns) - len(undone),
        seen=refill_was_seen(game, undone),
    )
    return append(game, entry, keys)
