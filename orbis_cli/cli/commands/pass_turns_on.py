"""Pass turns on: as files, through git and by mail."""

import sys
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import typer

from orbis_cli.api.folder import Folder
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    As,
    FolderArgument,
    Into,
    Json,
    Save,
    Theirs,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for, this_computer
from orbis_cli.cli.telling import (
    arrival_data,
    finish_collecting,
    mails_in,
    tell_arrival,
    tell_news,
    tell_of_folder,
)
from orbis_cli.cli.which_game import into_its_game
from orbis_cli.errors import OrbisError
from orbis_cli.facts import Invited, LinkToShare, Mailed, Pushed, TextToPaste
from orbis_cli.limits import MAIL_BYTES
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences
from orbis_cli.render.text.status import status_listing
from orbis_cli.report import Report, as_one


def status(folder: FolderArgument = Path(), as_json: Json = False) -> None:
    """List the games in a folder, and who each waits for.

    \b
    orbis status
    """
    found = Folder(folder, home=this_computer()).status()
    console.report(found, status_listing(found["games"], this_computer().now()))
    warnings = dict.fromkeys(
        warning for row in found["games"] if "warnings" in row for warning in row["warnings"]
    )
    console.warn(Lines(*warning.split("\n")) for warning in warnings)


def receive(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A save, a link, a mail, a mailbox, or - to paste.", readable=False
        ),
    ],
    into: Into = None,
    theirs: Theirs = False,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Take in a turn, or a guest's reply.

    An older copy, another game or a fork changes nothing.

    \b
    orbis receive "save (1).json" --into save.json
    orbis receive turn.eml --into save.json
    """
    pasted = str(file) == "-"
    if pasted and console.can_ask:
        console.say(
            Message(
                "Paste the link, the mail or its turn code, then press Enter and Ctrl-D "
                "(on Windows, Ctrl-Z and Enter)."
            )
        )
    if pasted and sys.stdin is None:
        cause = Message("Standard input is closed.")
        raise OrbisError("empty", cause, remedy=Remedy("Give a file, or pipe the text in."))
    source = BytesIO(sys.stdin.buffer.read(MAIL_BYTES + 1)) if pasted else file
    tell_arrival(
        into_its_game(
            into, source, lambda save: session_for(save).receive(source, theirs=theirs, as_name=as_name)
        )
    )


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
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Share a game that cannot leave its mail addresses out.")
    ] = False,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Bring the others' turns in and send yours, by git and by mail.

    \b
    orbis sync
    orbis sync save.json --wait
    """
    folder = Folder(save, home=this_computer())
    if wait:
        rounds = folder.sync_until_my_turn(
            theirs=theirs, repair=repair, picture=picture, yes=yes, as_name=as_name
        )
    else:
        once = folder.sync(
            theirs=theirs, repair=repair, picture=picture, yes=yes, as_name=as_name, every_game=as_json
        )
        rounds = iter([(once, True)])
    games: dict[Path, dict[str, Any]] = {}
    for number, (synced, is_last) in enumerate(rounds):
        for report in synced.reports:
            if number == 0 or is_last or report.arrived:
                data = tell_news(report, _exchanged(report), with_board=wait and is_last)
                games[report.path] = data | {"received": report.arrived, "sent": _was_sent(report)}
        tell_of_folder(synced)
        if number == 0 and not is_last:
            console.say(Message("Waiting for your turn. Ctrl-C stops it."))
    finish_collecting(synced.errors, {"games": list(games.values())})
    if not (games or synced.facts or as_json):
        start = Remedy("Start one with: {command}", command=Command("new", "--push"))
        console.say(Sentences(Message("There are no games here yet."), start))


def _was_sent(report: Report) -> bool:
    return any(isinstance(fact, Pushed | Mailed) for fact in report.facts)


def _exchanged(report: Report) -> Message:
    if report.arrived and _was_sent(report):
        return Message("{file}: received and sent.", file=report.path)
    if report.arrived:
        return Message("{file}: received.", file=report.path)
    if _was_sent(report):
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
    link: Annotated[
        bool, typer.Option("--link", help="Print a link that opens the game in any browser.")
    ] = False,
    site: Annotated[str | None, typer.Option(metavar="URL", help="The site that the link leads to.")] = None,
    as_json: Json = False,
) -> None:
    """Send the turn mail, or with no account set up, write it as a file.

    \b
    orbis send save.json
    orbis send save.json --link
    orbis send save.json --text
    """
    from orbis_cli.record.turn_code import write_code

    report = session_for(save).send(out=out, text=text, remind=remind, link=link, site=site)
    if shared := report.facts_of(LinkToShare):
        console.warn([*report.remarks, *report.warnings])
        console.report({"text": shared[0].text, "link": shared[0].link}, shared[0].text)
        return
    if text:
        pasted = report.facts_of(TextToPaste)[0].text
        console.report({"text": pasted, "code": write_code(report.game)}, pasted)
    else:
        console.report(mails_in(report), Lines(*report.remarks))
    console.warn(report.warnings)


def fetch(
    folder: FolderArgument = Path(),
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
    fetched = Folder(folder, home=this_computer()).fetch(accept=accept, into=into)
    if fetched.errors and not fetched.reports and not as_json:
        console.warn(fetched.warnings)
        raise as_one(fetched.errors)
    games = [arrival_data(report) for report in fetched.reports]
    tell_of_folder(fetched)
    if not (games or as_json):
        console.say(Message("No new turns."))
    invitations = [
        {"id": fact.game.id[:8], "name": fact.game.name, "players": [seat.name for seat in fact.game.seats]}
        for fact in fetched.facts
        if isinstance(fact, Invited)
    ]
    passed_over = [str(warning) for warning in fetched.warnings]
    finish_collecting(
        fetched.errors, {"games": games, "invitations": invitations, "passed_over": passed_over}
    )
