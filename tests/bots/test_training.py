"""The tools that train the master and measure it."""

import shutil
import subprocess
from random import Random

import numpy as np
import pytest

from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.master.arrays import softmax
from orbis_cli.bots.master.brain import read_brain, shipped_brain
from orbis_cli.bots.master.features import Features
from orbis_cli.bots.master.instinct import Glance
from orbis_cli.bots.master.network import Weights, layers_of
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from tools import past_master, train_master
from tools.training import self_play
from tools.training.editions import varied_edition
from tools.training.gradients import Favourites, Outcome, of_evaluation, of_instinct
from tools.training.learner import Learner
from tools.training.self_play import dealt, lessons_from


@pytest.fixture(scope="module")
def batches():
    """For each network, what it is shown and what it should give, in two whole games."""
    tables = dealt(varied_edition(pieces_of(built_in_edition()), Random(0)), 3, Random(0))
    lessons = lessons_from(tables.part(slice(2)), shipped_brain(3), 0.5, 0.2, np.random.default_rng(0))
    evaluation, instinct = [
        [np.concatenate(parts, axis=-1).astype(float) for parts in zip(*turns, strict=True)]
        for turns in lessons
    ]
    return {
        "weights": (of_evaluation, Features(*evaluation[:3]), Outcome(*evaluation[3:])),
        "instinct": (of_instinct, Glance(*instinct[:5]), Favourites(*instinct[5:])),
    }


@pytest.mark.parametrize("network", ["weights", "instinct"])
def test_the_gradient_is_the_slope_of_the_error(batches, network):
    gradient, shown, wanted = batches[network]
    shipped, rng = getattr(shipped_brain(3), network), np.random.default_rng(0)
    weights = type(shipped)(*[part.astype(float) for part in shipped])
    if network == "weights":
        # The chances' slope through the points is left out on purpose, so here they are made to have none.
        layers = layers_of(shown, weights)
        wanted = wanted._replace(chances=softmax((wanted.so_far + layers.still_to_win) * layers.sureness))
    slopes, error = gradient(weights, shown, wanted)
    for name, slope in slopes._asdict().items():
        step = 1e-8 * rng.standard_normal(slope.shape)
        _, moved_error = gradient(weights._replace(**{name: getattr(weights, name) + step}), shown, wanted)
        assert (moved_error - error) / (slope * step).sum() == pytest.approx(1, rel=0.02), name


def test_the_gradient_of_sureness_is_the_slope_of_the_error(batches):
    _, *batch = batches["weights"]
    weights = Weights(*[part.astype(float) for part in shipped_brain(3).weights])
    slopes, error = of_evaluation(weights, *batch)
    step = 1e-7 * np.random.default_rng(0).standard_normal(weights.outcome.shape) * [[0], [1]]
    _, moved_error = of_evaluation(weights._replace(outcome=weights.outcome + step), *batch)
    assert (moved_error - error) / (slopes.outcome * step).sum() == pytest.approx(1, rel=0.02)


@pytest.mark.parametrize("network", ["weights", "instinct"])
def test_the_features_are_whole_numbers_that_the_memory_can_hold(batches, network):
    assert all(np.array_equal(part, part.astype(np.int16)) for part in batches[network][1])


def test_learning_lowers_the_error(batches):
    gradient, *batch = batches["instinct"]
    learner = Learner(shipped_brain(3).instinct, {})
    for _ in range(4):
        learner.learn(gradient(learner.weights, *batch)[0], rate=0.02)
    assert gradient(learner.average, *batch)[1] < gradient(shipped_brain(3).instinct, *batch)[1]


def test_it_writes_weights_of_the_shapes_that_ship(tmp_path, monkeypatch):
    monkeypatch.setattr(train_master, "REMEMBERED", 2000)
    monkeypatch.setattr(train_master, "USES", 0.2)
    monkeypatch.setattr(self_play, "GAMES_AT_ONCE", 4)
    train_master.train((2,), 1, None, tmp_path / "brain.npz")
    for written, shipped in zip(read_brain(tmp_path / "brain.npz"), shipped_brain(2), strict=True):
        assert [part.shape for part in written] == [part.shape for part in shipped]
        assert all(np.isfinite(part).all() for part in written)


def test_a_past_bot_plays_by_the_code_of_its_commit(tmp_path, monkeypatch):
    """In this history the level `greedy` picks at random, so today's beats it from both seats."""
    package = tmp_path / "orbis_cli"
    shutil.copytree(
        past_master.REPOSITORY / "orbis_cli", package, ignore=shutil.ignore_patterns("__pycache__")
    )
    with (package / "bots/levels.py").open("a") as levels:
        levels.write('_BOTS["greedy"] = random_bot\n')
    for words in ("init -q", "add .", "-c user.name=Ann -c user.email=ann@example.org commit -qm Start"):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True)
    monkeypatch.setattr(past_master, "REPOSITORY", tmp_path)
    seconds = []
    with past_master.past_bot("HEAD", "greedy", seconds) as rival:
        results = list(past_master.results(bot_named("greedy"), rival, 2, "deal"))
    assert all(won == 1 and lead > 10 for won, lead in results)
    assert len(seconds) == 30
