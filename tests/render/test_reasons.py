from random import Random

import pytest
from hypothesis import given, settings

from orbis_cli.analysis.causes import compared, line_of
from orbis_cli.compose.complete import full_moves
from orbis_cli.messages.language import speaking
from orbis_cli.render.reasons import faults, merits, percent
from tests.support.games import random_games

NAMES = ["Ann", "Bo", "Cy", "Di"]


@settings(max_examples=3)
@given(random_games())
def test_any_two_moves_can_be_compared_in_either_language(game):
    rng = Random(0)
    for position, _, _ in game[::-6]:
        better, worse = (line_of(position, move, 0) for move in rng.choices(full_moves(position), k=2))
        comparison = compared(position, better, worse, 1.0)
        points = [cause.points for cause in comparison.causes[1:]]
        assert points == sorted(points)[::-1] and all(each > 0 for each in points)
        assert ("nothing short" in str(faults(comparison, NAMES)[0])) == (not comparison.causes)
        with speaking("ko"):
            assert not any(
                str(each).isascii() for each in faults(comparison, NAMES) + merits(comparison, NAMES)
            )


@pytest.mark.parametrize(
    ("chance", "told"), [(0, "0%"), (0.001, "1%"), (0.5, "50%"), (0.999, "99%"), (1, "100%")]
)
def test_only_what_is_sure_reads_as_sure(chance, told):
    assert percent(chance) == told
