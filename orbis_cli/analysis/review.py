"""A whole game gone through by the master bot: what each choice cost, and what each draw gave."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from orbis_cli.analysis.judging import budget, figure, judge, loss_of
from orbis_cli.analysis.processes import check_jobs, results_of, workers_for
from orbis_cli.record.sight import Sight
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_tile

_COSTLIEST = 3
_WORTH_TELLING = 0.5  # in points; the search often changes its mind by less


class Draw(NamedTuple):
    cell: int
    tile: Tile
    luck: tuple[float, ...]  # by seat


class ReviewedTurn(NamedTuple):
    before: Position
    move: Move
    bot: str | None
    best: Move
    loss: float
    leads: tuple[float, ...]  # by seat, after the move
    draw: Draw | None

    @property
    def number(self) -> int:
        return self.before.turn + 1


class ReviewedPlayer(NamedTuple):
    name: str
    seat: int
    turns: int
    loss: float
    luck: float
    costliest: tuple[ReviewedTurn, ...]


class Review(NamedTuple):
    """Every figure is in points of final lead."""

    sight: Sight
    steps: int
    opening_leads: tuple[float, ...]  # empty if there is no turn
    players: tuple[ReviewedPlayer, ...]
    turns: tuple[ReviewedTurn, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


class _Case(NamedTuple):
    """All that a worker is told of a turn."""

    before: Position
    move: Move
    after: Position
    refilled: Position | None  # None until the tile that was drawn is in sight


class _Verdict(NamedTuple):
    best: Move
    loss: float
    leads_before: tuple[float, ...]
    leads: tuple[float, ...]
    draw: Draw | None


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
    verdicts: list[_Verdict] = list(progress(results, len(cases)))
    turns = tuple(
        ReviewedTurn(turn.before, turn.move, turn.entry.bot, found.best, found.loss, found.leads, found.draw)
        for turn, found in zip(sight.turns, verdicts, strict=True)
    )
    players = tuple(_player(each.name, seat, turns) for seat, each in enumerate(sight.game.seats))
    return Review(sight, steps, verdicts[0].leads_before if verdicts else (), players, turns)


def _cases(sight: Sight) -> list[_Case]:
    turns = sight.turns
    last_seen = None if sight.over or None in sight.position.market else sight.position
    following = [*(turn.before for turn in turns), last_seen][1:]
    return [
        _Case(turn.before, turn.move, turn.after, refilled)
        for turn, refilled in zip(turns, following, strict=True)
    ]


def _verdict(steps: int, case: _Case) -> _Verdict:
    ranked = judge(case.before, steps, case.move)
    best = ranked[0]
    played = next(option for option in ranked if option.move == case.move)
    loss = loss_of(played, best, case.before.seat)
    better = best.move if loss else case.move
    return _Verdict(better, loss, _figures(best.leads), _figures(played.leads), _draw(case))


def _draw(case: _Case) -> Draw | None:
    from orbis_cli.bots.master.prospects import luck_of_draw

    cell = case.move.cell
    if cell is None or case.refilled is None:
        return None
    return Draw(cell, chosen_tile(case.refilled, cell), _figures(luck_of_draw(case.after, case.refilled)))


def _player(name: str, seat: int, turns: Sequence[ReviewedTurn]) -> ReviewedPlayer:
    own = [turn for turn in turns if turn.before.seat == seat]
    costly = sorted((turn for turn in own if turn.loss >= _WORTH_TELLING), key=lambda turn: -turn.loss)
    loss = figure(sum(turn.loss for turn in own))
    luck = figure(sum(turn.draw.luck[seat] for turn in turns if turn.draw))
    return ReviewedPlayer(name, seat, len(own), loss, luck, tuple(costly[:_COSTLIEST]))


def _figures(points: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(figure, points))
