"""Sending and fetching turn mails."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.arrivals import tell_arrival
from orbis_cli.cli.options import DEFAULT_SAVE, Folder, Json, Save
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.formats.turn_code import write_code
from orbis_cli.text import listed


def send(
    save: Save = DEFAULT_SAVE,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write the mail to this .eml file.", readable=False),
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="Print the board and the turn code, to paste anywhere.")
    ] = False,
    remind: Annotated[bool, typer.Option("--remind", help="Nudge the player who is waited for.")] = False,
    as_json: Json = False,
) -> None:
    """Send the turn mail, or with no account set up, write it as a file.

    \b
    orbis send save.json
    orbis send save.json --text
    """
    from orbis_cli.app.mail import send as mail_out

    if text and out:
        raise OrbisError(
            "usage", "Give --out for a mail file, or --text for something to paste, but not both."
        )
    if text:
        table, pasted = mail_out.text_to_paste(save)
        console.report({"text": pasted, "code": write_code(table.game)}, pasted)
        console.warn(table.warnings)
        return
    delivery = mail_out.send(save, out, remind)
    file = str(delivery.file) if delivery.file else None
    console.report({"sent": file is None, "file": file, "recipients": delivery.recipients}, delivery.summary)
    console.warn(delivery.warnings)


def fetch(
    folder: Folder = Path(),
    accept: Annotated[
        str | None, typer.Option(metavar="ID", help="Take the invitation to this game.")
    ] = None,
    into: Annotated[
        Path | None,
        typer.Option("--into", metavar="SAVE", help="With --accept: the file for it.", readable=False),
    ] = None,
    as_json: Json = False,
) -> None:
    """Collect turns from your mailbox. No mail is deleted or marked as read.

    \b
    orbis fetch
    orbis fetch --accept 1a2b3c4d --into friday.json
    """
    from orbis_cli.app.mail.fetch import fetch as collect

    haul = collect(folder, accept, into)
    invitations = [
        {"id": game.id[:8], "name": game.name, "players": [s.name for s in game.seats]}
        for game in haul.invitations
    ]
    data: dict[str, object] = {"games": [tell_arrival(arrival) for arrival in haul.arrivals]}
    data |= {"invitations": invitations, "passed_over": haul.passed_over}
    lines = [
        f"You are invited to '{game.name}', with {listed(seat.name for seat in game.seats)}. To take it:\n"
        f"  orbis fetch --accept {game.id[:8]}"
        for game in haul.invitations
    ]
    console.warn(haul.passed_over)
    if not console.as_json:
        console.say(*lines, *([] if haul.arrivals else ["No new turns."]))
    if haul.errors:
        console.error(
            OrbisError(haul.errors[0].code, "\n".join(error.message for error in haul.errors)), data
        )
        raise typer.Exit(haul.errors[0].status)
    if console.as_json:
        console.data(data)
