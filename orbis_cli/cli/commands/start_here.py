"""Start here: a whole turn in one command, and the list of all the others."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from orbis_cli.cli.command_list import commands_below
from orbis_cli.cli.options import Json
from orbis_cli.cli.output import console
from orbis_cli.cli.retyping import word_meant
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Flags, Lines, Message, Remedy


def play(
    target: Annotated[
        Path, typer.Argument(metavar="SAVE", help="One game, or else all in the folder.", readable=False)
    ] = Path(),
    web: Annotated[bool, typer.Option("--web", help="Play in the browser, by tapping.")] = False,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="With --web, the port to listen on.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="With --web, only print the address.")] = False,
    as_json: Json = False,
) -> None:
    """Collect turns, play those that wait for you, and pass them on.

    Without --web it needs a terminal. In an empty folder it offers a first game.

    \b
    orbis play --web
    orbis play
    orbis play friday.json
    """
    if web:
        _play_in_browser(target, port or 0, not no_open)
        return
    if port is not None or no_open:
        remedy = Remedy("Add {flag}, or leave them out.", flag=Flags("--web"))
        raise OrbisError("usage", Message("--port and --no-open are for the browser."), remedy=remedy)
    if not console.can_ask:
        one_move = Command("move", *([] if target.is_dir() else [target]), AsTyped("take 2,1"))
        raise OrbisError(
            "usage",
            Message("This command asks for your moves, so it needs a terminal and gives no JSON."),
            remedy=Remedy("A script plays one turn like this: {command}", command=one_move),
        )
    from orbis_cli.cli.playing.rounds import play_all

    raise typer.Exit(play_all(target))


def help(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND", help="The command to explain.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List all commands, or explain one.

    \b
    orbis help
    orbis help move
    """
    from orbis_cli.cli.help import help_page
    from orbis_cli.cli.suggestions import no_such_command

    page: Any = context.find_root()
    root = page.command
    for name in map(word_meant, words or ()):
        if not hasattr(page.command, "get_command"):
            break
        command = page.command.get_command(page, name)
        if command is None:
            raise no_such_command(root, [name])
        page = command.context_class(command, parent=page, info_name=name)
    text = help_page(page, commands_below(page.command))
    console.report({"text": text}, text)


def _play_in_browser(target: Path, port: int, opens: bool) -> None:
    import webbrowser
    from threading import Thread

    from orbis_cli.cli.language import preferred_language
    from orbis_cli.web.server import Server

    with Server(target, port, preferred_language()) as server, suppress(KeyboardInterrupt):
        told = Lines(Message("The board is at {url}", url=server.url), Message("To stop, press Ctrl-C."))
        console.report({"ok": True, "url": server.url}, told)
        sys.stdout.flush()
        if opens:
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve()
