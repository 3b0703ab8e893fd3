"""The two networks that play one size of game, and their file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.instinct import Instinct
from orbis_cli.bots.master.network import Weights
from orbis_cli.resources import resource_path


class Brain(NamedTuple):
    weights: Weights
    instinct: Instinct


def brain_file(players: int) -> str:
    return "data/master-two.npz" if players == 2 else "data/master-more.npz"


@cache
def shipped_brain(players: int) -> Brain:
    return read_brain(resource_path(brain_file(players)))


def read_brain(path: Path) -> Brain:
    with np.load(path, allow_pickle=False) as file:
        return Brain(
            Weights(*[file[f"weights.{name}"].astype(np.float32) for name in Weights._fields]),
            Instinct(*[file[f"instinct.{name}"].astype(np.float32) for name in Instinct._fields]),
        )
