"""Seats: taking, leaving and changing them."""

import os
from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    After,
    As,
    Into,
    Json,
    Push,
    Save,
    Send,
    Yes,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for
from orbis_cli.cli.telling import (
    tell_arrival,
    tell_change,
)
from orbis_cli.cli.which_game import into_its_game
from orbis_cli.messages import Lines
from orbis_cli.report import Report

MyName = Annotated[str, typer.Option("--as", metavar="NAME", help="Your name in the game.")]

seat = typer.Typer(
    add_completion=False, help="Carry a seat, with its secret and its memory, to another computer."
)


def join(
    as_name: MyName,
    save: Save = DEFAULT_SAVE,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Claim a seat on this machine, or take yours back from a bot.

    \b
    orbis join save.json --as Ann
    """
    tell_change(session_for(save, push, send, yes).join(as_name))


def host(
    save: Save,
    guests: Annotated[list[str], typer.Argument(metavar="NAME", help="Each player who has only mail.")],
    as_name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Your name as their host, if you have no seat.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Take over from another host.")] = False,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Play seats from their players' mailed replies, so that they need to install nothing.

    \b
    orbis host save.json Bo Cy --send
    orbis fetch
    """
    tell_change(session_for(save, push, send, yes).host(*guests, as_name=as_name, force=force))


def leave(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    forget_secret: Annotated[
        bool, typer.Option("--forget-secret", help="Delete the sealed seat's secret too.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give up a seat on this machine, or stop hosting one. The game goes on as it is.

    \b
    orbis leave save.json --as Ann
    """
    _tell_seats(session_for(save).leave(as_name, forget_secret=forget_secret))


@seat.command("export")
def export_seat(
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", metavar="FILE", help="The file to write. Keep it secret.", readable=False
        ),
    ],
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Write a seat to a file.

    \b
    orbis seat export save.json -o ~/ann.secret
    """
    # PowerShell and cmd hand a ~ on as it is.
    _tell_seats(session_for(save).export_seat(os.path.expanduser(out), as_name=as_name))


@seat.command("import")
def import_seat(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported seat.", readable=False)],
    into: Into = None,
    as_json: Json = False,
) -> None:
    """Take a seat from a file, and write its game to SAVE.

    \b
    orbis seat import ann.secret --into save.json
    """
    tell_arrival(into_its_game(into, file, lambda save: session_for(save).import_seat(file)))


def resign(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Give up. With one player left, that player wins; otherwise a bot finishes your seat.

    A sealed game that still waits for a join is called off.

    \b
    orbis resign save.json --as Ann
    """
    tell_change(session_for(save, push, send, yes).resign(as_name=as_name, after=after))


def handover(
    save: Save,
    absent: Annotated[list[str], typer.Argument(metavar="NAME", help="Each player who is gone.")],
    as_name: As = None,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Ask that a bot take over an absent player's seat. All the others must agree.

    \b
    orbis handover save.json Cy --as Ann
    orbis handover save.json Bo Cy
    """
    tell_change(session_for(save, push, send, yes).hand_over(*absent, as_name=as_name, after=after))


def rekey(
    as_name: MyName,
    save: Save = DEFAULT_SAVE,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Ask for a new key for a sealed seat whose secret is lost. All the others must agree.

    \b
    orbis rekey save.json --as Ann
    """
    tell_change(session_for(save, push, send, yes).rekey(as_name, after=after))


def agree(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    about: Annotated[
        str | None, typer.Option("--seat", metavar="NAME", help="Whose seat, if several are asked for.")
    ] = None,
    code: Annotated[
        str | None, typer.Option(metavar="CODE", help="The code that its player told you.")
    ] = None,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Consent to a new key or to a handover.

    \b
    orbis agree save.json
    orbis agree save.json --code 3fa9-12bc-77de-0a41
    """
    tell_change(session_for(save, push, send, yes).agree(about, code=code, as_name=as_name, after=after))


def _tell_seats(report: Report) -> None:
    console.report({"seats": report.game.names(report.seats)}, Lines(*report.remarks))
