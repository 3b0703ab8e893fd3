"""What a session answers with: one game, and the facts of what happened to it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from orbis_cli import facts as f
from orbis_cli.compose.complete import full_moves
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Lines, Words
from orbis_cli.record.game import Game
from orbis_cli.record.sight import Sight
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.facts import Audience, Wording
from orbis_cli.rules.move import Move

F = TypeVar("F", bound=f.Fact)
ARRIVALS = ("new", "switched", "further")


class Report(NamedTuple):
    path: Path
    sight: Sight
    seats: tuple[int, ...] = ()  # those held here
    facts: tuple[f.Fact, ...] = ()

    @property
    def game(self) -> Game:
        return self.sight.game

    @property
    def result(self) -> str:
        results: list[str] = [fact.result for fact in self.facts_of(f.Outcome)]
        results += ["further"] if any(fact.origin == "elsewhere" for fact in self.facts_of(f.Logged)) else []
        ranked = ("dry-run", "changed", *ARRIVALS, "older")
        return next((result for result in ranked if result in results), "same")

    @property
    def arrived(self) -> bool:
        return self.result in ARRIVALS

    @property
    def moves(self) -> list[Move]:
        """A full move for each choice that a person has now, or had at an earlier turn."""
        return (
            moves_in(self.sight) if self.sight.current or self.sight.over else full_moves(self.sight.position)
        )

    @property
    def remarks(self) -> tuple[Words, ...]:
        return self.worded(fact for fact in self.facts if not isinstance(fact, f.Logged | f.Caution))

    @property
    def warnings(self) -> tuple[Words, ...]:
        return self.worded(self.facts_of(f.Caution))

    def worded(self, facts: Iterable[f.Fact], audience: Audience = "terminal") -> tuple[Words, ...]:
        return tuple(dict.fromkeys(Wording(self.path, self.game, audience).of(facts)))

    def facts_of(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def adding(self, *facts: f.Fact) -> "Report":
        return self._replace(facts=(*self.facts, *facts))


class ReportedError(OrbisError):
    """A failure that comes with a game to show: turns were fetched, or a change was not passed on."""

    def __init__(self, error: OrbisError, report: Report) -> None:
        super().__init__(error.code, error.cause, error.topic, error.remedies)
        self.report = report


def has_arrival(facts: Iterable[f.Fact]) -> bool:
    return any(isinstance(fact, f.Outcome) and fact.result in ARRIVALS for fact in facts)


class FolderReport(NamedTuple):
    """The games of a folder that had news, and the facts of the others and of the folder as a whole."""

    reports: tuple[Report, ...] = ()
    facts: tuple[f.Fact, ...] = ()

    @property
    def errors(self) -> tuple[OrbisError, ...]:
        return errors_in(self.facts)

    @property
    def warnings(self) -> tuple[Words, ...]:
        return tuple(
            dict.fromkeys(caution_told(fact, Path()) for fact in self.facts if isinstance(fact, f.Caution))
        )


def errors_in(facts: Iterable[f.Fact]) -> tuple[OrbisError, ...]:
    """Each once."""
    return tuple({fact.error.advice: fact.error for fact in facts if isinstance(fact, f.Failed)}.values())


def as_one(errors: Sequence[OrbisError]) -> OrbisError:
    """The worst gives the code and the status."""
    worst = max(errors, key=lambda error: error.status)
    return worst if len(errors) == 1 else OrbisError(worst.code, Lines(*(error.advice for error in errors)))


def moves_in(sight: Sight) -> list[Move]:
    """A full move for each choice that the sight offers a person."""
    return full_moves(sight.position) if sight.current and sight.mover_chooses else []
