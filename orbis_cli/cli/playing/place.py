"""My place in one game: what it waits for from me, and making a change there."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from orbis_cli.cli.output import console
from orbis_cli.cli.playing.failures import Failures
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_machine
from orbis_cli.cli.telling import tell_events
from orbis_cli.exchange.routes import routes_of
from orbis_cli.messages import Remedy, Words
from orbis_cli.record.phase import ToMove, playable
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.report import Report, ReportedError
from orbis_cli.saves.session import NO_GUARDS, Route, Session


class DeclinedError(Exception):
    """The player answered no, so nothing was changed."""


class Place:
    def __init__(self, path: Path, failures: Failures) -> None:
        self.path, self.failures = path, failures

    @cached_property
    def routes(self) -> list[Route]:
        return routes_of(this_machine(), self.path)

    def session(self) -> Session:
        return Session(this_machine(), self.path, self.routes, _require_yes)

    def look(self, as_name: str | None = None) -> Report:
        report = Session(this_machine(), self.path).look(as_name, mend=True, current=True)
        console.say(*report.remarks)
        self.failures.warn(*report.warnings)
        return report

    def seats(self, report: Report) -> tuple[int, ...]:
        """With no seat taken, an open game that goes nowhere is played by all at this keyboard."""
        if report.seats or report.game.sealed or self.routes:
            return report.seats
        return tuple(report.game.people)

    def mover(self, report: Report) -> int | None:
        """My seat, if it has a move to choose."""
        due = playable(report.game.phase)
        return due.seat if isinstance(due, ToMove) and due.seat in self.seats(report) else None

    def do(self, action: Action, guards: Guards = NO_GUARDS, session: Session | None = None) -> None:
        """A change that is saved but not passed on is told as such, and is no refusal."""
        with suppress(DeclinedError):
            try:
                self.tell((session or self.session()).do(action, guards))
            except ReportedError as error:
                if error.report.arrived:
                    raise
                self.tell(error.report)
                self.failures.tell(error)

    def tell(self, report: Report) -> None:
        console.say(*report.fetched)
        if report.answers and self.mover(report) is not None:
            # The next board tells how the bots answered.
            report = report._replace(events=report.events[: -report.answers], answers=0)
        report = tell_events(report._replace(own_remarks=_without_undo(report.own_remarks)))
        console.say(*_without_undo(report.remarks))
        self.failures.warn(*report.warnings)
        console.say(*(receipt.words for receipt in report.receipts))


def _require_yes(question: Words) -> None:
    if not confirm(question, default=False):
        raise DeclinedError


def _without_undo(remarks: tuple[Words, ...]) -> tuple[Words, ...]:
    """The prompt has its own word for that."""
    return tuple(remark for remark in remarks if not _offers_undo(remark))


def _offers_undo(remark: Words) -> bool:
    return isinstance(remark, Remedy) and any("undo" in command.words[1:2] for command in remark.commands)
