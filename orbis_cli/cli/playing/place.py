"""My place in one game: what it waits for from me, and making a change there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.api.session import Session
from orbis_cli.cli.output import console
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_computer
from orbis_cli.cli.telling import tell_facts
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Words
from orbis_cli.record.phase import ToMove, playable
from orbis_cli.report import Report, ReportedError


class Failures:
    """What went wrong with one game is told at once, and does not stop the others."""

    def __init__(self) -> None:
        self.status = 0
        self._warned: set[Words] = set()

    def tell(self, *errors: OrbisError) -> None:
        for error in errors:
            console.error(error)
            self.status = max(self.status, error.status)

    def warn(self, *warnings: Words) -> None:
        """Each only once, since every look at a game repeats them."""
        console.warn(warning for warning in dict.fromkeys(warnings) if warning not in self._warned)
        self._warned.update(warnings)

    @contextmanager
    def told(self) -> Iterator[None]:
        try:
            yield
        except OrbisError as error:
            self.tell(error)


class DeclinedError(Exception):
    """The player answered no, so nothing was changed."""


class Place:
    def __init__(self, path: Path, failures: Failures) -> None:
        self.path, self.failures = path, failures
        self.here = Session(path, home=this_computer(), confirm=_require_yes)

    @cached_property
    def session(self) -> Session:
        """Unlike `here`, it passes each change on."""
        return self.here.as_it_travels()

    def look(self, as_name: str | None = None) -> Report:
        report = self.here.look(as_name, current=True)
        console.say(*report.remarks)
        self.failures.warn(*report.warnings)
        return report

    def seats(self, report: Report) -> tuple[int, ...]:
        return report.seats or self.session.seats_played_here(report)

    def mover(self, report: Report) -> int | None:
        """My seat, if it has a move to choose."""
        due = playable(report.game.phase)
        return due.seat if isinstance(due, ToMove) and due.seat in self.seats(report) else None

    def do(self, change: Callable[[], Report]) -> None:
        """A change that is saved but not passed on is told as such, and is no refusal."""
        with suppress(DeclinedError):
            try:
                self.tell(change())
            except ReportedError as error:
                if error.report.arrived:
                    raise
                self.tell(error.report)
                self.failures.tell(error)

    def tell(self, report: Report) -> None:
        # If a board follows, it tells how the bots answered.
        answers = (
            []
            if self.mover(report) is None
            else [each for each in report.facts_of(f.Logged) if each.origin == "bot"]
        )
        tell_facts(
            report,
            (fact for fact in report.facts if not isinstance(fact, f.Caution) and fact not in answers),
            "prompt",
        )
        self.failures.warn(*report.warnings)


def _require_yes(question: Words) -> None:
    if not confirm(question, default=False):
        raise DeclinedError
