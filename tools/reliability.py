"""How often the master's chances to win come true, in fresh games between bots, for docs/figures.md.

python -m tools.reliability PLAYERS GAMES [--searched] [--bot LEVEL] [--seed TEXT]

It asks `win_chances` before one turn of each round, and counts every seat. Training deals from other seeds.
With --searched it asks the search, as a review does, which is slower, and so only in every fifth round.
"""

import argparse
from random import Random
from typing import NamedTuple

import numpy as np

from orbis_cli.analysis.judging import budget, judge
from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.master.prospects import win_chances
from orbis_cli.bots.match import play_match
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import leaders

BANDS = 10


class Forecasts(NamedTuple):
    """Each is by game, round and seat."""

    said: np.ndarray
    won: np.ndarray


def forecasts_in(players: int, games: int, level: str, seed: str, searched: bool = False) -> Forecasts:
    edition, bot = pieces_of(built_in_edition()), bot_named(level)
    said, won = [], []

    def asking(position: Position, rng: Random) -> Move:
        if position.seat == (len(won) + position.turn // players) % players:
            if not searched:
                said.append(win_chances(position))
            elif (position.round + len(won)) % 5 == 0:
                said.append(judge(position, budget(None))[0].chances)
        return bot(position, rng)

    for game in range(games):
        name = f"reliability {seed} {game}"
        seats = leaders(play_match(edition, [asking] * players, name, name).final)
        won.append([(seat in seats) / len(seats) for seat in range(players)])
    by_game = np.reshape(said, (games, -1, players))
    return Forecasts(by_game, np.broadcast_to(np.array(won)[:, None], by_game.shape))


def table(forecasts: Forecasts) -> list[str]:
    """A game's forecasts share one result, so the margin of 95% treats each game as one sample."""
    said, won = forecasts
    bands = np.minimum(said * BANDS, BANDS - 1).astype(int)
    lines, gap = ["| Chance | Forecasts | Said | Won |", "|---|---|---|---|"], 0.0
    for band in np.unique(bands):
        inside = bands == band
        count, mean_said, mean_won = inside.sum(), said[inside].mean(), won[inside].mean()
        margin = 1.96 * np.linalg.norm(((won - mean_won) * inside).sum(axis=(1, 2))) / count
        gap += abs(mean_said - mean_won) * count / said.size
        span = f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}"
        lines.append(f"| {span} | {count:,} | {mean_said:.1%} | {mean_won:.1%} ± {100 * margin:.1f} |")
    brier, blind = [((guess - won) ** 2).mean() for guess in (said, 1 / said.shape[-1])]
    return [
        *lines,
        "",
        f"Mean gap {100 * gap:.1f} points. Brier score {brier:.3f}, and {blind:.3f} for equal chances.",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=(2, 3, 4))
    parser.add_argument("games", type=int)
    parser.add_argument("--bot", default="master-0")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--searched", action="store_true")
    asked = parser.parse_args()
    print("\n".join(table(forecasts_in(asked.players, asked.games, asked.bot, asked.seed, asked.searched))))


if __name__ == "__main__":
    main()
