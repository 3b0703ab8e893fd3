"""The master: its strength, its endgames, and what it may see."""

import subprocess
import sys
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from orbis_cli.bots.levels import bot_named
from orbis_cli.bots.master import judge, tree
from orbis_cli.bots.master.brain import brain_file, shipped_brain
from orbis_cli.bots.master.instinct import logits_of
from orbis_cli.bots.master.judge import judged_moves
from orbis_cli.bots.master.network import Weights
from orbis_cli.bots.master.prospects import luck_of_draw, tables_for
from orbis_cli.bots.master.search import POINT, looked_ahead, merits_of
from orbis_cli.bots.master.tables import TIE_BREAK
from orbis_cli.bots.master.turns import choices_of, legal_in, played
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
from orbis_cli.rules.scoring import leaders, scores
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
    brain = shipped_brain(2)
    shuffled = brain._replace(weights=Weights(*[rng.permuted(part) for part in brain.weights]))
    monkeypatch.setattr(judge, "shipped_brain", lambda players: shuffled)
    assert not beats_the_strong_bots_evaluation("master-0", 16)


def after_each_choice(position):
    tables = tables_for([position])
    return played(tables, choices_of(legal_in(tables)))


def evenly_searched(tables, steps):
    shares = np.full(tables.size, 1 / tables.size)
    return tree.searched(tables, np.arange(tables.size), steps, 0.5, lambda _: shares)


@cache
def solved_endings():
    endings = [after_each_choice(position_after(26, seed)).part(slice(2)) for seed in range(3)]
    return [(tables, looked_ahead(tables, shipped_brain(2).weights, 3)) for tables in endings]


def finds_what_the_evaluation_misses():
    """With three turns left the truth is known, and the tree should come much nearer to it than a glance."""
    misses = []
    for tables, true in solved_endings():
        top = evenly_searched(tables, 1000)[0]
        misses.append([abs(guess - true)[0].mean() for guess in (top.outlook, top.glance)])
    searched, at_a_glance = np.mean(misses, axis=0)
    return searched < at_a_glance / 3


def test_the_search_finds_what_the_evaluation_misses():
    assert finds_what_the_evaluation_misses()


def test_an_inverted_search_fails_that_test(monkeypatch):
    monkeypatch.setattr(tree, "merits_of", lambda *arguments: -merits_of(*arguments))
    assert not finds_what_the_evaluation_misses()


@pytest.mark.parametrize("players", [2, 4])
def test_the_instincts_first_five_nearly_always_hold_a_move_as_good_as_the_best(players):
    brain, losses = shipped_brain(players), []
    for turns in range(2, 13 * players, players + 1):
        tables = tables_for([position_after(turns, turns, players)])
        choices = choices_of(legal_in(tables))
        scores = looked_ahead(played(tables, choices), brain.weights, 0)[0, tables.seat]
        favourites = np.argsort(-logits_of(tables, brain.instinct)[choices.number, 0])[:5]
        losses.append(scores.max() - scores[favourites].max())
    assert np.mean(losses) < 0.05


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
    """Each seat's chance to win and its lead over its best rival, by the real rules alone."""
    if position.over:
        sheet = zip(scores(position), position.players, strict=True)
        totals = [score.total + TIE_BREAK * len(player.cubes) for score, player in sheet]
        leads = [own - max(totals[:seat] + totals[seat + 1 :]) for seat, own in enumerate(totals)]
        winners = leaders(position)
        return np.array([[(seat in winners) / len(winners) for seat in range(len(totals))], leads])
    if None in position.market:
        draws = range(len(next(filter(None, position.stacks))))
        return np.mean([brute_force(refill(position, lambda _, at=draw: at)) for draw in draws], axis=0)
    return max(map(brute_force, every_move(position)), key=lambda found: found[:, position.seat] @ (1, POINT))


@pytest.mark.parametrize(
    ("players", "left", "seed"),
    [*product([2], [1, 2], range(6)), (3, 2, 1), (3, 1, 0), (4, 1, 0)],
)
def test_small_endgames_agree_with_brute_force(players, left, seed):
    edition = pieces_of(random_edition(Random(seed)))  # its volcanoes are small enough to try every burn
    position = position_after(15 * players - left, seed, players, edition)
    best = judged_moves(position, Random(0))[0]
    found = best.chances[position.seat], best.leads[position.seat]
    assert found == pytest.approx(brute_force(position)[:, position.seat], abs=0.002)
    assert found == pytest.approx(brute_force(best.after)[:, position.seat], abs=0.002)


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
    merits = [each.chances[position.seat] + POINT * each.leads[position.seat] for each in judged]
    assert merits == sorted(merits, reverse=True)
    assert all(sum(each.chances) == pytest.approx(1) and min(each.chances) >= 0 for each in judged)


@pytest.mark.parametrize(("turns", "steps"), [*product([0, 8, 20], [3, 50, 700])])
def test_a_search_keeps_to_its_budget(turns, steps):
    layers = evenly_searched(after_each_choice(position_after(turns, seed=0)), steps)
    assert steps / 2 <= sum(len(layer.parents) for layer in layers) <= steps


def test_the_luck_of_all_possible_draws_adds_up_to_nothing():
    position = position_after(16, seed=1)
    _, before = fill_and_play(position, legal_choices(position)[0])
    draws = range(len(next(filter(None, before.stacks))))
    luck = [luck_of_draw(before, refill(before, lambda _, at=draw: at))[0] for draw in draws]
    assert sum(luck) == pytest.approx(0, abs=0.01)
    assert max(luck) > 0.05


def test_the_weights_are_small():
    assert sum(resource_path(brain_file(players)).stat().st_size for players in (2, 3)) < 2_000_000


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
