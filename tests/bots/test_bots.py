from collections import Counter
from random import Random

import pytest

import orbis_cli
from orbis_cli.analysis.tally import wilson_interval
from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.simple import greedy_bot
from orbis_cli.record.digest import digest
from tests.support.games import played
from tests.support.positions import table, tile


def test_a_bot_sees_only_the_table():
    """Its stacks are not in the order of drawing, and its chance comes from the market, not the seed."""
    seen = []

    def watched(position, rng):
        seen.append((position, rng.getstate()))
        return orbis_cli.legal_choices(position)[0]

    orbis_cli.register_bot("watched", watched)
    orbis_cli.play(orbis_cli.start("Ann,bot:watched", seed=1), "take 1,1")
    [(position, chance)] = seen
    market = [piece.id for piece in position.market]
    assert chance == Random(digest("bot", position.turn, market, position.cubes)).getstate()
    assert all(list(stack) == sorted(stack) for stack in position.stacks)


@pytest.mark.parametrize("level", ["random", "greedy", "strong-60"])
def test_the_same_position_and_chance_give_the_same_move(level):
    bot = bot_named(level)
    assert bot(played(9).position, Random(5)) == bot(played(9).position, Random(5))


def test_greedy_takes_points_and_counts_cubes():
    assert greedy_bot(table(tile("G", points=3), gods=()), Random(0)).cell == 4
    assert greedy_bot(table(tile("G", points=1), lying={"3,3": "RRRR"}, gods=()), Random(0)).cell == 8


def test_the_levels_rank_as_their_names_say():
    assert orbis_cli.simulate(["greedy", "random"], 20, jobs=1)["wins"]["bot"]["greedy"]["rate"] >= 0.9
    assert orbis_cli.simulate(["strong-0", "greedy"], 40, jobs=1)["wins"]["bot"]["strong-0"]["rate"] > 0.55


def test_simulate_gives_the_same_report_on_any_number_of_cores(ann):
    one, three = (
        ann.json("simulate --bots greedy,random,random --games 14 --seed 4 --jobs", jobs) for jobs in (1, 3)
    )
    assert one == three != ann.json("simulate --bots greedy,random,random --games 14 --seed 5")
    for group in one["wins"].values():
        assert sum(row["won"] for row in group.values()) == pytest.approx(14, abs=0.05)
    totals = sum(
        (Counter({k: row[k] for k in ("built", "flipped", "left")}) for row in one["tiles"].values()),
        Counter(),
    )
    assert (totals["built"] + totals["flipped"], totals["left"]) == (14 * 42, 14 * 9)
    assert one["wasteland_per_player"] == round(totals["flipped"] / 42, 3)
    assert "Wins by god" in ann.ok("simulate --bots random,random --games 2 --jobs 1")
    ann.refused(2, "usage", "simulate --bots greedy")


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == (0.2553, 0.3662)
