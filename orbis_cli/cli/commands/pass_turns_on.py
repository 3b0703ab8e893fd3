"""Games that come as files: listing, receiving, restoring and checking them."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.app import clock
from orbis_cli.cli.arrivals import report_arrival
from orbis_cli.cli.options import DEFAULT_SAVE, As, Folder, Into, Json, Save, Theirs
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.render.summaries import status_listing, verify_listing
from orbis_cli.text import counted, shell_path


def status(folder: Folder = Path(), as_json: Json = False) -> None:
    """List the games in a folder, and who each waits for.

    \b
    orbis status
    """
    from orbis_cli.app.status import status as games_in

    rows = games_in(folder)
    console.report({"games": rows}, status_listing(rows, clock.now()))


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
    """Take in a turn. An older copy, another game or a fork changes nothing.

    \b
    orbis receive "save (1).json" --into save.json
    orbis receive turn.eml --into save.json
    """
    from orbis_cli.app.copies.receive import receive as take

    pasted = str(file) == "-"
    if pasted and console.can_ask:
        console.say(
            "Paste the mail or its turn code, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter)."
        )
    if pasted and sys.stdin is None:
        raise OrbisError("empty", "Standard input is closed. Give a file, or pipe the text in.")
    report_arrival(take(sys.stdin.buffer if pasted else file, into, theirs), as_name)


def restore(
    save: Save = DEFAULT_SAVE,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="Which game, if SAVE is gone and was elsewhere.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Bring back the furthest copy that this machine has seen.

    \b
    orbis restore save.json
    """
    from orbis_cli.app.copies.restore import restore as bring_back

    report_arrival(bring_back(save, game))


def verify(
    save: Annotated[
        Path | None, typer.Argument(metavar="SAVE", help="The game's JSON file.", readable=False)
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="REV", help="Check each save that changed since this commit.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="REV", help="With --since: the commit to stop at.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a save in full, or check that saves in git only grew.

    \b
    orbis verify save.json
    orbis verify --since origin/main
    """
    from orbis_cli.app.git.verify import verify as check_save
    from orbis_cli.app.git.verify import verify_since

    if since is None:
        if until is not None:
            raise OrbisError(
                "usage", "--until goes with --since, as in: orbis verify --since OLD --until NEW"
            )
        summary = check_save(save or DEFAULT_SAVE)
        console.report(summary, verify_listing(shell_path(save or DEFAULT_SAVE), summary))
    else:
        checked = verify_since(save.parent if save and not save.is_dir() else save or Path(), since, until)
        lines = [
            *(f"{path} only grew." for path in checked),
            f"Checked {counted(len(checked), 'changed save')}.",
        ]
        console.report({"ok": True, "checked": checked}, "\n".join(lines))
