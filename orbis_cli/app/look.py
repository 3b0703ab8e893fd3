"""Looking at a saved game, now or at an earlier turn."""

from pathlib import Path
from typing import NamedTuple

from orbis_cli.app.turns import movers_position, with_bot_turns
from orbis_cli.errors import OrbisError
from orbis_cli.formats.save_file import read_as_far_as_possible
from orbis_cli.record.game import Game
from orbis_cli.record.replay import prefix
from orbis_cli.store.files import read_file
from orbis_cli.store.memory import Memory
from orbis_cli.store.table import Table, at_table
from orbis_cli.text import shell_path


class Sight(NamedTuple):
    table: Table
    game: Game
    private: bool = False
    past: bool = False


def look(
    path: Path, at: int | None = None, as_name: str | None = None, public: bool = False, mend: bool = False
) -> Sight:
    if at is not None:
        game, fault = read_as_far_as_possible(read_file(path), shell_path(path))
        if fault and not 0 <= at <= len(game.turns):
            raise fault
        if fault or at != len(game.turns):
            table = Table(path, game, Memory(game.id))
            if fault:
                table.warn(fault.message)
            return Sight(table, after_turn(game, at), past=True)
    with at_table(path) as table:
        if mend and path.is_file():
            table.rebuild_board()
    return sight_of(table, as_name, public)


def sight_of(table: Table, as_name: str | None = None, public: bool = False) -> Sight:
    private = None if public else _private_view(table, as_name)
    return Sight(table, private or table.game, private is not None)


def _private_view(table: Table, as_name: str | None) -> Game | None:
    """A sealed game as its next mover may see it, if that is who sits here."""
    game = table.game
    seat = None if as_name is None else table.seat_called(as_name)
    if not game.sealed or game.over or game.unjoined or game.acting_turn > game.position.last_turn:
        return None
    keys = table.memory.keys_of(game, game.acting_seat)
    if not keys or table.staleness() or [game.acting_seat] != (table.seats if seat is None else [seat]):
        return None
    game = with_bot_turns(game, keys)
    return game._replace(position=movers_position(game, keys))


def after_turn(game: Game, turns: int) -> Game:
    """The game after so many of the turns that stand, with the refill that the next turn made public."""
    if not 0 <= turns <= len(game.turns):
        raise OrbisError(
            "no-such-turn", f"This game has had {len(game.turns)} turns. Give --at 0 to {len(game.turns)}."
        )
    if turns == len(game.turns):
        return game
    entries = game.entries_through(game.turns[:turns])
    return prefix(game, entries)._replace(position=game.turns[turns].before)
