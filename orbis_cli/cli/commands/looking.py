"""Looking at a game."""

from typing import Annotated

import typer

from orbis_cli.app.look import look
from orbis_cli.cli.options import DEFAULT_SAVE, As, At, Json, Save
from orbis_cli.cli.output import console
from orbis_cli.cli.showing import show_sight
from orbis_cli.compose.advice import full_moves
from orbis_cli.notation.write import write_move
from orbis_cli.render import story
from orbis_cli.render.listings import log_data, log_listing, moves_listing
from orbis_cli.render.score_sheet import score_data, score_sheet


def show(
    save: Save = DEFAULT_SAVE,
    at: At = None,
    as_name: As = None,
    public: Annotated[
        bool, typer.Option("--public", help="In a sealed game, only what everyone may see.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print the board, now or after N turns.

    \b
    orbis show save.json
    orbis show save.json --at 10
    """
    sight = look(save, at, as_name, public, mend=True)
    show_sight(sight)
    console.warn(sight.table.warnings)


def moves(save: Save = DEFAULT_SAVE, as_name: As = None, as_json: Json = False) -> None:
    """List what can be played, as full moves.

    \b
    orbis moves save.json
    """
    table, game, _, _ = look(save, as_name=as_name)
    legal = [] if game.over or (game.sealed and game.bot_due) else full_moves(game.position)
    lines = [f"{story.headline(game)}.", moves_listing(game.position, legal)]
    if None in game.position.market and not game.over:
        lines += story.next_steps(game, table.file)
    console.report({"moves": list(map(write_move, legal))}, "\n".join(filter(None, lines)))
    console.warn(table.warnings)


def log(save: Save = DEFAULT_SAVE, as_json: Json = False) -> None:
    """List what was played, with notes and undos.

    \b
    orbis log save.json
    """
    table = look(save, public=True).table
    console.report(log_data(table.game), log_listing(table.game))
    console.warn(table.warnings)


def score(save: Save = DEFAULT_SAVE, at: At = None, as_json: Json = False) -> None:
    """Print the score sheet, with the reason for each line.

    \b
    orbis score save.json
    """
    table, game, _, _ = look(save, at, public=True)
    console.report(score_data(game), score_sheet(game))
    console.warn(table.warnings)
