from collections import Counter
from random import Random

import pytest

from orbis_cli.compose.fill import fill
from orbis_cli.compose.outcome import god_is_lost, region_is_lost
from orbis_cli.compose.prospects import reaches
from orbis_cli.editions.model import pieces_of
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Player, deal, refill, set_up
from orbis_cli.rules.pyramid import Region, open_slots, place
from orbis_cli.rules.scoring import condition_holds, fails
from orbis_cli.rules.turn import play
from tests.support.games import random_edition
from tests.support.positions import WASTE, pyramid, table, tile

FOREST = tile("G", points=2, kind="forest", needs="B")


@pytest.fixture(scope="module")
def games():
    """Every position of some whole games."""
    games = []
    for seed in range(24):
        rng = Random(seed)
        edition = pieces_of(random_edition(rng))
        positions = [deal(set_up(edition, 2 + seed % 3), edition, rng.randrange)]
        while choices := legal_choices(positions[-1]):
            choice = rng.choice([choice for choice in choices if not choice.waste] or choices)
            positions.append(refill(play(positions[-1], fill(positions[-1], choice)), rng.randrange))
        games.append(positions)
    return games


def test_what_is_called_lost_fails_when_the_game_is_played_out(games):
    called = Counter()
    for *positions, end in games:
        for seat, final in enumerate(end.players):
            failed = {r.tile for index, r in final.pyramid.placed() if fails(final.pyramid, index, r)}
            for position in positions:
                player = position.players[seat]
                for index, region in player.pyramid.placed():
                    if region_is_lost(player.pyramid, index):
                        assert region.tile in failed
                        called[region.tile.kind] += 1
                if god_is_lost(position, seat):
                    assert not condition_holds(player.god, end.players, seat)
                    called[player.god.kind] += 1
            if final.god.things:
                assert god_is_lost(end, seat) != condition_holds(final.god, end.players, seat)
    assert set(called) == {"forest", "lake", "most", "fewest", "set"}


def endings(built):
    """Every full pyramid that flipping all later tiles can lead to."""
    growing = {built}
    while not next(iter(growing)).full:
        growing = {place(one, slot, WASTE) for one in growing for slot in open_slots(one.colours)["*"]}
    return growing


def test_a_forest_is_lost_exactly_if_no_way_of_building_on_meets_it(games):
    pyramids = {player.pyramid for game in games[:8] for position in game for player in position.players}
    verdicts = Counter()
    for built in pyramids:
        forests = [(index, r) for index, r in built.placed() if r.tile.needs and fails(built, index, r)]
        ends = endings(built) if forests else ()
        for index, region in forests:
            can_be_met = any(not fails(end, end.regions.index(region), region) for end in ends)
            assert region_is_lost(built, index) != can_be_met
            verdicts[can_be_met] += 1
    assert verdicts[True] and verdicts[False]


def test_a_forest_at_the_left_end_is_not_lost_while_row_a_has_room():
    assert not region_is_lost(pyramid("RRRR", A1=FOREST, B1="R"), 0)
    assert region_is_lost(pyramid("RRRRR", A1=FOREST, B1="R"), 0)
    assert not region_is_lost(pyramid("RRRRR", A1=Region(FOREST, wasteland=True), B1="R"), 0)


def test_a_face_down_tile_keeps_a_god_within_reach():
    players = (Player(god=God("sea", "Sea", 3, "most", things=("B",))), Player())
    position = table(players=players)
    assert god_is_lost(position, 0)
    hidden = position._replace(market=(None, *position.market[1:]), stacks=((tile("B"),), (), ()))
    assert not god_is_lost(hidden, 0)


def test_a_tiles_reach_is_what_the_legal_moves_do_with_it(games):
    seen = set()
    for position in (position for game in games[:6] for position in game):
        choices = [choice for choice in legal_choices(position) if choice.cell is not None]
        expected = {choice.cell: "flip" for choice in choices}
        for choice in (choice for choice in choices if not choice.waste):
            expected[choice.cell] = "trade" if fill(position, choice).trades else "build"
        assert reaches(position) == expected
        seen |= set(expected.values())
    assert seen == {"build", "trade", "flip"}
