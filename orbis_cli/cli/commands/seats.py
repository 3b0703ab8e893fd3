"""Taking, leaving and changing seats."""

import os
from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.app import changes, seats
from orbis_cli.app.copies import seat_file
from orbis_cli.app.outcome import Outcome
from orbis_cli.cli.arrivals import report_arrival
from orbis_cli.cli.changing import carry_out
from orbis_cli.cli.options import DEFAULT_SAVE, As, Into, Json, Push, Save, Send, Yes
from orbis_cli.cli.output import console

MyName = Annotated[str, typer.Option("--as", metavar="NAME", help="Your name in the game.")]

seat = typer.Typer(
    add_completion=False, help="Carry a seat, with its secret and its memory, to another computer."
)


def join(
    as_name: MyName, save: Save = DEFAULT_SAVE, push: Push = False, send: Send = False, as_json: Json = False
) -> None:
    """Claim a seat on this machine, which then guards you against old copies.

    \b
    orbis join save.json --as Ann
    """
    carry_out(save, lambda: seats.join(save, as_name), push, send)


def leave(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    forget_secret: Annotated[
        bool, typer.Option("--forget-secret", help="Delete the sealed seat's secret too.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give up a seat on this machine. The game goes on as it is.

    \b
    orbis leave save.json --as Ann
    """
    _say(seats.leave(save, as_name, forget_secret))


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
    _say(seat_file.export_seat(save, as_name, Path(os.path.expanduser(out))))


@seat.command("import")
def import_seat(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported seat.", readable=False)],
    into: Into = DEFAULT_SAVE,
    as_json: Json = False,
) -> None:
    """Take a seat from a file, and write its game to SAVE.

    \b
    orbis seat import ann.secret --into save.json
    """
    report_arrival(seat_file.import_seat(file, into))


def resign(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Give up. With one player left, that player wins; otherwise a bot finishes your seat.

    \b
    orbis resign save.json --as Ann
    """
    if console.can_ask and not yes:
        as_name = changes.resigning_name(save, as_name)
        typer.confirm(f"Resign as {as_name}? That cannot be undone.", abort=True)
    carry_out(save, lambda: changes.resign(save, as_name), push, send)


def handover(
    save: Save,
    absent: Annotated[str, typer.Argument(metavar="NAME", help="The player who is gone.")],
    as_name: As = None,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Ask that a bot take over an absent player's seat. All the others must agree.

    \b
    orbis handover save.json Cy --as Ann
    """
    carry_out(save, lambda: changes.hand_over(save, absent, as_name), push, send)


def rekey(
    as_name: MyName, save: Save = DEFAULT_SAVE, push: Push = False, send: Send = False, as_json: Json = False
) -> None:
    """Ask for a new key for a sealed seat whose secret is lost. All the others must agree.

    \b
    orbis rekey save.json --as Ann
    """
    carry_out(save, lambda: changes.rekey(save, as_name), push, send)


def agree(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    about: Annotated[
        str | None, typer.Option("--seat", metavar="NAME", help="Whose seat, if several are asked for.")
    ] = None,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Consent to a new key or to a handover.

    \b
    orbis agree save.json
    """
    carry_out(save, lambda: changes.agree(save, as_name, about), push, send)


def _say(outcome: Outcome) -> None:
    console.report({"seats": outcome.game.names(outcome.table.seats)}, "\n".join(outcome.remarks))
