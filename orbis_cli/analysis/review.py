"""A whole game gone through by the master bot: what each choice cost, and what each draw gave."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from orbis_cli.analysis.judging import budget, figure, judge, loss_of
from orbis_cli.analysis.processes import check_jobs, results_of, workers_for
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Turn
from orbis_cli.record.sight import Sight
from orbis_cli.render.reasons import reasons_for
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_tile

Data = dict[str, Any]

_COSTLIEST = 3
_WORTH_TELLING = 0.5  # in points; the search often changes its mind by less


class _Case(NamedTuple):
    """All that a worker is told of a turn."""

    before: Position
    move: Move
    after: Position
    refilled: Position | None  # None if nothing was drawn, or nobody has played on with it in sight


class _Verdict(NamedTuple):
    best: Move
    loss: float
    leads_before: tuple[float, ...]
    leads: tuple[float, ...]
    luck: tuple[float, ...] | None


Progress = Callable[[Iterator[Any], int], Iterable[Any]]
"""Passes on so many results, and may show how many have come."""


def unwatched(results: Iterator[Any], _total: int) -> Iterable[Any]:
    return results


def review(
    sight: Sight, steps: int | None = None, jobs: int | None = None, progress: Progress = unwatched
) -> Data:
    """Each verdict depends on its own turn alone, so the number of jobs makes no difference."""
    check_jobs(jobs)
    steps, cases = budget(steps), _cases(sight)
    results = results_of(partial(_verdict, steps), cases, workers_for(len(cases), jobs))
    verdicts: list[_Verdict] = list(progress(results, len(cases)))
    names = [seat.name for seat in sight.game.seats]
    turns = [_turn_data(*each, names) for each in zip(sight.turns, cases, verdicts, strict=True)]
    return {
        "steps": steps,
        "over": sight.over,
        "opening_leads": _by_name(verdicts[0].leads_before, names) if verdicts else None,
        "players": [_player_data(name, turns) for name in names],
        "turns": turns,
    }


def _cases(sight: Sight) -> list[_Case]:
    turns = sight.turns
    last_seen = None if sight.over or None in sight.position.market else sight.position
    following = [*(turn.before for turn in turns), last_seen][1:]
    return [
        _Case(turn.before, turn.move, turn.after, None if turn.move.cell is None else refilled)
        for turn, refilled in zip(turns, following, strict=True)
    ]


def _verdict(steps: int, case: _Case) -> _Verdict:
    from orbis_cli.bots.master.judge import luck_of_draw

    ranked = judge(case.before, steps, case.move)
    best = ranked[0]
    played = next(option for option in ranked if option.move == case.move)
    loss = loss_of(played, best, case.before.seat)
    luck = luck_of_draw(case.after, case.refilled) if case.refilled else None
    return _Verdict(best.move if loss else case.move, loss, best.leads, played.leads, luck)


def _turn_data(turn: Turn, case: _Case, verdict: _Verdict, names: Sequence[str]) -> Data:
    before = turn.before
    for_best, for_move = reasons_for(before, [verdict.best, turn.move], names) if verdict.loss else ([], [])
    return {
        "turn": before.turn + 1,
        "round": before.round,
        "player": names[before.seat],
        "bot": turn.entry.bot,
        "move": write_move(turn.move),
        "best": write_move(verdict.best),
        "loss": verdict.loss,
        "move_reasons": list(map(str, for_move)),
        "best_reasons": list(map(str, for_best)),
        "leads": _by_name(verdict.leads, names),
        "draw": _draw_data(case, verdict, names),
    }


def _draw_data(case: _Case, verdict: _Verdict, names: Sequence[str]) -> Data | None:
    cell = case.move.cell
    if cell is None or case.refilled is None or verdict.luck is None:
        return None
    tile = chosen_tile(case.refilled, cell)
    return {"cell": CELL_NAMES[cell], "tile": tile.id, "luck": _by_name(verdict.luck, names)}


def _player_data(name: str, turns: Sequence[Data]) -> Data:
    own = [turn for turn in turns if turn["player"] == name]
    costly = sorted((turn for turn in own if turn["loss"] >= _WORTH_TELLING), key=lambda turn: -turn["loss"])
    return {
        "name": name,
        "turns": len(own),
        "loss": figure(sum(turn["loss"] for turn in own)),
        "luck": figure(sum(turn["draw"]["luck"][name] for turn in turns if turn["draw"])),
        "costliest": [turn["turn"] for turn in costly[:_COSTLIEST]],
    }


def _by_name(points: Sequence[float], names: Sequence[str]) -> dict[str, float]:
    return dict(zip(names, map(figure, points), strict=True))
