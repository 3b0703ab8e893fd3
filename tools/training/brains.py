"""Networks that know nothing yet, and writing those that do."""

from pathlib import Path

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.box import EMPTY
from orbis_cli.bots.master.brain import Brain
from orbis_cli.bots.master.features import features_of
from orbis_cli.bots.master.instinct import Instinct, glance_at
from orbis_cli.bots.master.network import Weights
from orbis_cli.bots.master.tables import Tables, standing_of
from orbis_cli.bots.master.turns import PLACES
from tools.training.learner import input_scales
from tools.training.self_play import Lessons

CELL_UNITS, PLAYER_UNITS, DUEL_UNITS, VERDICT_UNITS = 32, 128, 64, 32
TABLE_UNITS = 96

Scales = dict[str, dict[str, Array]]  # by network and matrix


def scales_in(lessons: Lessons) -> Scales:
    def of(turns: list[tuple[Array, ...]], part: int) -> Array:
        return input_scales(np.concatenate([turn[part] for turn in turns], axis=-1))

    cells, players, shared = [of(lessons.evaluation, part) for part in range(3)]
    pooled = np.repeat(np.float32([0.25, 1]), CELL_UNITS)
    return {
        "weights": {"cell": cells, "player": players, "shared": shared / 2, "pooled": pooled},
        "instinct": {"table": of(lessons.instinct, 0), "cell": of(lessons.instinct, 1)},
    }


def untrained(sample: Tables, scales: Scales, rng: np.random.Generator) -> Brain:
    features, glance = features_of(sample, standing_of(sample)), glance_at(sample)
    weights = Weights(
        cell=(CELL_UNITS, len(features.cells)),
        player=(CELL_UNITS + PLAYER_UNITS, len(features.players)),
        shared=(CELL_UNITS + PLAYER_UNITS, len(features.shared)),
        pooled=(PLAYER_UNITS, 2 * CELL_UNITS),
        own=(DUEL_UNITS, PLAYER_UNITS),
        rivals=(DUEL_UNITS, PLAYER_UNITS),
        duel_bias=(DUEL_UNITS, 1),
        verdict=(VERDICT_UNITS, DUEL_UNITS),
        verdict_bias=(VERDICT_UNITS, 1),
        outcome=(2, DUEL_UNITS + VERDICT_UNITS),
    )
    instinct = Instinct(
        table=(TABLE_UNITS, len(glance.table)),
        cell=(CELL_UNITS, len(glance.cells)),
        cell_context=(CELL_UNITS, TABLE_UNITS),
        way=(3, CELL_UNITS),
        place=(EMPTY * len(PLACES), TABLE_UNITS),
        condition=(len(glance.conditions), TABLE_UNITS),
        god=(2 * len(glance.gods), TABLE_UNITS),
    )

    def drawn(shapes, network: str):
        return type(shapes)(
            *[
                np.float32(0.6 * rng.standard_normal(shape) / max(shape) ** 0.5)
                * scales.get(network, {}).get(name, 1)
                for name, shape in shapes._asdict().items()
            ]
        )

    return Brain(drawn(weights, "weights"), drawn(instinct, "instinct"))


def write_brain(brain: Brain, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    parts = {
        f"{network}.{name}": part.astype(np.float16)
        for network, matrices in brain._asdict().items()
        for name, part in matrices._asdict().items()
    }
    np.savez_compressed(file, **parts)
