"""Train the master's networks for one size of game further, and write them into the package.

python -m tools.train_master PLAYERS GAMES [--afresh] [--file FILE] [--seed N]

Three and four players share their networks. The run is seeded, so one machine repeats it.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.brain import Brain, brain_file, read_brain
from orbis_cli.bots.master.features import Features
from orbis_cli.bots.master.instinct import Glance
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.resources import resource_path
from tools.training.brains import scales_in, untrained, write_brain
from tools.training.editions import varied_edition
from tools.training.gradients import Favourites, Outcome, of_evaluation, of_instinct
from tools.training.learner import Learner
from tools.training.self_play import GAMES_AT_ONCE, dealt, lessons_from

VARIED_SHARE = 0.2
REMEMBERED, BATCH = 250_000, 1024
USES, INSTINCT_USES = 3.0, 0.8  # how often a lesson is learnt from, on average
RATE, INSTINCT_RATE = 2e-3, 4e-3
TRACE, DARING = 0.4, 0.12


class Memory:
    """The latest lessons. Each new one takes the place of the oldest.

    Positions are the first axis here, since lessons are drawn at random. The first `shown` arrays are
    whole numbers.
    """

    def __init__(self, like: Sequence[Array], shown: int) -> None:
        kinds = [np.int16] * shown + [part.dtype for part in like[shown:]]
        self.kept = [
            np.zeros((REMEMBERED, *part.shape[:-1]), kind) for part, kind in zip(like, kinds, strict=True)
        ]
        self.added = 0

    def add(self, lesson: Sequence[Array]) -> None:
        places = (self.added + np.arange(lesson[0].shape[-1])) % REMEMBERED
        for kept, new in zip(self.kept, lesson, strict=True):
            kept[places] = np.moveaxis(new.astype(kept.dtype), -1, 0)
        self.added += len(places)

    def drawn(self, rng: np.random.Generator) -> list[Array]:
        places = rng.integers(min(self.added, REMEMBERED), size=BATCH)
        return [np.moveaxis(kept[places], 0, -1).astype(np.float32, order="C") for kept in self.kept]


class Course:
    """One network's learning. It has a memory for each number of players, whose arrays differ in shape."""

    def __init__(
        self, learner: Learner, gradient, shown: type, wanted: type, uses: float, rate: float
    ) -> None:
        self.learner, self.gradient, self.shown, self.wanted = learner, gradient, shown, wanted
        self.uses, self.rate = uses, rate
        self.memories: dict[int, Memory] = {}
        self.errors: list[float] = []

    def study(
        self, players: int, lessons: list[tuple[Array, ...]], pace: float, rng: np.random.Generator
    ) -> None:
        shown = len(self.shown._fields)
        if players not in self.memories:
            self.memories[players] = Memory(lessons[0], shown)
        for lesson in lessons:
            self.memories[players].add(lesson)
        memories = list(self.memories.values())
        for step in range(round(self.uses * len(lessons) * GAMES_AT_ONCE / BATCH)):
            batch = memories[step % len(memories)].drawn(rng)
            slopes, error = self.gradient(
                self.learner.weights, self.shown(*batch[:shown]), self.wanted(*batch[shown:])
            )
            self.learner.learn(slopes, self.rate * pace)
            self.errors.append(error)


def train(sizes: tuple[int, ...], games: int, start: Brain | None, file: Path, seed: int = 0) -> None:
    deals, rng = Random(seed), np.random.default_rng(seed)
    built_in = pieces_of(built_in_edition())
    sample = dealt(built_in, sizes[-1], deals).part(slice(16))
    scales = scales_in(lessons_from(sample, start or untrained(sample, {}, rng), TRACE, DARING, rng))
    brain = start or untrained(sample, scales, rng)
    courses = (
        Course(Learner(brain.weights, scales["weights"]), of_evaluation, Features, Outcome, USES, RATE),
        Course(
            Learner(brain.instinct, scales["instinct"]),
            of_instinct,
            Glance,
            Favourites,
            INSTINCT_USES,
            INSTINCT_RATE,
        ),
    )
    brain = Brain(*[course.learner.average for course in courses])
    rounds = max(1, games // GAMES_AT_ONCE)
    for number in range(rounds):
        players = sizes[number % len(sizes)]
        edition = varied_edition(built_in, deals) if deals.random() < VARIED_SHARE else built_in
        lessons = lessons_from(dealt(edition, players, deals), brain, TRACE, DARING, rng)
        for course, its_lessons in zip(courses, lessons, strict=True):
            course.study(players, its_lessons, 1 - 0.97 * number / rounds, rng)
        if (number + 1) % 25 == 0 or number + 1 == rounds:
            errors = " and ".join(f"{np.mean(course.errors[-100:]):.3f}" for course in courses)
            print(
                f"{(number + 1) / rounds:.0%} in {time.process_time() / 60:.1f} minutes, errors {errors}",
                flush=True,
            )
            write_brain(brain, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=(2, 3, 4))
    parser.add_argument("games", type=int)
    parser.add_argument(
        "--afresh", action="store_true", help="start from nothing, as new features or sizes require"
    )
    parser.add_argument("--file", type=Path, help="read and write this file, and not the package's")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    shipped = resource_path(brain_file(asked.players))
    file = asked.file or shipped
    start = None if asked.afresh else read_brain(file if file.exists() else shipped)
    with threadpool_limits(1):
        train((2,) if asked.players == 2 else (3, 4), asked.games, start, file, asked.seed)


if __name__ == "__main__":
    main()
