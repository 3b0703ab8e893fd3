"""Start here: a whole turn in one command."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.options import DEFAULT_SAVE, Json
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Message, Remedy


def play(
    target: Annotated[
        Path, typer.Argument(metavar="SAVE", help="One game, or else all in the folder.", readable=False)
    ] = Path(),
    as_json: Json = False,
) -> None:
    """Collect turns, play those that wait for you, and pass them on.

    It needs a terminal. In an empty folder it offers a first game.

    \b
    orbis play
    orbis play friday.json
    """
    if not console.can_ask:
        one_move = Command("move", DEFAULT_SAVE if target.is_dir() else target, AsTyped("take 2,1"))
        raise OrbisError(
            "usage",
            Message("This command asks for your moves, so it needs a terminal and gives no JSON."),
            remedy=Remedy("A script plays one turn like this: {command}", command=one_move),
        )
    from orbis_cli.cli.playing.rounds import play_all

    raise typer.Exit(play_all(target))
