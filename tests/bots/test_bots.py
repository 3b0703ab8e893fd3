from collections import Counter
from random import Random

import pytest

import orbis_cli
from orbis_cli.app.turns import bots_move, with_bot_turns
from orbis_cli.bots import levels
from orbis_cli.bots.simple import greedy_bot
from orbis_cli.bots.tally import wilson_interval
from orbis_cli.record.replay import prefix
from tests.support.games import played
from tests.support.positions import table, tile


@pytest.mark.parametrize("level", ["random", "greedy", "strong-60"])
def test_a_bot_sees_only_the_table(level, monkeypatch):
    """Two games that look alike at the table, but whose seeds differ, get the same move."""
    game = played(6)
    other = game._replace(setup=game.setup.model_copy(update={"seed": "999"}))
    assert (
        orbis_cli.play(game, "take 1,1").position.market != orbis_cli.play(other, "take 1,1").position.market
    )
    seen, bot = [], levels.bot_named(level)

    def watched(position, rng):
        seen.append((position, rng.getstate()))
        return bot(position, rng)

    monkeypatch.setitem(levels._BOTS, "watched", watched)
    answers = [
        with_bot_turns(g.with_seat(0, g.seats[0]._replace(bot="watched"))).turns[-1].move
        for g in (game, other)
    ]
    assert seen[0] == seen[1] and answers[0] == answers[1]
    assert all(list(stack) == sorted(stack) for stack in seen[0][0].stacks)


def test_the_same_position_and_budget_give_the_same_move():
    game = played(12)
    assert bots_move(prefix(game, 9).position, "strong-60") == bots_move(played(9).position, "strong-60")


def test_greedy_takes_points_and_counts_cubes():
    assert greedy_bot(table(tile("G", points=3), gods=()), Random(0)).cell == 4
    assert greedy_bot(table(tile("G", points=1), lying={"3,3": "RRRR"}, gods=()), Random(0)).cell == 8


def test_the_levels_rank_as_their_names_say():
    assert orbis_cli.simulate(["greedy", "random"], 20, jobs=1)["wins"]["bot"]["greedy"]["rate"] >= 0.9
    assert orbis_cli.simulate(["strong-0", "greedy"], 40, jobs=1)["wins"]["bot"]["strong-0"]["rate"] > 0.55


def test_a_bot_is_one_function(monkeypatch):
    monkeypatch.setattr(levels, "_BOTS", {})
    orbis_cli.register_bot("first", lambda position, rng: orbis_cli.legal_choices(position)[0])
    game = orbis_cli.play(orbis_cli.start("Ann,bot:first"), "take 2,2")
    assert orbis_cli.view(game)["last_move"].startswith("take 1,1")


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
    assert wilson_interval(81, 263) == [0.2553, 0.3662]


def test_hint_gives_a_move_two_others_and_reasons(game):
    game.play(turns=8)
    before, hint = game.save.read_bytes(), game.json("hint")
    options = [hint, *hint["alternatives"]]
    assert len({option["move"] for option in options}) == 3 and game.save.read_bytes() == before
    assert all("point" in option["reasons"][0] and "leaves Bo" in option["reasons"][-1] for option in options)
    assert game.json("auto")["last_move"] == hint["move"]
