from random import Random

from hypothesis import given, settings

from orbis_cli.compose.complete import full_move, full_moves
from orbis_cli.notation.read import read_move
from orbis_cli.render.reasons import reasons_for
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Player
from tests.support.games import random_games
from tests.support.positions import SKY, pyramid, table, tile

NAMES = ["Ann", "Bo", "Cy", "Di"]


def reasons(position, *moves):
    full = [full_move(position, read_move(move)) for move in moves]
    return [list(map(str, each)) for each in reasons_for(position, full, NAMES)]


@settings(max_examples=3)
@given(random_games())
def test_no_reason_is_shared_by_all_and_no_two_moves_have_the_same(turns):
    rng = Random(0)
    for position, _, _ in turns[::3]:
        moves = full_moves(position)
        told = [set(each) for each in reasons_for(position, rng.sample(moves, min(3, len(moves))), NAMES)]
        assert all(told) and not set.intersection(*told)
        assert len(set(map(frozenset, told))) == len(told)


def test_three_flips_are_told_apart_by_more_than_the_point_that_each_loses():
    told = reasons(
        table(lying={"1,1": "RR", "1,2": "B"}), "take 1,1 waste", "take 1,2 waste", "take 3,3 waste"
    )
    assert not any("loses" in reason for each in told for reason in each)
    assert "you end with 2 cubes, up by 2" in told[0] and "you still have 0 cubes" in told[2]


def test_a_temple_is_taken_or_left_to_the_rival():
    rival = Player(pyramid=pyramid(A1=tile("W", kind="temple", symbols=1, number=1)))
    position = table(tile("W", kind="temple", symbols=2, number=5), players=[Player(), rival])
    taken, left = reasons(position, "take 2,2", "take 1,1")
    assert {"takes the temple lead with 2 symbols", "costs Bo 5 points in the temple race"} <= set(taken)
    assert "lets Bo build the white temple at 2,2" in left


def test_spread_cubes_bring_a_tile_within_reach_of_both():
    beside, apart = reasons(table(tile("G", "R", points=4)), "take 1,2", "take 1,1")
    assert "puts the green region at 2,2 within Bo's reach, for 4 points" in beside
    assert "brings the green region at 2,2 within your reach" in beside
    assert not any("reach" in reason for reason in apart)


def test_a_god_that_can_never_score():
    position = table(gods=[SKY, God("deep", "Deep", 3, "most", things=("lake",))])
    hopeless, plain = reasons(position, "god deep", "god sky")
    assert "the god's condition can never be met" in hopeless and "scores 2 points now" in plain


def test_the_colours_that_stay_open():
    built, flipped = reasons(table(built=pyramid("GGGG")), "take 1,1 at right", "take 1,1 waste at right")
    assert "your open slots then take only red or green" in built
    assert "keeps a slot open for every colour" in flipped
