"""For a group that keeps playing: talk, rematches and standings."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.api.folder import Folder
from orbis_cli.cli.options import As, Json, Push, Save, Send, Yes
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for, this_computer
from orbis_cli.cli.telling import tell_change


def say(
    save: Save,
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="What to say.")] = None,
    away: Annotated[
        str | None, typer.Option(metavar="DATE", help="Stop your clock until this date or weekday.")
    ] = None,
    as_name: As = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Say something to the table, at any time.

    \b
    orbis say "Good game!"
    orbis say save.json "At the sea" --away monday
    """
    report = session_for(save, push, send, yes).say(" ".join(text or []), away=away, as_name=as_name)
    tell_change(report, with_board=False)


def rematch(
    save: Save,
    new: Annotated[
        Path | None, typer.Argument(metavar="NEW", help="The new game's file.", readable=False)
    ] = None,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Start another game for the same table, with the seats moved on by one.

    \b
    orbis rematch friday.json
    """
    tell_change(session_for(save, push, send).rematch(new))


def standings(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="The folder with the games.", readable=False)
    ] = Path(),
    as_json: Json = False,
) -> None:
    """Games, wins, mean scores, head to head and ratings, over the finished games in a folder.

    \b
    orbis standings
    """
    from orbis_cli.render.text.standings import standings_data, standings_listing

    found, warnings = Folder(folder, home=this_computer()).results()
    console.report(standings_data(found), standings_listing(found))
    console.warn(warnings)
