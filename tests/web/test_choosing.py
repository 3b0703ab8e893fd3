"""What taps can make of a move. A tap only merges the change that its button carries."""

import json
from itertools import combinations_with_replacement

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import public_sight
from orbis_cli.render.page.choosing import draft_of
from orbis_cli.render.page.screens import as_json
from orbis_cli.render.page.table import flag_of
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.turn import play
from orbis_cli.web.requests import Choice
from tests.support.games import played


def table_with(tile, hand="", cubes=("",) * 9):
    position = public_sight(played(0)).position
    players = (position.mover._replace(cubes=hand), *position.players[1:])
    return position._replace(market=(tile, *position.market[1:]), cubes=cubes, players=players)


def tapped(position, **choice):
    read = Choice.model_validate(choice)
    return json.loads(as_json(draft_of(position, read.wish, read.giving)))


def tap(position, choice, row, option):
    rows = {each["key"]: each["options"] for each in tapped(position, **choice)["rows"]}
    return choice | rows[row][COLOURS.index(option) if isinstance(option, str) else option]["change"]


def reachable(position, rows):
    seen, waiting, moves = set(), [{"cell": 0}], set()
    while waiting:
        draft = tapped(position, **(choice := waiting.pop()))
        moves.add(draft["move"])
        for option in (
            each for row in draft["rows"] if row["key"].startswith(rows) for each in row["options"]
        ):
            following = choice | (option["change"] or {})
            if (key := json.dumps(following, sort_keys=True)) not in seen:
                seen.add(key)
                waiting.append(following)
    return moves


def legal(position, moves):
    for move in moves:
        try:
            play(position, move)
        except OrbisError:
            continue
        yield write_move(move)


def picks(count):
    return list(map("".join, combinations_with_replacement(COLOURS, count)))


def test_every_way_to_pay_gain_and_discard_can_be_tapped():
    position = table_with(Tile("t", "R", "*", 1, "farm", "R**"), "RRYYGGBBW")
    every = (
        Move(0, slot="right", pay=pay, gain=gain, discard=discard)
        for pay in picks(1)
        for gain in picks(2)
        for discard in picks(1)
    )
    assert reachable(position, ("pay", "gain", "discard")) == set(legal(position, every))


def test_every_way_to_burn_or_decline_can_be_tapped():
    position = table_with(
        Tile("t", "R", "", 2, "volcano", "GG"), cubes=("", "GG", "G", "", "", "G", "", "", "")
    )
    burns = combinations_with_replacement([("G", cell) for cell in range(9)], 2)
    every = [Move(0, slot="right", skip=True), *(Move(0, slot="right", burn=burn) for burn in burns)]
    assert reachable(position, ("burn", "effect")) == set(legal(position, every))


def test_a_chain_of_trades_is_tapped_one_trade_at_a_time():
    position, choice = table_with(Tile("t", "B", "B", 2), "RRRYYGGWW"), {"cell": 0}
    assert tapped(position, **choice)["move"] == "take 1,1 at right trade R:B"
    for colour in "RYYGGWWB":
        choice = tap(position, choice, "trade", colour)
        play(position, read_move(tapped(position, **choice)["move"]))
    assert tapped(position, **choice)["move"] == "take 1,1 at right trade R:Y Y:G G:W W:B"


def test_a_choice_outlasts_the_change_of_another():
    position = table_with(Tile("t", "Y", "", 2, "village", offering=1), "RRRYG")
    choice = tap(position, {"cell": 0}, "pay", "G")
    for colour in "RB":
        choice = tap(position, choice, "trade", colour)
    assert tapped(position, **choice)["move"] == "take 1,1 at right trade R:B pay G"
    assert tapped(position, **choice, waste=True)["move"] == "take 1,1 waste at right trade R:B"
    assert tapped(position, **choice, skip=True)["move"] == "take 1,1 at right trade R:B skip"


@pytest.mark.parametrize(
    ("tile", "flag"),
    [
        (Tile("t", "R", "RR", 1), "cannot pay"),
        (Tile("t", "B", "", 2, "lake", needs="R"), "scores 0"),
        (Tile("t", "Y", "", 2, "village", offering=4), "scores 0"),
        (Tile("t", "B", "B", 2), "needs trade"),
        (Tile("t", "G", "", 2, "forest", needs="R"), "None"),
    ],
)
def test_a_tile_says_what_stands_before_its_points(tile, flag):
    assert str(flag_of(table_with(tile, "WWW"), 0)) == flag
