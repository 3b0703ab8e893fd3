"""A whole game gone through by the master bot: what each choice cost, and what each draw gave."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from orbis_cli.analysis.causes import piece_of
from orbis_cli.analysis.judging import budget, figure, figures
from orbis_cli.analysis.processes import check_jobs, results_of, workers_for
from orbis_cli.analysis.verdict import Verdict, verdict_on
from orbis_cli.record.sight import Sight
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_tile

_COSTLIEST = 3
_POINTS_FOR_A_WIN = 10  # as in the ratio of the two noises


class Draw(NamedTuple):
    cell: int
    tile: Tile
    luck: tuple[float, ...]  # by seat


class ReviewedTurn(NamedTuple):
    before: Position
    move: Move
    bot: str | None
    is_bots_seat: bool
    verdict: Verdict
    draw: Draw | None

    @property
    def loss(self) -> float:
        return self.verdict.loss

    @property
    def lesson(self) -> object:
        """Mistakes share one if they miss the same god, or have the same first cause in the same tile."""
        better = piece_of(self.before, self.verdict.best)
        if self.verdict.best.god:
            return better
        if not (self.verdict.why and self.verdict.why.causes):
            return self.number
        cause = self.verdict.why.causes[0]
        return "passed" if cause.kind == "taken" else cause.kind, cause.piece or better

    @property
    def weight(self) -> float:
        """In points, with the lost chance to win counted in."""
        seat, verdict = self.before.seat, self.verdict
        return self.loss + _POINTS_FOR_A_WIN * max(
            0, verdict.at_best.chances[seat] - verdict.at_played.chances[seat]
        )

    @property
    def number(self) -> int:
        return self.before.turn + 1


class ReviewedPlayer(NamedTuple):
    name: str
    seat: int
    turns: int
    loss: float
    luck: float
    costliest: tuple[ReviewedTurn, ...]  # one for each lesson
    best_find: ReviewedTurn | None


class Review(NamedTuple):
    sight: Sight
    steps: int
    players: tuple[ReviewedPlayer, ...]
    turns: tuple[ReviewedTurn, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def mistakes_like(self, turn: ReviewedTurn) -> list[ReviewedTurn]:
        """Those of every player that have its lesson, the costliest first."""
        return [each for each in _mistakes(self.turns) if each.lesson == turn.lesson]


class _Case(NamedTuple):
    """All that a worker is told of a turn."""

    before: Position
    move: Move
    after: Position
    refilled: Position | None  # None until the tile that was drawn is in sight


Progress = Callable[[Iterator[Any], int], Iterable[Any]]
"""Passes on so many results, and may show how many have come."""


def unwatched(results: Iterator[Any], _total: int) -> Iterable[Any]:
    return results


def review(
    sight: Sight, steps: int | None = None, jobs: int | None = None, progress: Progress = unwatched
) -> Review:
    """Each verdict depends on its own turn alone, so the number of jobs makes no difference."""
    check_jobs(jobs)
    steps, cases = budget(steps), _cases(sight)
    results = results_of(partial(_verdict, steps), cases, workers_for(len(cases), jobs))
    turns = tuple(
        ReviewedTurn(turn.before, turn.move, turn.entry.bot, turn.automatic, *found)
        for turn, found in zip(sight.turns, progress(results, len(cases)), strict=True)
    )
    players = tuple(_player(each.name, seat, turns) for seat, each in enumerate(sight.game.seats))
    return Review(sight, steps, players, turns)


def _cases(sight: Sight) -> list[_Case]:
    turns = sight.turns
    last_seen = None if sight.over or None in sight.position.market else sight.position
    following = [*(turn.before for turn in turns), last_seen][1:]
    return [
        _Case(turn.before, turn.move, turn.after, refilled)
        for turn, refilled in zip(turns, following, strict=True)
    ]


def _verdict(steps: int, case: _Case) -> tuple[Verdict, Draw | None]:
    return verdict_on(case.before, case.move, steps), _draw(case)


def _draw(case: _Case) -> Draw | None:
    from orbis_cli.bots.master.prospects import luck_of_draw

    cell = case.move.cell
    if cell is None or case.refilled is None:
        return None
    return Draw(cell, chosen_tile(case.refilled, cell), figures(luck_of_draw(case.after, case.refilled)))


def _player(name: str, seat: int, turns: Sequence[ReviewedTurn]) -> ReviewedPlayer:
    own = [turn for turn in turns if turn.before.seat == seat]
    lessons: dict[object, ReviewedTurn] = {}
    for turn in _mistakes(own):
        lessons.setdefault(turn.lesson, turn)
    finds = [turn for turn in own if turn.verdict.find and not turn.bot]
    return ReviewedPlayer(
        name,
        seat,
        len(own),
        figure(sum(turn.loss for turn in own)),
        figure(sum(turn.draw.luck[seat] for turn in turns if turn.draw)),
        tuple(lessons.values())[:_COSTLIEST],
        max(finds, key=lambda turn: turn.verdict.find, default=None),
    )


def _mistakes(turns: Sequence[ReviewedTurn]) -> list[ReviewedTurn]:
    return sorted((turn for turn in turns if turn.verdict.is_mistake), key=lambda turn: -turn.weight)
