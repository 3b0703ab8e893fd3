from collections import Counter
from itertools import combinations_with_replacement, permutations, product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from orbis_cli.compose.fill import fill
from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.cubes import can_pay, ordered
from orbis_cli.rules.market import ADJACENT
from orbis_cli.rules.move import Move
from orbis_cli.rules.pyramid import SLOT_NAMES
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.turn import play
from tests.support.games import random_games
from tests.support.positions import table, tile

TRADES = list(permutations("RYGBW", 2))


def some_cubes(most, letters="RYGBW"):
    return st.text(letters, max_size=most).map(ordered)


def is_legal(position, move, short=True):
    try:
        play(position, fill(position, move) if short else move)
    except OrbisError:
        return False
    return True


@settings(max_examples=12)
@given(random_games())
def test_the_list_holds_exactly_the_legal_choices(turns):
    for position, _, _ in turns:
        slots = ["right", *(["left"] if position.mover.pyramid.width else []), *SLOT_NAMES[5:]]
        tried = [
            Move(cell, None, waste, slot) for cell, waste, slot in product(range(9), (False, True), slots)
        ]
        tried += [Move(god=god.id) for god in position.gods]
        assert Counter(legal_choices(position)) == Counter(move for move in tried if is_legal(position, move))
        assert position.mover.pyramid.full or all(is_legal(position, Move(cell)) for cell in range(9))


@settings(max_examples=300)
@given(some_cubes(13), some_cubes(5), st.integers(0, 3))
def test_affordability_agrees_with_trying_every_chain_of_trades(held, price, any_price):
    hands, seen = [Counter(held)], set()
    for hand in hands:
        for given_colour, got in TRADES:
            traded = hand - Counter(given_colour * 3) + Counter(got)
            if hand[given_colour] >= 3 and (key := frozenset(traded.items())) not in seen:
                seen.add(key)
                hands.append(traded)
    payable = any(hand >= Counter(price) and hand.total() >= len(price) + any_price for hand in hands)
    assert can_pay(held, price, any_price) == payable


@settings(max_examples=400)
@given(st.integers(0, 2**32))
def test_given_trades_and_discards_are_completed_whenever_any_completion_is_legal(seed):
    rng = Random(seed)

    def cubes(least, most, letters="RYG"):
        return ordered("".join(rng.choices(letters, k=rng.randint(least, most))))

    farm = tile("G", cubes(0, 2, "RY**"), kind="farm", cubes=cubes(1, 3, "RG**"))
    position = table(farm, cubes(2, 10), {"2,2": cubes(0, 5)})
    trades = tuple(tuple(rng.sample("RYG", 2)) for _ in range(rng.randint(1, 2)))
    left = len(position.mover.cubes + position.cubes[4] + farm.cubes) - len(farm.cost) - 2 * len(trades)
    short = Move(4, slot="right", trades=trades, discard=cubes(left - 10, left - 10) if left > 10 else "")
    pays, gains = (
        combinations_with_replacement("RYGBW", text.count("*")) for text in (farm.cost, farm.cubes)
    )
    fulls = (short._replace(pay="".join(pay), gain="".join(gain)) for pay, gain in product(pays, gains))
    assert is_legal(position, short) == any(is_legal(position, full, short=False) for full in fulls)


@settings(max_examples=40)
@given(random_games())
def test_cubes_balance_and_moves_survive_printing(turns):
    def in_play(position):
        return Counter("".join(position.cubes) + "".join(player.cubes for player in position.players))

    for before, move, after in turns:
        assert read_move(write_move(move)) == move == fill(before, move)
        came, went = move.gain + "".join(got for _, got in move.trades), move.pay + move.discard
        went += "".join(3 * colour for colour, _ in move.trades) + "".join(colour for colour, _ in move.burn)
        if move.cell is not None:
            taken = before.market[move.cell]
            came += taken.colour * len(ADJACENT[move.cell])
            if not move.waste:
                came += taken.cubes.replace("*", "") if taken.kind == "farm" else ""
                went += "".join(cube for cube in taken.cost if cube not in "*" + before.mover.infinity)
        assert in_play(after) + Counter(went) == in_play(before) + Counter(came)
        assert all(len(player.cubes) <= 10 for player in after.players)


@settings(max_examples=60)
@given(random_games())
def test_every_game_ends_with_full_pyramids_and_the_regions_score_as_geometry_says(turns):
    final = turns[-1][2]
    assert len(turns) == 15 * len(final.players)
    for player, score in zip(final.players, scores(final), strict=True):
        assert player.god
        named = zip(SLOT_NAMES, player.pyramid.regions, strict=True)
        at = {(row := "ABCD".index(name[0]), 2 * int(name[1]) + row): region for name, region in named}
        points = 0
        for (y, x), region in at.items():
            steps = [(-1, -1), (-1, 1)] + (
                [(0, -2), (0, 2), (1, -1), (1, 1)] if region.tile.kind == "forest" else []
            )
            around = [at[y + dy, x + dx] for dy, dx in steps if (y + dy, x + dx) in at]
            needs = region.tile.needs
            met = any(
                all(
                    need in ("*", r.tile.colour) or r.wasteland for need, r in zip(needs, chosen, strict=True)
                )
                for chosen in permutations(around, len(needs))
            )
            points += -1 if region.wasteland else region.tile.points * (met and not region.cancelled)
        assert score.regions + score.wasteland == points
