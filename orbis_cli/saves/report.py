"""What a session answers with. These are frozen values, with no lock in them."""

from pathlib import Path
from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.record.game import Event, Game
from orbis_cli.record.sight import Sight

Result = Literal["new", "further", "same", "older", "switched", "changed", "dry-run"]


class Receipt(NamedTuple):
    """How a game was passed on."""

    words: Words
    sent: bool = True
    recipients: tuple[str, ...] = ()
    file: Path | None = None  # where a mail was written, if it was not sent
    warnings: tuple[Words, ...] = ()
    files: tuple[Path, ...] = ()  # all of them, where guests' mails were written too


class Report(NamedTuple):
    """One game, after a look at it, a change to it or the arrival of a copy."""

    path: Path
    sight: Sight
    seats: tuple[int, ...] = ()  # those held here
    result: Result = "same"
    events: tuple[Event, ...] = ()  # what the player has yet to be told of
    remarks: tuple[Words, ...] = ()
    warnings: tuple[Words, ...] = ()
    receipts: tuple[Receipt, ...] = ()
    fetched: tuple[Words, ...] = ()  # what came in just before a change
    answers: int = 0  # how many of the last events came in answer to the player's own change
    own_remarks: tuple[Words, ...] = ()  # those of the remarks that are about that change

    @property
    def game(self) -> Game:
        return self.sight.game

    @property
    def arrived(self) -> bool:
        return self.result in ("new", "further", "switched")

    def after(self, earlier: "Report") -> "Report":
        return self._replace(
            sight=self.sight if self.arrived or not earlier.arrived else earlier.sight,
            result=earlier.result if earlier.arrived else self.result,
            events=earlier.events + self.events,
            remarks=earlier.remarks + self.remarks,
            receipts=earlier.receipts + self.receipts,
        ).warned(*earlier.warnings)

    def warned(self, *warnings: Words) -> "Report":
        return self._replace(warnings=tuple(dict.fromkeys((*self.warnings, *warnings))))


class Collected(NamedTuple):
    """What one exchange by git, or one visit to the mailbox, did for a folder's games."""

    reports: tuple[Report, ...] = ()
    errors: tuple[OrbisError, ...] = ()
    warnings: tuple[Words, ...] = ()
    invitations: tuple[Game, ...] = ()

    def and_then(self, more: "Collected") -> "Collected":
        """One report for each game, and each error once."""
        reports = {report.path: report for report in self.reports}
        for report in more.reports:
            earlier = reports.get(report.path)
            reports[report.path] = report.after(earlier) if earlier else report
        errors = {error.advice: error for error in (*self.errors, *more.errors)}
        warnings, invitations = self.warnings + more.warnings, self.invitations + more.invitations
        return Collected(tuple(reports.values()), tuple(errors.values()), warnings, invitations)


class ReportedError(OrbisError):
    """A failure that comes with a game to show: turns were fetched, or a change was not passed on."""

    def __init__(self, error: OrbisError, report: Report) -> None:
        super().__init__(error.code, error.cause, error.topic, error.remedies)
        self.report = report
