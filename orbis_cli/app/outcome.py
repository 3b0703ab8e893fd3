"""What a change to a saved game came to."""

from typing import NamedTuple

from orbis_cli.record.game import Event, Game
from orbis_cli.store.table import Table


class Outcome(NamedTuple):
    table: Table
    game: Game  # in a dry run, what the table's game would become
    events: tuple[Event, ...] = ()
    remarks: tuple[str, ...] = ()


def finish(table: Table, game: Game, *remarks: str, write: bool = True) -> Outcome:
    events = game.events[len(table.game.events) :]
    if write:
        table.store(game)
    return Outcome(table, game, events, remarks)
