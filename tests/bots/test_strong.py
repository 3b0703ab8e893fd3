from random import Random

import pytest

from orbis_cli.bots.strong import ranked_options
from orbis_cli.rules.position import Player
from tests.support.positions import SKY, pyramid, table, tile

PRIZE = 0


def last_round():
    """The richest tile, at 1,2, spreads the very cube with which the last player can pay for the prize."""
    player = Player(pyramid=pyramid("*" * 13), god=SKY)
    market = [tile("R")] * 9
    market[PRIZE] = tile("Y", "B", points=20)
    market[1] = tile("B", points=4)
    market[8] = tile("G", points=2)
    position = table(players=[player, player], gods=(), turn=28)
    return position._replace(market=tuple(market), stacks=((), (), (tile("R"),) * 2))


def test_a_glance_takes_the_bait():
    assert ranked_options(last_round(), Random(0), steps=0)[0].move.cell == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_search_sees_the_reply_and_takes_the_best_safe_tile(seed):
    best, *others = ranked_options(last_round(), Random(seed), steps=100)
    assert (best.move.cell, best.move.waste) == (8, False)
    assert others[0].move.cell != 1
