"""How much a review charges for a move that a deeper search finds best: the noise of its verdicts.

python -m tools.search_noise POSITIONS SEED
"""

import sys
from random import Random

import numpy as np

from orbis_cli.analysis.judging import budget, judge, loss_of
from orbis_cli.bots.master.judge import judged_moves
from tools.planted_mistakes import sound_game

DEEPER = 4


def main(positions: str, seed: str) -> None:
    rng, default = Random(seed), budget(None)
    charged: dict[int, list[tuple[float, float]]] = {default: [], 0: []}
    for number in range(int(positions)):
        position, _ = rng.choice(sound_game(f"{seed}-{number}", 2 + number % 3))
        move, seat = judged_moves(position, rng, DEEPER * default)[0].move, position.seat
        for steps, found in charged.items():
            best, *_ = ranked = judge(position, steps, move)
            played = next(each for each in ranked if each.move == move)
            found.append((loss_of(played, best, seat), best.chances[seat] - played.chances[seat]))
    for steps, found in charged.items():
        for share in (0.9, 0.95, 0.99):
            points, chances = np.quantile(found, share, axis=0)
            print(
                f"{steps} steps: {share:.0%} are within {points:.2f} points and {chances:.1%} of the chance"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
