"""Printing a game: the board for a person, the view for a script."""

from orbis_cli.app.look import Sight
from orbis_cli.cli.output import console
from orbis_cli.render.board import board


def show_sight(sight: Sight) -> None:
    if console.as_json:
        from orbis_cli.formats.view import view_of

        console.data(view_of(sight.game))
    else:
        table = sight.table
        file, seats = (None, []) if sight.past else (table.file, table.seats)
        console.board(board(sight.game, file, seats, console.colour, sight.private))
