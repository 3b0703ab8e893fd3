import pytest

from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Player
from orbis_cli.rules.pyramid import Region
from orbis_cli.rules.scoring import Score, leaders, scores
from tests.support.positions import SKY, pyramid, table, tile

CANCELLED_VOLCANO = Region(tile("R", points=4, kind="volcano", cubes="B"), cancelled=True)


def sheet(*players):
    return scores(table(players=players))


def temples(*pairs):
    return Player(pyramid=pyramid([tile("W", kind="temple", symbols=s, number=n) for s, n in pairs]))


def test_a_score_is_regions_and_temple_and_god_less_wasteland():
    row = [tile("R", points=3), CANCELLED_VOLCANO, "*", "*", tile("W", points=1, kind="temple", symbols=1)]
    assert sheet(Player(pyramid=pyramid(row), god=SKY), Player())[0] == Score(4, 7, -2, 2, 11)


def test_ruling_4_one_wasteland_is_another_colour_for_each_and_a_cancelled_tile_keeps_its_own():
    forest, lake = tile("G", points=2, kind="forest", needs="RY"), tile("B", points=3, kind="lake", needs="W")
    built = pyramid([CANCELLED_VOLCANO, "*", "G"], B1=forest, B2=lake)
    assert sheet(Player(pyramid=built), Player())[0].regions == 5


def test_ruling_7_tokens_go_down_the_ranking_and_ties_go_to_the_highest_number():
    players = temples((1, 9)), temples((1, 1), (1, 5)), Player(pyramid=pyramid("*")), temples((2, 4))
    assert [score.temple for score in sheet(*players)] == [4, 11, 0, 7]


@pytest.mark.parametrize(
    ("kind", "things", "mine", "theirs", "points"),
    [
        ("most", ["B"], "BB", "BB", 3),
        ("most", ["B"], "B", "BB", 0),
        ("most", ["B"], "R", "R", 0),
        ("most", ["B"], "B**", "BB", 0),
        ("most", ["wasteland"], "*", "R", 3),
        ("most", ["volcano"], [CANCELLED_VOLCANO], "R", 3),
        (
            "most",
            ["temple"],
            [tile("W", kind="temple", symbols=2)],
            [tile("W", kind="temple", symbols=1)] * 2,
            0,
        ),
        ("fewest", ["B"], "R", "R", 3),
        ("fewest", ["B"], "B", "R*", 0),
        ("fewest", ["temple"], "*", "R", 3),
        ("set", ["R", "volcano"], [CANCELLED_VOLCANO], "", 3),
        ("set", ["R", "Y"], "R*", "", 0),
    ],
)
def test_ruling_6_gods(kind, things, mine, theirs, points):
    god = God("god", "God", 3, kind, things=tuple(things))
    assert sheet(Player(pyramid=pyramid(mine), god=god), Player(pyramid=pyramid(theirs)))[0].god == points


def test_a_gift_always_scores_and_a_declined_sacrifice_does_not():
    gift, sacrifice = God("a", "A", 1, "gift", gift=5), God("b", "B", 4, "sacrifice", offering=2)
    players = Player(god=gift), Player(god=sacrifice), Player(god=sacrifice, god_cancelled=True)
    assert [score.god for score in sheet(*players)] == [1, 4, 0]


def test_ruling_7_a_tie_goes_to_cubes_and_then_is_shared():
    assert leaders(table(players=[Player("RRR"), Player(god=SKY)])) == [1]
    assert leaders(table(players=[Player("R", infinity="RYG"), Player("RR")])) == [1]
    assert leaders(table(players=[Player("R"), Player(), Player("B")])) == [0, 2]
