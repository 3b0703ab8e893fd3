"""A bot's wins against another on editions that neither has seen, for docs/developers/figures.md.

python -m tools.other_editions [BOT] [RIVAL] [EDITIONS]

Each edition is drawn at random, as in the tests, and played twice, so that each bot has each seat.
"""

import sys
from random import Random

from orbis_cli.analysis.simulate import simulate
from orbis_cli.analysis.tally import wilson_interval
from orbis_cli.editions.model import pieces_of
from tests.support.games import random_edition


def main(bot: str = "master-0", rival: str = "strong", editions: str = "10") -> None:
    wins, games = 0.0, 2 * int(editions)
    for seed in range(int(editions)):
        report = simulate(pieces_of(random_edition(Random(seed))), [bot, rival], 2, seed)
        wins += report.wins["bot"][bot].won
    low, high = wilson_interval(wins, games)
    print(f"{bot} against {rival}: {wins / games:.1%} of {games} games ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
