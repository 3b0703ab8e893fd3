"""Exchanging turns through git."""

from pathlib import Path
from typing import Annotated, Any

import typer

from orbis_cli.app.git import play as git_play
from orbis_cli.app.git.sync import Report, Sync
from orbis_cli.app.look import sight_of
from orbis_cli.cli.options import As, Json, Theirs
from orbis_cli.cli.output import console
from orbis_cli.cli.showing import show_sight
from orbis_cli.errors import OrbisError
from orbis_cli.formats.view import view_of
from orbis_cli.render.story import lines_of, state_after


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
    games: dict[Path, dict[str, Any]] = {}
    if wait:
        rounds = git_play.sync_until_my_turn(save, theirs, repair, picture)
    else:
        rounds = iter([(git_play.sync(save, theirs, repair, picture), True)])
    for number, (exchange, is_last) in enumerate(rounds):
        for report in exchange.reports.values():
            if report.table and not report.error and (number == 0 or is_last or report.arrived):
                games[report.path] = _tell(report, as_name, always_board=wait and is_last)
        console.warn(exchange.warnings)
        if number == 0 and not is_last:
            console.say("Waiting for your turn. Ctrl-C stops it.")
    _finish(exchange, save, list(games.values()))


def _tell(report: Report, as_name: str | None, always_board: bool) -> dict[str, Any]:
    assert report.table
    table = report.table
    known = as_name if as_name and table.find_seat(as_name) is not None else None
    sight, news = sight_of(table, known), [*lines_of(report.events), *report.remarks]
    if not console.as_json:
        if report.arrived or sight.private or always_board:
            show_sight(sight)
        done = " and ".join(
            word for word, did in (("received", report.arrived), ("sent", report.sent)) if did
        )
        console.say(*news, f"{table.file}: {done or 'nothing new'}. {state_after(table.game)}")
    console.warn(table.warnings)
    return {
        "file": str(report.path),
        "received": report.arrived,
        "sent": report.sent,
        "news": news,
    } | view_of(sight.game)


def _finish(exchange: Sync, target: Path, games: list[dict[str, Any]]) -> None:
    """Only the games that were asked for decide the exit status."""
    errors = []
    for report in exchange.reports.values():
        if report.error and git_play.concerns(exchange, target, report):
            errors.append(report.error)
        elif report.error:
            console.warn([report.error.message])
    if errors:
        worst = max(errors, key=lambda error: error.status)
        console.error(OrbisError(worst.code, "\n".join(error.message for error in errors)), {"games": games})
        raise typer.Exit(worst.status)
    if console.as_json:
        console.data({"games": games})
    elif not games:
        console.say("There are no games here yet. Start one with: orbis new --push")
