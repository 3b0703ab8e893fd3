"""The master: its strength, its endgames, and what it may see."""

import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest

from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.master import judge, search
from orbis_cli.bots.master.judge import judged_moves, luck_of_draw
from orbis_cli.bots.master.network import Weights, shipped_weights, weights_file
from orbis_cli.bots.master.search import stages_for, steps_of
from orbis_cli.bots.master.tables import TIE_BREAK
from orbis_cli.bots.match import play_match
from orbis_cli.bots.simple import chance_of, greedy_bot, pick
from orbis_cli.compose.fill import fill, fill_and_play
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.resources import resource_path
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.move import in_order
from orbis_cli.rules.position import deal, refill, set_up
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.terms import terms_of
from orbis_cli.rules.turn import play
from tests.support.games import random_edition

BUILT_IN = pieces_of(built_in_edition())


def mean_lead(level, rival, games, players=2, edition=BUILT_IN):
    leads = []
    for game in range(games):
        seat = game % players
        bots = [bot_named(level if other == seat else rival) for other in range(players)]
        totals = [score.total for score in scores(play_match(edition, bots, f"{game // players}", "").final)]
        leads.append(totals.pop(seat) - sum(totals) / len(totals))
    return sum(leads) / games


def position_after(turns, seed, players=2, edition=BUILT_IN):
    rng = Random(seed)
    position = deal(set_up(edition, players), edition, chance_of(rng))
    for _ in range(turns):
        position = refill(fill_and_play(position, greedy_bot(position, rng))[1], chance_of(rng))
    return position


def beats_the_strong_bots_evaluation(level, games):
    return mean_lead(level, "strong-0", games) > 2


@pytest.mark.parametrize(("level", "games"), [("master-0", 16), ("master-100", 4)])
def test_it_beats_the_strong_bots_evaluation(level, games):
    assert beats_the_strong_bots_evaluation(level, games)


def test_shuffled_weights_fail_that_test(monkeypatch):
    rng = np.random.default_rng(0)
    shuffled = Weights(*[rng.permuted(part) for part in shipped_weights(2)])
    monkeypatch.setattr(judge, "shipped_weights", lambda players: shuffled)
    assert not beats_the_strong_bots_evaluation("master-0", 16)


def expects_the_rivals_best_reply():
    """With 60 steps the search looks one turn on. So does this, by the real rules and at every draw."""
    position = position_after(26, seed=2)
    best = judged_moves(position, Random(0), 60)[0]
    draws = range(len(next(filter(None, best.after.stacks))))
    replies = [judged_moves(refill(best.after, lambda _, at=draw: at), Random(0), 0)[0] for draw in draws]
    return best.leads[0] == pytest.approx(np.mean([reply.leads[0] for reply in replies]), abs=0.2)


def test_the_search_expects_the_rivals_best_reply():
    assert expects_the_rivals_best_reply()


def test_an_inverted_search_fails_that_test(monkeypatch):
    leads_of = search.leads_of
    monkeypatch.setattr(search, "leads_of", lambda *arguments: -leads_of(*arguments))
    assert not expects_the_rivals_best_reply()


@pytest.mark.parametrize("players", [3, 4])
def test_it_leads_a_larger_table(players):
    assert mean_lead("master-0", "strong-0", 2 * players, players) > 1


def test_it_leads_on_editions_that_it_never_saw():
    editions = [pieces_of(random_edition(Random(seed))) for seed in range(6)]
    assert sum(mean_lead("master-0", "strong-0", 2, edition=edition) for edition in editions) > 6


def test_it_plays_an_edition_of_extreme_numbers():
    def extreme(tile):
        return tile._replace(
            points=tile.points * 240,
            cubes=tile.cubes * (15 if tile.kind == "farm" else 1),
            symbols=tile.symbols * 15,
            number=tile.number * 120,
        )

    gods = tuple(god._replace(points=900, gift=6 * god.gift) for god in BUILT_IN.gods[:5])
    edition = BUILT_IN._replace(tiles=tuple(map(extreme, BUILT_IN.tiles)), gods=gods)
    assert mean_lead("master-20", "random", 2, edition=edition) > 1000


def every_move(position):
    """All that can matter in a player's last turn: the choice, declining, and where a volcano burns."""
    for choice in legal_choices(position):
        wanted = terms_of(position, choice).burn
        cells = [range(9)] * len(wanted)
        burns = {in_order(list(zip(wanted, where, strict=True))) for where in product(*cells)}
        for move in {choice, choice._replace(skip=True), *[choice._replace(burn=burn) for burn in burns]}:
            try:
                yield fill_and_play(position, move)[1]
            except OrbisError:
                continue


def brute_force(position):
    """Each seat's lead over its best rival, by the real rules alone."""
    if position.over:
        sheet = zip(scores(position), position.players, strict=True)
        totals = [score.total + TIE_BREAK * len(player.cubes) for score, player in sheet]
        return np.array([own - max(totals[:seat] + totals[seat + 1 :]) for seat, own in enumerate(totals)])
    if None in position.market:
        draws = range(len(next(filter(None, position.stacks))))
        return np.mean([brute_force(refill(position, lambda _, at=draw: at)) for draw in draws], axis=0)
    return max(map(brute_force, every_move(position)), key=lambda leads: leads[position.seat])


@pytest.mark.parametrize(
    ("players", "left", "seed"),
    [*product([2], [1, 2], range(6)), (3, 2, 1), (3, 1, 0), (4, 1, 0)],
)
def test_small_endgames_agree_with_brute_force(players, left, seed):
    edition = pieces_of(random_edition(Random(seed)))  # its volcanoes are small enough to try every burn
    position = position_after(15 * players - left, seed, players, edition)
    best = judged_moves(position, Random(0))[0]
    assert best.leads[position.seat] == pytest.approx(brute_force(position)[position.seat], abs=0.002)
    assert best.leads[position.seat] == pytest.approx(brute_force(best.after)[position.seat], abs=0.002)


def test_a_seed_and_a_budget_repeat_and_ids_do_not_matter():
    position = position_after(11, seed=3)
    first = judged_moves(position, Random(1), 300)
    assert first == judged_moves(position, Random(1), 300)

    market = tuple(tile._replace(id=f"z{9 - cell}") for cell, tile in enumerate(position.market))
    renamed = judged_moves(position._replace(market=market), Random(1), 300)
    assert [(each.move, each.leads) for each in renamed] == [(each.move, each.leads) for each in first]


def test_it_judges_every_choice_and_any_move_that_is_asked_about():
    position = position_after(14, seed=5)
    asked = fill(position, pick(legal_choices(position), Random(2)))
    judged = judged_moves(position, Random(0), 300, also=[asked])
    assert {fill(position, choice) for choice in legal_choices(position)} <= {each.move for each in judged}
    assert all(play(position, each.move) == each.after for each in judged)
    leads = [each.leads[position.seat] for each in judged]
    assert leads == sorted(leads, reverse=True)


@pytest.mark.parametrize(("turns", "steps"), [*product([0, 8, 20], [1, 50, 700, 2400, 99_999])])
def test_a_search_keeps_to_its_budget(turns, steps):
    position = position_after(turns, seed=0)
    assert sum(steps_of(position, stage) for stage in stages_for(position, steps)) <= steps


def test_the_luck_of_all_possible_draws_adds_up_to_nothing():
    position = position_after(16, seed=1)
    _, before = fill_and_play(position, legal_choices(position)[0])
    draws = range(len(next(filter(None, before.stacks))))
    luck = [luck_of_draw(before, refill(before, lambda _, at=draw: at))[0] for draw in draws]
    assert sum(luck) == pytest.approx(0, abs=0.01)
    assert max(luck) > 0.05


def test_the_weights_are_small():
    assert sum(resource_path(weights_file(players)).stat().st_size for players in (2, 3)) < 2_000_000


def test_numpy_is_loaded_only_when_the_master_thinks():
    program = "import sys, orbis_cli as o; o.start('Ann,bot:master'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_declined_sacrifice_changes_the_outlook_by_the_gods_points_alone():
    position = position_after(4, seed=0)
    players = tuple(player._replace(god=None) for player in position.players)
    paid = players[1]._replace(god=next(god for god in BUILT_IN.gods if god.offering))
    leads = [
        judged_moves(position._replace(gods=BUILT_IN.gods[:2], players=(players[0], rival)), Random(0), 0)[
            0
        ].leads
        for rival in (paid, paid._replace(god_cancelled=True))
    ]
    assert leads[1][0] - leads[0][0] == pytest.approx(paid.god.points, abs=0.01)
