"""The master's quick copy of the rules, held to the real ones."""

from random import Random

import numpy as np
import pytest

from orbis_cli.bots.master.box import box_of
from orbis_cli.bots.master.tables import Tables, possible_draws, refill, standing_of, tables_of
from orbis_cli.bots.master.turns import choices_of, legal_in, played, short_move
from orbis_cli.bots.simple import chance_of, greedy_bot, pick
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules import position as real
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.scoring import scores
from tests.support.games import random_edition


def assert_same(quick, true):
    assert quick.turn == true.turn
    for name in Tables.__dataclass_fields__.keys() - {"box", "turn", "offered", "survey"}:
        assert np.array_equal(getattr(quick, name), getattr(true, name)), name
    assert np.array_equal(np.sort(quick.offered, axis=0), np.sort(true.offered, axis=0))
    assert all(map(np.array_equal, quick.survey, true.survey))


@pytest.mark.parametrize("seed", range(6))
def test_every_choice_leads_where_the_real_rules_lead(seed):
    rng = Random(seed)
    edition, chance = pieces_of(random_edition(rng)), chance_of(rng)
    position = real.deal(real.set_up(edition, 2 + seed % 3), edition, chance)
    box = box_of(position)
    while not position.over:
        tables = tables_of(box, [position])
        choices = choices_of(legal_in(tables))
        moves = [short_move(tables, 0, number) for number in choices.number]
        assert {move for move in moves if not move.skip} == set(legal_choices(position))

        quick, true = played(tables, choices), [fill_and_play(position, move)[1] for move in moves]
        assert_same(quick, tables_of(box, true))
        assert standing_of(quick).score.T.tolist() == [[s.total for s in scores(after)] for after in true]

        luck = rng.random()
        stack = next(filter(None, position.stacks), ())
        assert possible_draws(quick).tolist() == [len(stack) if None in each.market else 1 for each in true]
        refill(quick, np.full(quick.size, luck))
        assert_same(
            quick, tables_of(box, [real.refill(each, lambda n, at=luck: int(at * n)) for each in true])
        )

        move = greedy_bot(position, rng) if rng.random() < 0.7 else pick(moves, rng)
        position = real.refill(fill_and_play(position, move)[1], chance)
