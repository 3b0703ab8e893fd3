"""The master's chances to win, its likely line, and that it plays for the win."""

from random import Random

import numpy as np
import pytest

from orbis_cli.bots.master.judge import judged_moves, master_bot
from orbis_cli.bots.master.prospects import win_chances
from orbis_cli.compose.fill import fill, fill_and_play
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import refill
from orbis_cli.rules.scoring import leaders
from tests.bots.test_master import position_after
from tools.reliability import Forecasts, forecasts_in, table


@pytest.mark.parametrize("players", [2, 3, 4])
def test_chances_add_up_to_one_and_are_exact_at_the_end(players):
    for turns in (0, 7 * players, 15 * players - 2):
        chances = win_chances(position_after(turns, 1, players))
        assert len(chances) == players and min(chances) >= 0 and sum(chances) == pytest.approx(1)
    final = position_after(15 * players, 1, players)
    [winner] = leaders(final)
    assert win_chances(final) == tuple(float(seat == winner) for seat in range(players))


def test_a_cube_breaks_a_tie_and_a_shared_win_is_split():
    final = position_after(30, seed=0)
    twin = final.players[0]._replace(cubes="R")
    regions = [region and region._replace(wasteland=True) for region in twin.pyramid.regions]
    twin = twin._replace(pyramid=twin.pyramid._replace(regions=tuple(regions)))
    assert win_chances(final._replace(players=(twin, twin))) == (0.5, 0.5)
    assert win_chances(final._replace(players=(twin, twin._replace(cubes="RR")))) == (0, 1)


def test_the_chances_before_a_draw_are_the_average_of_those_after_it():
    position = position_after(16, seed=1)
    _, before = fill_and_play(position, legal_choices(position)[0])
    draws = range(len(next(filter(None, before.stacks))))
    after = [win_chances(refill(before, lambda _, at=draw: at)) for draw in draws]
    assert win_chances(before) == pytest.approx(np.mean(after, axis=0), abs=0.001)


@pytest.mark.parametrize(("players", "games"), [(2, 16), (4, 6)])
def test_the_chances_of_the_last_rounds_tell_who_wins(players, games):
    said, won = forecasts_in(players, games, "master-0", "test")
    late = slice(10, None)
    assert ((said - won)[:, late] ** 2).mean() < 0.8 * ((1 / players - won) ** 2).mean()


def test_the_reliability_table_sets_what_was_said_against_what_came():
    said = np.array([[[0.75, 0.25]]] * 4)
    won = np.array([[[1, 0]], [[1, 0]], [[0, 1]], [[0, 1]]])
    lines = table(Forecasts(said, won))
    assert "| 70% to 80% | 4 | 75.0% | 50.0% ± 49.0 |" in lines
    assert lines[-1].startswith("Mean gap 25.0 points.")


def with_handicap(position, points):
    """Both players have a plain god, and the mover's is worth so many points more."""
    players = [
        player._replace(
            god=God(f"god{seat}", "", 20 + points * (seat == position.seat), "plain"), god_cancelled=False
        )
        for seat, player in enumerate(position.players)
    ]
    return position._replace(players=tuple(players))


@pytest.mark.parametrize(
    ("seed", "handicap", "behind"), [(2, -6, True), (25, 7, True), (14, -4, False), (26, 4, False)]
)
def test_it_gives_up_points_to_gamble_when_behind_and_to_be_safe_when_ahead(seed, handicap, behind):
    position = with_handicap(position_after(27, seed), handicap)
    best, *others = judged_moves(position, Random(0))
    richest = max(others, key=lambda each: each.leads[position.seat])
    assert (best.leads[position.seat] < 0) == behind
    assert best.leads[position.seat] < richest.leads[position.seat] - 0.1
    assert best.chances[position.seat] > richest.chances[position.seat] + 0.1
    assert fill(position, master_bot(position, Random(0))) == best.move
