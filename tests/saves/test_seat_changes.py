import pytest

from orbis_cli.bots import levels
from tests.support.machine import words

pytestmark = pytest.mark.usefixtures("quick_stand_in")


def test_bots_answer_at_once_and_are_undone_with_the_turn(ann):
    assert ann.json("new --players bot:random,Ann,bot:greedy")["to_move"] == "Ann"
    ann.refused(1, "cannot-undo", "undo")
    before = ann.json("show")["market"]
    assert ann.json("move save.json take 1,1")["turn"] == 4
    view = ann.json("undo")
    assert (view["turn"], view["market"]) == (1, before)


def test_replay_never_runs_a_bot(ann, monkeypatch):
    ann.ok("new --players bot:greedy,bot:greedy")
    monkeypatch.setattr(levels, "_BOTS", {})
    assert ann.json("show")["over"] and ann.json("verify")["entries"] == 30


def test_auto_plays_one_turn(game):
    assert game.json("auto --bot greedy")["turn"] == 1
    assert "played for them by the greedy bot" in game.ok("log")
    assert "Did you mean 'greedy'" in game.refused(2, "usage", "auto --bot gredy")


def test_with_one_player_left_that_player_wins(game):
    game.play(turns=3)
    view = game.json("resign --as Ann")
    assert (view["over"], view["to_move"], view["winners"]) == (True, None, ["Bo"])
    assert game.json("moves") == {"moves": []}
    game.refused(1, "game-over", "move save.json take 1,1")
    game.refused(1, "cannot-undo", "undo")


def test_a_bot_finishes_a_resigned_seat_which_cannot_win(ann):
    ann.ok("new --players Ann,Bo,Cy --seed 1")
    assert ann.json("resign --as Ann")["to_move"] == "Bo"
    while not ann.game.over:
        moves = ann.json("moves")["moves"]
        view = ann.json("move save.json", *next((m for m in moves if "waste" in m), moves[0]).split())
    totals = [player["score"]["total"] for player in view["players"]]
    assert totals[0] == max(totals) and view["winners"] and "Ann" not in view["winners"]


def test_a_seat_cannot_resign_for_another(pair):
    pair[0].refused(1, "not-your-seat", "resign --as Bo")


def test_the_others_together_hand_a_seat_to_a_bot(ann, bo):
    ann.ok("new --players Cy,Ann,Bo")
    ann.ok("join --as Ann")
    assert ann.json("handover save.json Cy")["turn"] == 0
    assert "orbis agree save.json --as Bo" in words(ann.board)
    ann.refused(1, "no-request", "agree")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    view = bo.json("agree")
    assert (view["to_move"], view["players"][0]["bot"]) == ("Ann", "strong")
    assert "Bo agreed" in ann.take_from(bo)


def test_a_player_who_moves_is_not_absent(ann):
    ann.ok("new --players Cy,Ann,Bo")
    ann.ok("handover save.json Cy --as Ann")
    ann.play()
    ann.refused(1, "no-request", "agree --as Bo")
