"""Printing a report: the board and the facts for a person, the view for a script."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typer

from orbis_cli import facts as f
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Message, Sentences, Words
from orbis_cli.record.sight import public_sight
from orbis_cli.render.facts import Audience, next_steps_told
from orbis_cli.render.sentences.story import state_after
from orbis_cli.render.text.board import board
from orbis_cli.report import FolderReport, Report, as_one


def view_in(report: Report) -> dict[str, Any]:
    from orbis_cli.render.view import view_of

    return dict(view_of(report.sight))


def print_board(report: Report) -> None:
    console.board(board(report.sight, report.path, report.seats, console.colour))


def tell_facts(
    report: Report, facts: Iterable[f.Fact] | None = None, audience: Audience = "terminal"
) -> None:
    """What happened, then what to beware of, then how the game was passed on."""
    facts = list(report.facts if facts is None else facts)
    console.say(
        *report.worded((fact for fact in facts if not isinstance(fact, f.Caution | f.Delivery)), audience)
    )
    if f.Outcome("dry-run") in facts:
        console.say(Message("This was a dry run: nothing was written."))
    console.warn(report.worded(fact for fact in facts if isinstance(fact, f.Caution)))
    console.say(*report.worded(fact for fact in facts if isinstance(fact, f.Delivery)))


def tell_look(report: Report) -> None:
    if console.as_json:
        console.data(view_in(report))
    else:
        print_board(report)
    tell_facts(report)


def tell_unseen(report: Report) -> None:
    from orbis_cli.render.text.edition import unseen_listing
    from orbis_cli.render.view import unseen_of

    if not console.as_json:
        print_board(report)
    console.report(
        view_in(report) | {"unseen": unseen_of(report.sight)}, unseen_listing(report.sight.position)
    )
    tell_facts(report)


def tell_change(report: Report, with_board: bool = True) -> None:
    """What came in before the change stands above the board. The view tells a script of the change itself."""
    start = next((index for index, fact in enumerate(report.facts) if isinstance(fact, f.Outcome)), 0)
    cautions = [fact for fact in report.facts[:start] if isinstance(fact, f.Caution)]
    tell_facts(report, (fact for fact in report.facts[:start] if not isinstance(fact, f.Caution)))
    rest = [*report.facts[start:], *cautions]
    if console.as_json:
        console.data(view_in(report))
        rest = [fact for fact in rest if not isinstance(fact, f.Logged | f.Started)]
    elif with_board:
        print_board(report)
    tell_facts(report, rest)


def tell_before_error(report: Report) -> dict[str, Any]:
    """Print it for a person, and return what goes beside the error for a script."""
    if not console.as_json:
        print_board(report)
    tell_facts(report)
    return {"view": view_in(report)} if console.as_json else {}


def tell_news(report: Report, outcome: Words, with_board: bool = False) -> dict[str, Any]:
    """Print a game that may have come in, and return it for a script: the view, with what happened."""
    news = report.worded(fact for fact in report.facts if not isinstance(fact, f.Caution | f.Delivery))
    if not console.as_json:
        if report.arrived or report.sight.private or with_board:
            print_board(report)
        console.say(*news, Sentences(outcome, state_after(public_sight(report.game))))
    tell_facts(
        report, (fact for fact in report.facts if isinstance(fact, f.Caution | f.Mailed | f.MailWritten))
    )
    if not console.as_json:
        return {}
    lines = [line for words in news for line in str(words).split("\n")]
    mails = mails_in(report)
    went_out = {"files": mails["files"], "recipients": mails["recipients"]} if mails["recipients"] else {}
    return {"file": str(report.path), "news": lines} | view_in(report) | went_out


def mails_in(report: Report) -> dict[str, Any]:
    """What `send --json` prints. `file` is the mail of the player to move."""
    written, mailed = report.facts_of(f.MailWritten), report.facts_of(f.Mailed)
    files = [str(each.file) for each in written]
    return {
        "sent": bool(mailed) and not written,
        "file": next(iter([*(str(each.file) for each in written if each.is_for_mover), *files]), None),
        "recipients": [
            *(to for each in mailed for to in each.addresses),
            *(to for each in written for to in each.addresses),
        ],
        "files": files,
    }


def arrival_data(report: Report) -> dict[str, Any]:
    return tell_news(report, _outcome(report)) | {"result": report.result}


def tell_arrival(report: Report) -> None:
    data = arrival_data(report)
    if console.as_json:
        console.data(data)


def _outcome(report: Report) -> Message:
    match report.result:
        case "new":
            return Message("{file} is new here.", file=report.path)
        case "further":
            return Message("{file} is brought up to date.", file=report.path)
        case "older":
            return Message("{file} has newer turns already. Nothing changed.", file=report.path)
        case "switched":
            return Message("{file} now holds the other side.", file=report.path)
    if report.facts_of(f.Delivery):
        return Message("{file} is unchanged.", file=report.path)
    return Message("{file} has all of this already. Nothing changed.", file=report.path)


def finish_collecting(errors: tuple[OrbisError, ...], data: dict[str, Any]) -> None:
    """Several games may each have failed. The worst failure gives the code and the status."""
    if errors:
        error = as_one(errors)
        console.error(error, data)
        raise typer.Exit(error.status)
    if console.as_json:
        console.data(data)


def tell_of_folder(synced: FolderReport) -> None:
    """What is about no game that had news."""
    if not console.as_json:
        console.say(*(words for fact in synced.facts for words in next_steps_told(fact, Path())))
    console.warn(synced.warnings)
