import pytest

from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Player, deal, refill, set_up, stack_sizes
from tests.support.positions import SKY, after, mover_after, pyramid, table, tile
from tests.support.wording import ids_of


def refusal(position, text):
    with pytest.raises(OrbisError) as caught:
        after(position, text)
    assert caught.value.status == 1
    return caught.value.code


@pytest.mark.parametrize(
    ("players", "tiles", "tokens"), [(2, 37, (7, 2)), (3, 51, (7, 4, 2)), (4, 65, (11, 7, 4, 2))]
)
def test_setup(players, tiles, tokens):
    edition = pieces_of(built_in_edition())
    position = deal(set_up(edition, players), edition, lambda n: n - 1)
    assert sum(stack_sizes(position)) == tiles - 9
    assert {tile.era for tile in position.market} == {1}
    assert len(set(position.gods)) == players + 1
    assert position.temple_tokens == tokens
    assert (position.cubes, position.players, position.seat) == (("",) * 9, (Player(),) * players, 0)


def test_the_middle_spreads_to_four_tiles_and_a_corner_to_two():
    assert after(table(tile("G")), "take 2,2 at right").cubes == ("", "G", "", "G", "", "G", "", "G", "")
    assert after(table(), "take 1,3 at right").cubes == ("", "R", "", "", "", "R", "", "", "")


def test_a_flipped_tile_spreads_and_collects_but_costs_and_gives_nothing():
    position = after(
        table(tile("G", "BB", kind="farm", cubes="RR"), lying={"2,2": "W"}), "take 2,2 waste at right"
    )
    assert (position.cubes[1], position.cubes[4], position.players[0].cubes) == ("G", "", "W")


def test_collected_cubes_pay_the_cost():
    assert mover_after(table(tile("G", "RB"), "RW", {"2,2": "B"}), "take 2,2 at right").cubes == "W"


def test_a_cost_that_cannot_be_paid_is_refused():
    assert refusal(table(tile("G", "GGB"), "GB"), "take 2,2 at right") == "cannot-pay"


def test_any_colour_is_paid_with_the_cubes_named():
    position = table(tile("G", "R*"), "RYB")
    assert mover_after(position, "take 2,2 at right pay B").cubes == "Y"
    assert refusal(position, "take 2,2 at right pay R") == "cannot-pay"
    assert refusal(position, "take 2,2 at right pay YB") == "bad-clause"
    assert refusal(position, "take 2,2 at right") == "missing-clause"


def test_exactly_the_excess_is_discarded():
    position = table(cubes="RRRRRYYYYY", lying={"2,2": "GB"})
    assert mover_after(position, "take 2,2 at right discard RB").cubes == "RRRRYYYYYG"
    for wrong in ("R", "RRR", "WW"):
        assert refusal(position, f"take 2,2 at right discard {wrong}") == "bad-clause"


def test_the_refill_is_from_the_lowest_era_left_and_carries_no_cubes():
    second, third = tile("G", era=2), tile("B", era=3)
    position = after(
        table(lying={"2,2": "RR"})._replace(stacks=((), (second,), (third,))), "take 2,2 at right"
    )
    assert stack_sizes(position) == [0, 0, 1]
    position = refill(position, lambda n: 0)
    assert (position.market[4], position.cubes[4], stack_sizes(position)) == (second, "", [0, 0, 1])


def test_trades_happen_in_the_order_written():
    position = table(tile("G", "G"), "RRRBB")
    assert mover_after(position, "take 2,2 at right trade R:B B:G").cubes == ""
    assert refusal(position, "take 2,2 at right trade B:G R:B") == "bad-trade"


def test_some_trades_may_come_before_paying_and_the_rest_after_the_effect():
    position = table(tile("G", "B", kind="farm", cubes="YYY"), "RRR")
    assert mover_after(position, "take 2,2 at right trade R:B Y:W").cubes == "W"


def test_a_farms_own_cubes_come_too_late_to_pay_for_it():
    position = table(tile("G", "B", kind="farm", cubes="YYYB"), "W")
    assert refusal(position, "take 2,2 at right") == "cannot-pay"
    assert refusal(position, "take 2,2 at right trade Y:B") == "cannot-pay"


def test_a_trade_can_avoid_a_discard():
    position = table(cubes="RRRRRYYYYY", lying={"2,2": "GB"})
    assert len(mover_after(position, "take 2,2 at right trade R:W").cubes) == 10


def test_ruling_1_an_infinity_token_waives_its_whole_colour_but_never_any_colour():
    position = table(tile("G", "GGGB*"), "BW", infinity="G")
    assert mover_after(position, "take 2,2 at right pay W")[:2] == ("", "G")
    assert refusal(table(tile("G", "*"), infinity="G"), "take 2,2 at right pay G") == "cannot-pay"
    village = tile("Y", kind="village", offering=1)
    assert refusal(table(village, infinity="Y"), "take 2,2 at right pay Y") == "cannot-pay"


def test_an_infinity_token_serves_only_later_tiles_and_is_no_cube():
    farm = tile("G", "G", kind="farm", infinity="G")
    assert refusal(table(farm), "take 2,2 at right") == "cannot-pay"
    assert mover_after(table(farm, "RRRRRYYYYY", {"2,2": "G"}), "take 2,2 at right")[:2] == (
        "RRRRRYYYYY",
        "G",
    )
    assert mover_after(table(farm), "take 2,2 waste at right").infinity == ""


@pytest.mark.parametrize("colour", "RYGBW")
def test_ruling_2_a_farm_of_any_colour_gives_cubes_with_a_choice(colour):
    position = table(tile(colour, kind="farm", cubes="G*"))
    assert mover_after(position, "take 2,2 at right gain R").cubes == "RG"


def test_ruling_3_a_village_takes_any_colours_all_or_nothing_and_may_be_declined():
    position = table(tile("Y", "Y", 3, "village", offering=2), "RYB")
    paid, declined = (
        mover_after(position, "take 2,2 at right pay RB"),
        mover_after(position, "take 2,2 at right skip"),
    )
    assert (paid.cubes, paid.pyramid.regions[0].cancelled) == ("", False)
    assert (declined.cubes, declined.pyramid.regions[0].cancelled) == ("RB", True)
    assert refusal(position, "take 2,2 at right pay R") == "bad-clause"


def test_ruling_3_a_volcano_burns_its_colours_from_the_other_tiles_and_may_be_declined():
    position = table(tile("R", kind="volcano", cubes="RB"), lying={"3,3": "BB", "2,2": "B"})
    burnt = after(position, "take 2,2 at right burn R@1,2 B@3,3")
    assert (burnt.cubes[1], burnt.cubes[8], burnt.players[0].cubes) == ("", "B", "B")
    assert mover_after(position, "take 2,2 at right skip").pyramid.regions[0].cancelled
    for burn in ("R@1,2", "R@1,2 B@2,2", "R@1,1 B@3,3", "B@3,3 B@3,3", "R@1,2 B@3,3 skip"):
        assert refusal(position, f"take 2,2 at right burn {burn}") == "bad-clause"


def test_ruling_5_a_god_leaves_the_market_alone_and_the_limit_follows():
    position = table(cubes="RRRRYYYY", lying={"1,1": "B"}, gods=[God("love", "Love", 1, "gift", gift=5), SKY])
    taken = after(position, "god love gain GGGBB discard RRY")
    assert (taken.market, taken.cubes, taken.gods) == (position.market, position.cubes, (SKY,))
    assert (taken.players[0].cubes, taken.players[0].pyramid) == ("RRYYYGGGBB", pyramid())
    assert refusal(position, "god love gain GGGBB") == "missing-clause"


def test_a_sacrifice_is_all_or_nothing_and_may_be_declined():
    position = table(cubes="RYG", gods=[God("hunger", "Hunger", 4, "sacrifice", offering=2)])
    assert mover_after(position, "god hunger pay RG").cubes == "Y"
    assert mover_after(position, "god hunger skip").god_cancelled
    assert refusal(position, "god hunger pay R") == "bad-clause"


def test_each_player_takes_exactly_one_god():
    assert refusal(table(players=[Player(god=SKY), Player()]), "god sky") == "god-taken"
    assert refusal(table(), "god nobody") == "no-such-god"
    assert refusal(table(built=pyramid("R" * 14)), "take 1,1 waste at right") == "god-due"


ON_TOP = "'{clause}' does not apply: a god always stands on top of the pyramid."
NO_SKIP = "'skip' does not apply: there is no village, volcano or sacrifice to leave unused."


@pytest.mark.parametrize(
    ("text", "template"),
    [
        ("god sky at right", ON_TOP),
        ("god sky waste", ON_TOP),
        ("god sky skip", NO_SKIP),
        ("god sky gain R", "This turn gives no cubes of your choice."),
        ("take 1,1 at right skip", NO_SKIP),
        ("take 1,1 at right pay R", "This turn takes no cubes of your choice."),
        ("take 1,1 at right gain R", "This turn gives no cubes of your choice."),
        ("take 1,1 at right burn R@1,2", "'burn' does not apply: no volcano is used in this turn."),
        ("take 1,1 at right discard R", "You would end the turn with {count} cube, and may keep {limit}."),
    ],
)
def test_a_clause_that_does_not_apply_is_refused(text, template):
    with pytest.raises(OrbisError) as caught:
        after(table(cubes="R"), text)
    assert (caught.value.code, ids_of(caught.value)[0]) == ("bad-clause", template)


def test_the_game_ends_after_15_rounds():
    assert after(table(turn=29), "god sky").over
    assert refusal(table(turn=30), "god sky") == "game-over"
