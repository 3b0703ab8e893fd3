"""Many bot games, on all cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from typing import Any

from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.match import play_match
from orbis_cli.bots.simple import Bot
from orbis_cli.bots.tally import Tally, report, tally_of
from orbis_cli.errors import OrbisError
from orbis_cli.rules.pieces import PLAYER_COUNTS, Edition

_BATCH = 4


def simulate(
    edition: Edition,
    levels: Sequence[str],
    games: int,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda _games: None,
) -> dict[str, Any]:
    """Each game depends only on the seed and its own number. The bots move on by one seat each game."""
    if len(levels) not in PLAYER_COUNTS:
        raise OrbisError("usage", "A game has 2 to 4 bots, as in: --bots greedy,strong")
    seated = [(level, bot_named(level)) for level in levels]
    batches = (range(start, min(games, start + _BATCH)) for start in range(0, games, _BATCH))
    total = Tally()
    for tally in _results(partial(_play_batch, edition, seated, seed), batches, jobs or _cores()):
        total.update(tally)
        progress(tally["games", "", ""])
    return {"edition": edition.name, "bots": list(levels), "seed": seed} | report(total, edition, len(levels))


def _play_batch(edition: Edition, seated: list[tuple[str, Bot]], seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        shift = number % len(seated)
        levels, bots = zip(*seated[shift:], *seated[:shift], strict=True)
        tally.update(
            tally_of(play_match(edition, bots, f"deal {seed} {number}", f"bots {seed} {number}"), levels)
        )
    return tally


def _results(work: Callable[[range], Tally], batches: Iterator[range], jobs: int) -> Iterator[Tally]:
    if jobs == 1:
        yield from map(work, batches)
        return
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
