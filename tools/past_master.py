"""A bot of today against one from git history, for docs/figures.md.

python -m tools.past_master COMMIT [--bot LEVEL] [--rival LEVEL] [--players N] [--deals N] [--seed TEXT]

Each deal is played once from each seat, and the rival has all other seats. It runs in a process of its own,
on that commit's code. Positions and moves travel as pickles, so `rules/` must have the same types in both.
"""

import argparse
import io
import pickle
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from orbis_cli.analysis.tally import wilson_interval
from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.match import play_match
from orbis_cli.bots.simple import Bot
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import leaders, scores

REPOSITORY = Path(__file__).parent.parent
RIVAL = """
import pickle, random, sys, time
from orbis_cli.bots.levels import bot_named
bot = bot_named(sys.argv[1])
while sys.stdin.buffer.peek(1):
    position, seed = pickle.load(sys.stdin.buffer)
    started = time.process_time()
    move = bot(position, random.Random(seed))
    pickle.dump((move, time.process_time() - started), sys.stdout.buffer)
    sys.stdout.flush()
"""


@contextmanager
def past_bot(commit: str, level: str, seconds: list[float]) -> Iterator[Bot]:
    """It adds the processor time of each move to `seconds`."""
    archive = subprocess.run(["git", "archive", commit, "orbis_cli"], cwd=REPOSITORY, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This clone has no commit {commit}. If it is shallow, run: git fetch --unshallow")
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder)
        # With -c, Python looks in the working folder first, and so finds that commit's package.
        command = [sys.executable, "-c", RIVAL, level]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

            def bot(position: Position, rng: Random) -> Move:
                pickle.dump((position, rng.random()), process.stdin)
                process.stdin.flush()
                move, taken = pickle.load(process.stdout)
                seconds.append(taken)
                return move

            yield bot


def timed(bot: Bot, seconds: list[float]) -> Bot:
    def timed_bot(position: Position, rng: Random) -> Move:
        started = time.process_time()
        move = bot(position, Random(rng.random()))
        seconds.append(time.process_time() - started)
        return move

    return timed_bot


def results(bot: Bot, rival: Bot, players: int, deal: str) -> Iterator[tuple[float, float]]:
    """From each seat, the bot's share of the win and its lead over the rivals' average."""
    edition = pieces_of(built_in_edition())
    for seat in range(players):
        final = play_match(
            edition, [bot if other == seat else rival for other in range(players)], deal, deal
        ).final
        totals, won = [score.total for score in scores(final)], leaders(final)
        yield (seat in won) / len(won), totals.pop(seat) - mean(totals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--bot", default="master")
    parser.add_argument("--rival", default="master")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="0")
    asked = parser.parse_args()
    ours, theirs, games = [], [], []
    bot = timed(bot_named(asked.bot), ours)
    with past_bot(asked.commit, asked.rival, theirs) as rival:
        for deal in range(1, asked.deals + 1):
            games += results(bot, rival, asked.players, f"{asked.seed} {deal}")
            if deal % 10 == 0 or deal == asked.deals:
                wins, leads = zip(*games, strict=True)
                low, high = wilson_interval(sum(wins), len(games))
                print(
                    f"{sum(wins):g} of {len(games)} games, {mean(wins):.1%} ({low:.1%} to {high:.1%}), "
                    f"lead {mean(leads):+.2f}; a move took {mean(ours):.3f} s (at most {max(ours):.2f}) "
                    f"against {mean(theirs):.3f} s (at most {max(theirs):.2f})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
