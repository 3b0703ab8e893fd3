"""The balance table of docs/developers/figures.md, from `simulate` at each player count.

python tools/balance.py [BOT] [GAMES] [SEED] [EDITION]

Exits with 1, and says why, if the edition misses one of the aims.
"""

import sys
from collections.abc import Iterator
from typing import Any

import orbis_cli
from orbis_cli.rules.pieces import PLAYER_COUNTS

Report = dict[str, Any]
USUAL_WIN = range(15, 36)


def extremes(values: dict[str, float], form: str) -> str:
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    return f"{values[low]:{form}} ({low}) to {values[high]:{form}} ({high})"


def from_fair(report: Report, group: str) -> dict[str, float]:
    return {key: 100 * (row["rate"] - 1 / report["players"]) for key, row in report["wins"][group].items()}


def rows(report: Report) -> Iterator[tuple[str, str, bool]]:
    """Each measure with its aim, its figure, and whether the aim is met."""
    wins = report["winning_scores"]
    usual = sum(count for score, count in wins["counts"].items() if int(score) in USUAL_WIN) / report["games"]
    yield "Winning scores from 15 to 35 | most", f"{usual:.1%}, median {wins['median']}", usual > 0.8
    wasteland = report["wasteland_per_player"]
    yield "Wasteland a player | under 3", f"{wasteland:.2f}", wasteland < 3
    for group, label in (("god", "Gods' takers"), ("colour", "Main colours")):
        gaps = from_fair(report, group)
        fair = all(abs(gap) <= 8 for gap in gaps.values())
        yield f"{label}: wins, in points from a fair share | within 8", extremes(gaps, "+.1f"), fair
    taken = {tile: row["take_rate"] for tile, row in report["tiles"].items()}
    lively = all(0.03 <= rate <= 0.6 for rate in taken.values())
    yield "Tiles: taken, of turns on offer | 3% to 60%", extremes(taken, ".1%"), lively
    met = report["conditions_met"]
    yield "Conditions met, of tiles built | 40% or more", extremes(met, ".0%"), min(met.values()) >= 0.4
    yield "Wins by seat | ", ", ".join(f"{row['rate']:.1%}" for row in report["wins"]["seat"].values()), True


def main(bot: str = "master-0", games: str = "2000", seed: str = "0", edition: str | None = None) -> None:
    reports = [
        orbis_cli.simulate([bot] * players, int(games), seed=int(seed), edition=edition)
        for players in PLAYER_COUNTS
    ]
    print("| Measure | Aim | 2 players | 3 players | 4 players |\n|---|---|---|---|---|")
    missed = []
    for row in zip(*map(rows, reports), strict=True):
        print(f"| {row[0][0]} | {' | '.join(figure for _, figure, _ in row)} |")
        missed += [f"Missed: {label}: {figure}" for label, figure, met in row if not met]
    sys.exit("\n".join(missed) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
