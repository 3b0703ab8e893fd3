"""Train the master's two networks from nothing, one on each of two cores, and write them into the package.

python -m tools.train_master [SHARE] [FOLDER]

SHARE scales the number of games: 0.05 is a quick trial. The run is seeded, so one machine repeats it.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from orbis_cli.bots.master.features import Features, features_of
from orbis_cli.bots.master.network import Weights, weights_file
from orbis_cli.bots.master.tables import standing_of
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from tools.training.editions import varied_edition
from tools.training.learner import Learner
from tools.training.self_play import GAMES_AT_ONCE, Lessons, dealt, lessons_from

GAMES = {(2,): 200_000, (3, 4): 48_000}
VARIED_SHARE = 0.25
REMEMBERED, BATCH, USES = 150_000, 384, 6
FIRST_RATE, LAST_RATE = 1.6e-3, 4e-5


class Memory:
    """The latest lessons. Each new one takes the place of the oldest."""

    def __init__(self, like: Lessons) -> None:
        self.lessons = [np.zeros((REMEMBERED, *part.shape[1:]), dtype=np.float32) for part in like]
        self.added = 0

    def add(self, lessons: Lessons) -> None:
        places = (self.added + np.arange(len(lessons.shared))) % REMEMBERED
        for kept, new in zip(self.lessons, lessons, strict=True):
            kept[places] = new
        self.added += len(places)

    def drawn(self, rng: np.random.Generator) -> tuple[Features, np.ndarray]:
        places = rng.integers(min(self.added, REMEMBERED), size=BATCH)
        *features, target = [np.ascontiguousarray(np.moveaxis(kept[places], 0, -1)) for kept in self.lessons]
        return Features(*features), target


def train(player_counts: tuple[int, ...], games: int, file: Path) -> None:
    threadpool_limits(1)
    deals, rng = Random(games), np.random.default_rng(games)
    built_in = pieces_of(built_in_edition())
    learner = new_learner(dealt(built_in, player_counts[-1], deals), rng)
    memories: dict[int, Memory] = {}
    rounds, errors, started = max(1, games // GAMES_AT_ONCE), [], time.monotonic()
    for number in range(rounds):
        done = number / rounds
        players = player_counts[number % len(player_counts)]
        edition = varied_edition(built_in, deals) if deals.random() < VARIED_SHARE else built_in
        trace, daring = 0.6 - 0.35 * done, 0.2 - 0.12 * done
        lessons = lessons_from(dealt(edition, players, deals), learner.average, trace, daring, rng)
        if players not in memories:
            memories[players] = Memory(lessons)
        memories[players].add(lessons)
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - done) ** 2
        for step in range(USES * len(lessons.shared) // BATCH):
            memory = list(memories.values())[step % len(memories)]
            errors.append(learner.learn(*memory.drawn(rng), rate))
        if (number + 1) % 100 == 0 or number + 1 == rounds:
            minutes = (time.monotonic() - started) / 60
            print(
                f"{file.name}: {done:.0%} in {minutes:.1f} minutes, error {np.mean(errors):.3f}", flush=True
            )
            errors.clear()
            write(learner.average, file)


def new_learner(tables, rng: np.random.Generator) -> Learner:
    """The inputs' sizes come from games that an untrained network plays."""
    untrained = Learner(features_of(tables, standing_of(tables)), rng).weights
    *features, _ = lessons_from(tables, untrained, trace=1, daring=1, rng=rng)
    return Learner(Features(*[np.moveaxis(part, 0, -1) for part in features]), rng)


def write(weights: Weights, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(file, **{name: part.astype(np.float16) for name, part in weights._asdict().items()})


def main(share: str = "1", folder: str = str(Path(__file__).parent.parent / "orbis_cli")) -> None:
    with ProcessPoolExecutor(len(GAMES)) as pool:
        runs = [
            pool.submit(train, counts, round(games * float(share)), Path(folder, weights_file(counts[0])))
            for counts, games in GAMES.items()
        ]
        for run in runs:
            run.result()


if __name__ == "__main__":
    main(*sys.argv[1:])
