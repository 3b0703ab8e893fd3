"""Printing a report: the board and the news for a person, the view for a script."""

from typing import Any

import typer

from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Sentences, Words
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.story import state_after
from orbis_cli.render.text.board import board
from orbis_cli.saves.report import Report


def view_in(report: Report) -> dict[str, Any]:
    from orbis_cli.render.view import view_of

    return dict(view_of(report.sight))


def print_board(report: Report) -> None:
    console.board(board(report.sight, report.path, report.seats, console.colour))


def tell_look(report: Report) -> None:
    if console.as_json:
        console.data(view_in(report))
    else:
        print_board(report)
    console.say(*lines_of(report.events))
    console.warn(report.warnings)


def tell_unseen(report: Report) -> None:
    from orbis_cli.render.text.edition import unseen_listing
    from orbis_cli.render.view import unseen_of

    if console.as_json:
        console.data(view_in(report) | {"unseen": unseen_of(report.sight)})
    else:
        print_board(report)
        console.say(unseen_listing(report.sight.position))
    console.say(*lines_of(report.events))
    console.warn(report.warnings)


def tell_change(report: Report) -> None:
    console.say(*report.fetched)
    if console.as_json:
        console.data(view_in(report))
    else:
        print_board(report)
        report = tell_events(report)
    _tell_the_rest(report)


def tell_events(report: Report) -> Report:
    """Remarks on the player's own move stand before the bots' answers. The result has the other remarks."""
    own = len(report.events) - report.answers
    console.say(*lines_of(report.events[:own]), *report.own_remarks, *lines_of(report.events[own:]))
    others = tuple(remark for remark in report.remarks if remark not in report.own_remarks)
    return report._replace(remarks=others, own_remarks=())


def tell_briefly(report: Report) -> None:
    """A change that leaves the board as it was."""
    console.say(*report.fetched)
    if console.as_json:
        console.data(view_in(report))
    _tell_the_rest(report)


def tell_before_error(report: Report) -> dict[str, Any]:
    """Print it for a person, and return what goes beside the error for a script."""
    console.say(*report.fetched)
    if not console.as_json:
        print_board(report)
    _tell_the_rest(tell_events(report))
    return {"view": view_in(report)} if console.as_json else {}


def _tell_the_rest(report: Report) -> None:
    console.say(*report.remarks)
    if report.result == "dry-run":
        console.say(Message("This was a dry run: nothing was written."))
    console.warn(report.warnings)
    console.say(*(receipt.words for receipt in report.receipts))


def tell_news(report: Report, outcome: Words, with_board: bool = False) -> dict[str, Any]:
    """Print a game that may have come in, and return it for a script: the view, with what happened."""
    news = [*lines_of(report.events), *report.remarks]
    if not console.as_json:
        if report.arrived or report.sight.private or with_board:
            print_board(report)
        console.say(*news, Sentences(outcome, state_after(public_sight(report.game))))
        console.warn(report.warnings)
        return {}
    console.warn(report.warnings)
    lines = [line for words in news for line in str(words).split("\n")]
    return {"file": str(report.path), "news": lines} | view_in(report)


def arrival_data(report: Report) -> dict[str, Any]:
    data = tell_news(report, _outcome(report))
    console.say(*(receipt.words for receipt in report.receipts))
    files = [str(receipt.file) for receipt in report.receipts if receipt.file]
    recipients = [address for receipt in report.receipts for address in receipt.recipients]
    return (
        data | {"result": report.result} | ({"files": files, "recipients": recipients} if recipients else {})
    )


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
    if any(receipt.recipients for receipt in report.receipts):
        return Message("{file} is unchanged.", file=report.path)
    return Message("{file} has all of this already. Nothing changed.", file=report.path)


def finish_collecting(errors: tuple[OrbisError, ...], data: dict[str, Any]) -> None:
    """Several games may each have failed. The worst failure gives the code and the status."""
    if errors:
        worst = max(errors, key=lambda error: error.status)
        console.error(OrbisError(worst.code, Lines(*(error.advice for error in errors))), data)
        raise typer.Exit(worst.status)
    if console.as_json:
        console.data(data)
