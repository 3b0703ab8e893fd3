"""The board of `play`, through whole games."""

import re
from datetime import date, timedelta
from random import Random

import pytest

import orbis_cli
from orbis_cli.messages import speaking
from orbis_cli.record.sight import public_sight
from orbis_cli.render.frame import width_of
from orbis_cli.render.text.screen import screen
from orbis_cli.rules.market import CELL_NAMES
from tests.support.games import played

LONG_NAMES = ["가" * 60, "a" * 60, "b" * 60, "c" * 60]


def sights(names, seed, note):
    """Gods are left until last, so that they are on offer beside a full pyramid."""
    game, rng = orbis_cli.start(names, seed=seed, name="n" * 100), Random(seed)
    while not game.over:
        yield public_sight(game)
        moves = orbis_cli.moves(game)
        takes = [move for move in moves if move.startswith("take")]
        move = rng.choice([move for move in takes if "waste" not in move] or takes or moves)
        game = orbis_cli.play(game, move, note=note)


@pytest.mark.parametrize("names", [["Ann", "Bo", "Cy", "Di"], LONG_NAMES], ids=["short", "long"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_fits_80_by_24_with_the_market_the_last_move_and_a_message(players, names):
    for sight in sights(names[:players], players, "Hello " * 100):
        mover = sight.position.mover
        for language in ("en", "ko"):
            with speaking(language):
                text = screen(sight, sight.position.seat, 23)
            lines = text.splitlines()
            assert len(lines) <= 23 and max(map(width_of, lines)) < 80, text
            assert tuple(re.findall(r"(?m)^\d,\d", text)) == tuple(CELL_NAMES), text
            assert mover.pyramid.full or re.search(r"(?m)^A: [\[(]", text), text
            if sight.turns:
                assert sight.last_move[:50] in " ".join(text.split()) and "Hello" in text, text


def test_a_tall_terminal_gets_every_pyramid():
    sight = public_sight(played(30, "Ann,Bo,Cy"))
    assert [screen(sight, 0, height).count("\nA: [") for height in (23, 50)] == [1, 3]


def test_a_word_of_absence_does_not_push_the_last_move_out(ann):
    ann.ok("new --players Ann,Bo --seed 1")
    ann.play()
    ann.ok("say save.json --as Bo --away", str(date.today() + timedelta(days=9)))
    assert ann.game.turns[-1].entry.move in screen(public_sight(ann.game), 1, 10)
