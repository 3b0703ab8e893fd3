"""Many bot games, on all cores."""

import multiprocessing
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil

from orbis_cli.analysis.processes import check_jobs, is_count, results_of, workers_for
from orbis_cli.analysis.tally import Simulation, Tally, summary_of, tally_of
from orbis_cli.bots.levels import bot_named, is_registered
from orbis_cli.bots.match import play_match
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.rules.pieces import PLAYER_COUNTS, Edition
from orbis_cli.text import excerpt

_BATCH = 4


def simulate(
    edition: Edition,
    levels: Sequence[str],
    games: int,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda _games: None,
) -> Simulation:
    """Each game depends only on the seed and its own number. The bots move on by one seat each game."""
    _check_levels(levels)
    _check_games(games)
    check_jobs(jobs)
    work = partial(_play_batch, edition, list(levels), seed)
    batches = (range(start, min(games, start + _BATCH)) for start in range(0, games, _BATCH))
    total = Tally()
    for tally in results_of(work, batches, _workers(levels, games, jobs)):
        total.update(tally)
        progress(tally["games", "", ""])
    return summary_of(total, edition, levels, seed)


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


def _check_games(games: object) -> None:
    if not is_count(games):
        cause = Message(
            "The number of games is a whole number from 1 up, not {given}.", given=excerpt(repr(games))
        )
        raise OrbisError("usage", cause)


def _workers(levels: Sequence[str], games: int, jobs: int | None) -> int:
    # Workers look bots up by level, and only a forked one knows what was registered here.
    if any(map(is_registered, levels)) and multiprocessing.get_start_method() != "fork":
        return 1
    return workers_for(ceil(games / _BATCH), jobs)


def _play_batch(edition: Edition, levels: list[str], seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        shift = number % len(levels)
        seated = levels[shift:] + levels[:shift]
        bots = [bot_named(level) for level in seated]
        match = play_match(edition, bots, f"deal {seed} {number}", f"bots {seed} {number}")
        tally.update(tally_of(match, seated))
    return tally
