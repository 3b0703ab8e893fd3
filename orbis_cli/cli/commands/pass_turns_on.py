"""Pass turns on: as files, through git and by mail."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    As,
    Folder,
    Into,
    Json,
    Save,
    Theirs,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for, this_machine
from orbis_cli.cli.telling import (
    arrival_data,
    finish_collecting,
    tell_arrival,
    tell_news,
)
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Names, Remedy, Sentences, Term
from orbis_cli.record.game import Game
from orbis_cli.saves.report import Report


def status(folder: Folder = Path(), as_json: Json = False) -> None:
    """List the games in a folder, and who each waits for.

    \b
    orbis status
    """
    from orbis_cli.render.text.status import status_listing
    from orbis_cli.saves.status import status as games_in

    rows = games_in(this_machine(), folder)
    console.report({"games": rows}, status_listing(rows, this_machine().now()))
    warnings = dict.fromkeys(warning for row in rows for warning in row.get("warnings", ()))
    console.warn(Lines(*warning.split("\n")) for warning in warnings)


def receive(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A save, a mail, an mbox, a Maildir, or - to paste.", readable=False
        ),
    ],
    into: Into = DEFAULT_SAVE,
    theirs: Theirs = False,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Take in a turn, or a guest's reply. An older copy, another game or a fork changes nothing.

    \b
    orbis receive "save (1).json" --into save.json
    orbis receive turn.eml --into save.json
    """
    from orbis_cli.guests.receive import receive as take

    pasted = str(file) == "-"
    if pasted and console.can_ask:
        console.say(
            Message(
                "Paste the mail or its turn code, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter)."
            )
        )
    if pasted and sys.stdin is None:
        cause = Message("Standard input is closed.")
        raise OrbisError("empty", cause, remedy=Remedy("Give a file, or pipe the text in."))
    tell_arrival(take(session_for(into), sys.stdin.buffer if pasted else file, theirs, as_name))


def sync(
    save: Annotated[
        Path, typer.Argument(metavar="SAVE", help="One game, or else all in the folder.", readable=False)
    ] = Path(),
    wait: Annotated[bool, typer.Option("--wait", help="Keep looking until it is your turn.")] = False,
    theirs: Theirs = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Go on from a rewritten remote, and put turns back.")
    ] = False,
    picture: Annotated[
        bool, typer.Option("--picture", help="From now on, commit a picture beside the save.")
    ] = False,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Bring the others' turns in and send yours, through git.

    \b
    orbis sync
    orbis sync save.json --wait
    """
    from orbis_cli.git import play

    options = play.SyncOptions(theirs, repair, picture, as_name)
    if wait:
        rounds = play.sync_until_my_turn(this_machine(), save, options)
    else:
        rounds = iter([(play.sync(this_machine(), save, options), True)])
    games: dict[Path, dict[str, Any]] = {}
    for number, (collected, is_last) in enumerate(rounds):
        for report in collected.reports:
            if number == 0 or is_last or report.arrived:
                data = tell_news(report, _exchanged(report), with_board=wait and is_last)
                games[report.path] = data | {"received": report.arrived, "sent": bool(report.receipts)}
        console.warn(collected.warnings)
        if number == 0 and not is_last:
            console.say(Message("Waiting for your turn. Ctrl-C stops it."))
    finish_collecting(collected.errors, {"games": list(games.values())})
    if not games and not as_json:
        start = Remedy("Start one with: {command}", command=Command("new", "--push"))
        console.say(Sentences(Message("There are no games here yet."), start))


def _exchanged(report: Report) -> Message:
    if report.arrived and report.receipts:
        return Message("{file}: received and sent.", file=report.path)
    if report.arrived:
        return Message("{file}: received.", file=report.path)
    if report.receipts:
        return Message("{file}: sent.", file=report.path)
    return Message("{file}: nothing new.", file=report.path)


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
    from orbis_cli.guests.send import send as send_mail
    from orbis_cli.mail.send import text_to_paste
    from orbis_cli.record.turn_code import write_code

    if text and out:
        raise OrbisError(
            "usage", Message("Give --out for a mail file, or --text for something to paste, but not both.")
        )
    if text:
        report, pasted = text_to_paste(session_for(save), remind)
        console.report({"text": pasted, "code": write_code(report.game)}, pasted)
        console.warn(report.warnings)
        return
    receipt = send_mail(session_for(save), out, remind)
    file = str(receipt.file) if receipt.file else None
    data = {"sent": receipt.sent, "file": file, "recipients": receipt.recipients}
    files = [str(each) for each in receipt.files] or ([file] if file else [])
    console.report(data | {"files": files}, receipt.words)
    console.warn(receipt.warnings)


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
    """Collect turns and guests' replies from your mailbox. No mail is deleted or marked as read.

    \b
    orbis fetch
    orbis fetch --accept 1a2b3c4d --into friday.json
    """
    from orbis_cli.guests.fetch import fetch as collect

    if into is not None and accept is None:
        example = Remedy(
            "For example: {command}",
            command=Command("fetch", "--accept", Term("placeholder", "ID"), "--into", into),
        )
        raise OrbisError("usage", Message("--into goes with --accept."), remedy=example)
    collected = collect(this_machine(), folder, accept, into)
    games = [arrival_data(report) for report in collected.reports]
    console.warn(collected.warnings)
    if not as_json:
        console.say(*map(_invited, collected.invitations), *([] if games else [Message("No new turns.")]))
    invitations = [
        {"id": game.id[:8], "name": game.name, "players": [seat.name for seat in game.seats]}
        for game in collected.invitations
    ]
    passed_over = [str(warning) for warning in collected.warnings]
    finish_collecting(
        collected.errors, {"games": games, "invitations": invitations, "passed_over": passed_over}
    )


def _invited(game: Game) -> Remedy:
    return Remedy(
        "You are invited to '{game}', with {names}. To take it:\n  {command}",
        game=game.name,
        names=Names(seat.name for seat in game.seats),
        command=Command("fetch", "--accept", game.id[:8]),
    )
