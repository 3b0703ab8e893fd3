"""Making a change to a game, passing it on if asked to, and printing what was done."""

from collections.abc import Callable
from pathlib import Path

from orbis_cli.app.look import Sight
from orbis_cli.app.outcome import Outcome
from orbis_cli.cli.output import console
from orbis_cli.cli.showing import show_sight
from orbis_cli.errors import OrbisError
from orbis_cli.render.story import lines_of


def carry_out(
    save: Path,
    action: Callable[[], Outcome],
    push: bool = False,
    send: bool = False,
    turn: int | None = None,
    is_move: bool = False,
) -> None:
    """The change is printed even if passing it on fails."""
    pushing = None
    if push:
        from orbis_cli.app.git.play import Push

        pushing = Push(save)
        pushing.fetch()
        report = pushing.report
        console.say(*report.remarks, *lines_of(report.events))
        if is_move and report.table and (unseen := pushing.unseen_turns(turn)):
            if not console.as_json:
                show_sight(Sight(report.table, report.table.game))
            raise unseen
    outcome = action()
    table = outcome.table
    console.saved = table.saved
    passed_on: list[str] = []
    try:
        if pushing:
            pushing.publish()
            passed_on += ["Pushed." if pushing.report.sent else "The remote has all of it."]
            console.warn(pushing.exchange.warnings)
        if send:
            from orbis_cli.app.mail.send import send as send_mail

            delivery = send_mail(save)
            console.warn(delivery.warnings)
            passed_on += [delivery.summary]
    except OrbisError:
        _tell(outcome, with_board=not console.as_json)
        raise
    _tell(outcome, with_board=True)
    console.say(*passed_on)


def _tell(outcome: Outcome, with_board: bool) -> None:
    table, dry_run = outcome.table, outcome.game is not outcome.table.game
    if with_board:
        show_sight(Sight(table, outcome.game, past=dry_run))
    console.say(*([] if console.as_json else lines_of(outcome.events)), *outcome.remarks)
    if dry_run:
        console.say("This was a dry run: nothing was written.")
    console.warn(table.warnings)
