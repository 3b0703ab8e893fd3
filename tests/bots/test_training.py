"""The tool that trains the master."""

from random import Random

import numpy as np
import pytest

from orbis_cli.bots.master.features import Features
from orbis_cli.bots.master.network import Weights, shipped_weights
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from tools import train_master
from tools.training.editions import varied_edition
from tools.training.learner import gradient
from tools.training.self_play import dealt, lessons_from


def test_the_gradient_is_the_slope_of_the_error():
    rng = np.random.default_rng(0)
    tables = dealt(varied_edition(pieces_of(built_in_edition()), Random(0)), 3, Random(0))
    lessons = lessons_from(tables.part(slice(2)), shipped_weights(3), trace=0.5, daring=0.2, rng=rng)
    *features, target = [np.moveaxis(part, 0, -1).astype(float) for part in lessons]
    weights = Weights(*[part.astype(float) for part in shipped_weights(3)])
    slopes, error = gradient(weights, Features(*features), target)
    for name, slope in slopes._asdict().items():
        step = 1e-8 * rng.standard_normal(slope.shape)
        moved = weights._replace(**{name: getattr(weights, name) + step})
        _, moved_error = gradient(moved, Features(*features), target)
        assert (moved_error - error) / 2 == pytest.approx((slope * step).sum(), rel=0.02), name


def test_it_writes_weights_of_the_shapes_that_ship(tmp_path, monkeypatch):
    monkeypatch.setattr(train_master, "REMEMBERED", 2000)
    train_master.train((2,), 1, tmp_path / "weights.npz")
    with np.load(tmp_path / "weights.npz", allow_pickle=False) as written:
        for name, shipped in shipped_weights(2)._asdict().items():
            assert written[name].shape == shipped.shape
            assert np.isfinite(written[name]).all()
