"""Fit the strong bot's weights by self-play, and write them to orbis_cli/data/weights.json.

    python tools/tune_bot.py [GAMES] [ROUNDS]

In each round the bot plays itself without search and with some random moves. A ridge regression then
fits each seat's features to its lead at the end, smoothed along the game as in TD(lambda).
"""

import json
import sys
from pathlib import Path
from random import Random

import numpy as np

from orbis_cli.bots import evaluation
from orbis_cli.bots.evaluation import FEATURES, features
from orbis_cli.bots.simple import chance_of, pick
from orbis_cli.bots.strong import ranked_options
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.rules.position import Position, deal, refill, set_up

WEIGHTS = Path(__file__).parent.parent / "orbis_cli" / "data" / "weights.json"
NAMES = (*FEATURES, "base")
EXPLORATION, LAMBDA, RIDGE = 0.1, 0.7, 40.0


def self_play(players: int, rng: Random) -> list[Position]:
    edition, chance = pieces_of(built_in_edition()), chance_of(rng)
    position, line = deal(set_up(edition, players), edition, chance), []
    while not position.over:
        options = ranked_options(position, rng, steps=0)
        line.append((pick(options[:10], rng) if rng.random() < EXPLORATION else options[0]).after)
        position = refill(line[-1], chance)
    return line


def centred(values: list[float] | list[np.ndarray]) -> np.ndarray:
    return np.array(values) - np.mean(values, axis=0)


def row_of(position: Position, seat: int, seen: tuple[float, ...]) -> np.ndarray:
    return np.outer((*seen, 1), evaluation.phases(evaluation.turns_played(position, seat))).ravel()


def fit(players: int, games: int, rng: Random, old: dict[str, list[float]]) -> dict[str, list[float]]:
    prior = np.array([old[name] for name in NAMES]).ravel()
    gram, moment = RIDGE * np.eye(len(prior)), RIDGE * prior
    for _ in range(games):
        *line, final = self_play(players, rng)
        target = centred(evaluation.values(final))
        for position in reversed(line):
            rows = centred([row_of(position, seat, seen) for seat, seen in enumerate(features(position))])
            gram, moment = gram + rows.T @ rows, moment + rows.T @ target
            share = LAMBDA ** (1 / players)
            target = share * target + (1 - share) * (rows @ prior)
    weights = (np.linalg.solve(gram, moment) + prior) / 2
    return dict(zip(NAMES, weights.reshape(-1, 3).round(3).tolist(), strict=True))


def write(tables: dict[str, dict[str, list[float]]]) -> None:
    blocks = [
        f'  "{players}": {{\n' + ",\n".join(f'    "{name}": {row}' for name, row in table.items()) + "\n  }"
        for players, table in tables.items()
    ]
    WEIGHTS.write_text("{\n" + ",\n".join(blocks) + "\n}\n")
    evaluation.weights_for.cache_clear()


def main(games: int = 600, rounds: int = 4) -> None:
    rng = Random(0)
    for number in range(rounds):
        for players in PLAYER_COUNTS:
            tables = json.loads(WEIGHTS.read_text())
            write(tables | {str(players): fit(players, 2 * games // players, rng, tables[str(players)])})
        print(f"round {number + 1} of {rounds}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
