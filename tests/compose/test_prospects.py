from random import Random

import pytest

from orbis_cli.compose.complete import full_moves
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.compose.prospects import Gain, prospects
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.position import deal, refill, set_up
from orbis_cli.rules.turn import play
from tests.support.games import random_edition


@pytest.mark.parametrize("seed", range(6))
def test_a_prospect_is_the_best_of_the_legal_moves(seed):
    rng = Random(seed)
    edition = pieces_of(random_edition(rng))
    position = deal(set_up(edition, 2 + seed % 3), edition, rng.randrange)
    while not position.over:
        moves = full_moves(position)
        for cell, prospect in prospects(position).items():
            builds = [move for move in moves if move.cell == cell and not move.waste]
            points = {move.slot: outcome_of(position, move).points for move in builds}
            assert isinstance(prospect, Gain) == bool(builds)
            if builds:
                named = [points[prospect.slot]] if prospect.slot else points.values()
                assert set(named) == {prospect.points} == {max(points.values())}
            else:
                assert prospect.lacking or not prospect.has_slot
        move = rng.choice([move for move in moves if not move.waste] or moves)
        position = refill(play(position, move), rng.randrange)
