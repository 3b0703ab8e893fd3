"""Many bot games, on all cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from math import ceil
from numbers import Integral
from typing import Any

from orbis_cli.bots.levels import bot_named, is_registered
from orbis_cli.bots.match import play_match
from orbis_cli.bots.tally import Tally, report, tally_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.rules.pieces import PLAYER_COUNTS, Edition
from orbis_cli.text import excerpt

_BATCH = 4
_MOST_JOBS = 61 if os.name == "nt" else 256  # Windows can wait for no more processes than that


def simulate(
    edition: Edition,
    levels: Sequence[str],
    games: int,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda _games: None,
) -> dict[str, Any]:
    """Each game depends only on the seed and its own number. The bots move on by one seat each game."""
    _check_levels(levels)
    _check_counts(games, jobs)
    work = partial(_play_batch, edition, list(levels), seed)
    batches = (range(start, min(games, start + _BATCH)) for start in range(0, games, _BATCH))
    workers = _workers(levels, games, jobs)
    tallies = map(work, batches) if workers == 1 else _in_processes(work, batches, workers)
    total = Tally()
    try:
        for tally in tallies:
            total.update(tally)
            progress(tally["games", "", ""])
    except BrokenProcessPool:
        raise _worker_lost() from None
    return {"edition": edition.name, "bots": list(levels), "seed": seed} | report(total, edition, len(levels))


def _check_levels(levels: object) -> None:
    if (
        isinstance(levels, str)
        or not isinstance(levels, Collection)
        or not all(isinstance(level, str) for level in levels)
    ):
        cause = Message(
            "The bots are a list of levels, such as {example}, not {given}.",
            example='["greedy", "strong"]',
            given=excerpt(repr(levels)),
        )
        raise OrbisError("usage", cause)
    if len(levels) not in PLAYER_COUNTS:
        remedy = Remedy("For example: {command}", command=Command("simulate", "--bots", "greedy,strong"))
        raise OrbisError("usage", Message("A game has 2 to 4 bots."), remedy=remedy)
    for level in levels:
        bot_named(level)


def _check_counts(games: object, jobs: object) -> None:
    if not _is_count(games):
        cause = Message(
            "The number of games is a whole number from 1 up, not {given}.", given=excerpt(repr(games))
        )
        raise OrbisError("usage", cause)
    if jobs and not _is_count(jobs):
        cause = Message(
            "The number of jobs is a whole number from 1 up, not {given}.", given=excerpt(repr(jobs))
        )
        raise OrbisError("usage", cause)


def _is_count(value: object) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def _workers(levels: Sequence[str], games: int, jobs: int | None) -> int:
    # Workers look bots up by level, and only a forked one knows what was registered here.
    if any(map(is_registered, levels)) and multiprocessing.get_start_method() != "fork":
        return 1
    return min(jobs or _cores(), ceil(games / _BATCH), _MOST_JOBS)


def _worker_lost() -> OrbisError:
    remedy = Remedy(
        "Run it with one job, or have a script call simulate only under {guard}.",
        guard='if __name__ == "__main__"',
    )
    return OrbisError("usage", Message("A process that was playing the games ended early."), remedy=remedy)


def _play_batch(edition: Edition, levels: list[str], seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        shift = number % len(levels)
        seated = levels[shift:] + levels[:shift]
        bots = [bot_named(level) for level in seated]
        match = play_match(edition, bots, f"deal {seed} {number}", f"bots {seed} {number}")
        tally.update(tally_of(match, seated))
    return tally


def _in_processes(work: Callable[[range], Tally], batches: Iterator[range], jobs: int) -> Iterator[Tally]:
    with ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        # Only a few batches wait at a time, which keeps memory flat however many games there are.
        waiting: deque[Future[Tally]] = deque()
        for batch in batches:
            waiting.append(pool.submit(work, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
