"""What the commands tell a player who has a move to choose."""

from pathlib import Path

import orbis_cli
from orbis_cli.record.sight import public_sight
from orbis_cli.render.picture.board import picture
from orbis_cli.render.text.board import board
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.render.view import view_of
from orbis_cli.rules.position import Player
from tests.support.games import played
from tests.support.machine import Machine, words
from tests.support.positions import pyramid, table, tile
from tests.support.sealed import play_rounds, start_sealed, tiles


def sight_of(position):
    return public_sight(played(0))._replace(position=position)


def unseen(view):
    return [tile["id"] for tile in view["unseen"]]


def test_the_board_and_the_picture_say_when_nothing_can_be_built():
    stuck = sight_of(table(built=pyramid("BBBBB")))
    free = sight_of(table(tile("B", "RG"), "WWW", built=pyramid("BBBBB"), infinity="R"))
    assert picture(stuck).count("no slot") == 9 and picture(free).count(", trade") == 1
    assert picture(free).count("infinity waives R") == 1
    for draw in (lambda sight: words(board(sight, Path("save.json"))), picture):
        assert "Ann can build nothing" in draw(stuck) and "can build nothing" not in draw(free)


def test_a_lost_condition_is_shown_as_lost_everywhere():
    forest = tile("G", points=2, kind="forest", needs="B")
    for row_a, is_lost in (("RRRR", False), ("RRRRR", True)):
        players = (Player(pyramid=pyramid(row_a, A1=forest, B1="R")), Player())
        sight = sight_of(table(players=players))
        assert ("G forest 2x" if is_lost else "G 2? if B") in board(sight, None)
        assert (">lost<" in picture(sight)) == (": lost," in score_sheet(sight)) == is_lost
        assert view_of(sight)["players"][0]["lost"] == ["A1"] * is_lost


def test_unseen_lists_what_is_turned_up_later_in_an_order_of_its_own(tmp_path):
    ann, game = Machine(tmp_path, "Ann"), played(30)
    orbis_cli.save(game, ann.save)
    then = game.turns[10].before
    later = {tile for turn in game.turns[10:] for tile in turn.before.market} | set(game.position.market)
    to_come = sorted(later - set(then.market), key=lambda tile: (tile.era, tile.id))
    view = ann.json("show --at 10 --unseen")
    assert unseen(view) == [tile.id for tile in to_come]
    assert view == ann.json("show --at 10") | {"unseen": view["unseen"]}
    assert f"{len(to_come)} tiles are unseen" in ann.ok("show --at 10 --unseen")
    assert ann.json("show --unseen")["unseen"] == []


def test_a_face_down_tile_is_unseen_and_unmarked_for_all_but_the_mover(tmp_path):
    ann, bo = Machine(tmp_path, "Ann"), Machine(tmp_path, "Bo")
    start_sealed(ann, bo)
    play_rounds([ann], 1)
    bo.take_from(ann)
    movers, others = bo.json("show --unseen"), ann.json("show --unseen")
    (hidden,) = set(tiles(movers)) - set(tiles(others))
    assert sorted(unseen(others)) == sorted([hidden, *unseen(movers)])
    assert (len(movers["reach"]), len(others["reach"])) == (9, 8)
    assert bo.json("show --unseen --public") == others


def test_moves_gives_the_points_that_a_move_gains_and_each_flip_once(tmp_path):
    ann, game = Machine(tmp_path, "Ann"), played(12)
    orbis_cli.save(game, ann.save)
    listed = ann.json("moves")
    assert listed["moves"] == orbis_cli.moves(game) == list(listed["points"])

    def total(game):
        return view_of(public_sight(game))["players"][0]["score"]["total"]

    for move in listed["moves"][::4]:
        assert listed["points"][move] == total(orbis_cli.play(game, move)) - total(game)
    slots = {move.split()[4] for move in listed["moves"] if "waste" in move}
    assert ann.ok("moves").count(" waste at ") == len(slots)


def test_a_remark_stands_between_my_move_and_the_bots_answer(tmp_path):
    ann = Machine(tmp_path, "Ann")
    ann.ok("new --players Ann,bot:greedy --seed 2")
    cell = next(cell for cell, reach in ann.json("show")["reach"].items() if reach == "flip")
    mine, remark, answer, _ = ann.ok("move save.json take", cell).split("-+\n")[-1].splitlines()
    assert mine.startswith("1. Ann") and remark.startswith("Flipped") and answer.startswith("2. bot:greedy")
