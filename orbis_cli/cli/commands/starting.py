"""Starting a game."""

from typing import Annotated

import typer

from orbis_cli.app.editions import load_edition
from orbis_cli.app.outcome import Outcome
from orbis_cli.app.start import create, new_game
from orbis_cli.cli.changing import carry_out
from orbis_cli.cli.options import DEFAULT_SAVE, EditionOption, Json, Push, Save, Send
from orbis_cli.store.folder import beside
from orbis_cli.text import shell_path


def new(
    save: Save = DEFAULT_SAVE,
    players: Annotated[
        str,
        typer.Option(
            metavar="LIST",
            help="A count, or names with the youngest first: Ann, 'Bo <bo@example.org>', bot:strong.",
        ),
    ] = "2",
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The game's name.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same tiles.")] = None,
    edition: EditionOption = None,
    sealed: Annotated[
        bool, typer.Option("--sealed", help="Hide the coming tiles, and sign every turn.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace SAVE if it is there.")] = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Start a game.

    \b
    orbis new
    orbis new friday.json --players Ann,Bo,Cy
    orbis new --players Ann,bot:strong
    """
    game = new_game(players, name, seed, load_edition(edition), sealed)
    remark = (
        f"Started '{game.name}' in {shell_path(save)}, with its board in {shell_path(beside(save, '.txt'))}."
    )
    carry_out(
        save,
        lambda: Outcome(create(save, game, force), game, remarks=() if as_json else (remark,)),
        push,
        send,
    )
