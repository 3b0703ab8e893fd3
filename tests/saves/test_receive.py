import json
import shutil

import pytest

import orbis_cli
from tests.support.machine import words


def test_new_further_and_same(pair):
    ann, bo = pair
    ann.play("--note", "your go")
    out = bo.take_from(ann)
    assert "1. Ann built" in out and "your go" in out and "It is your turn, Bo" in out
    assert (bo.save.read_bytes(), bo.board) == (ann.save.read_bytes(), ann.board)
    assert bo.json("receive", ann.save)["result"] == "same"


def test_an_older_copy_never_replaces_a_newer(game):
    game.play()
    shutil.copy(game.save, game.folder / "old.json")
    game.play(turns=3)
    message = game.refused(3, "out-of-date", "receive old.json --into save.json")
    assert "save.json is at turn 4" in message and "old.json at turn 1" in message


def test_another_game_names_both(game):
    game.ok("new other.json --players Ann,Bo --seed 1 --name sunday")
    for flags in ([], ["--theirs"]):
        message = game.refused(3, "other-game", "receive other.json", *flags)
        assert "friday" in message and "sunday" in message


def test_an_undo_is_news(pair):
    ann, bo = pair
    ann.play()
    bo.take_from(ann)
    ann.ok("undo")
    assert "UNDO: Ann took back turn 1" in bo.take_from(ann)
    assert bo.turn == 0


def test_a_fork_shows_both_sides_and_its_command_keeps_the_loser(game, bo):
    game.play(turns=2)
    bo.take_from(game)
    game.ok("move save.json take 1,1 waste --note mine")
    bo.ok("move save.json take 3,3 waste")
    lost = game.game.hash
    message = game.refused(3, "fork", "receive", bo.save)
    assert "turn 3" in message and "take 1,1 waste" in message and "take 3,3 waste" in message
    out = game.ok(message.commands[-1])
    assert "take 1,1 waste" in out and game.game.hash == bo.game.hash
    assert [orbis_cli.load(path).hash for path in game.folder.glob("save.lost-*.json")] == [lost]
    assert len(game.json("status")["games"]) == 1


def test_a_broken_save_is_replaced_only_on_request_and_kept(pair):
    ann, bo = pair
    bo.save.write_bytes(b'{"format": "orbis-sa')
    bo.ok(bo.refused(3, "cut-off", "receive", ann.save).commands[-1])
    assert [path.read_bytes() for path in bo.folder.glob("save.broken-*")] == [b'{"format": "orbis-sa']


def test_a_sibling_that_is_further_on_gets_a_warning(pair):
    ann, bo = pair
    ann.play()
    (bo.folder / "save (1).json").write_bytes(ann.save.read_text().encode("utf-16"))
    assert 'orbis receive "save (1).json" --into save.json' in bo.run("show").err


def test_a_seat_plays_only_its_own_turn_unless_it_names_the_other(pair):
    ann, _ = pair
    assert "Waiting for Bo" in ann.play()
    assert ann.refused(1, "not-your-seat", "move save.json take 1,1").commands == ["--as Bo"]
    ann.play("--as", "bo")
    assert "played for them by Ann" in ann.ok("log")


def test_joining_leaves_an_open_save_alone_and_hot_seat_remembers_nothing(game):
    game.play("--as", "Ann")
    before = game.save.read_bytes()
    assert not game.home.exists()
    game.ok("join --as Ann")
    game.ok("join --as Bo")
    assert game.save.read_bytes() == before
    game.play(turns=2)
    game.refused(2, "usage", "leave")
    assert game.json("leave --as Bo") == {"seats": ["Ann"]}
    game.refused(1, "not-your-seat", "move save.json take 1,1")
    assert "Did you mean 'Ann'" in game.refused(1, "wrong-player", "join --as Anne")


def test_a_move_on_an_older_copy_is_refused_and_the_newer_is_restored(pair):
    ann, bo = pair
    old = ann.save.read_bytes()
    ann.play()
    bo.take_from(ann)
    bo.play()
    shutil.copy(bo.save, ann.save)
    ann.ok("show")
    ann.save.write_bytes(old)
    message = ann.refused(3, "out-of-date", "move save.json take 1,1")
    assert "is at turn 0" in message and "has seen turn 2" in message
    assert message.commands == ["restore save.json"]
    ann.ok("restore")
    assert ann.save.read_bytes() == bo.save.read_bytes()


@pytest.mark.parametrize("loss", [lambda save: save.unlink(), lambda save: save.write_text("")])
def test_a_lost_save_is_restored(pair, loss):
    ann, _ = pair
    ann.play()
    loss(ann.save)
    ann.ok("restore")
    assert ann.turn == 1
    assert "--game" in ann.refused(3, "missing", "restore elsewhere.json")
    assert ann.json("restore elsewhere.json --game", ann.game.id[:8])["turn"] == 1


@pytest.mark.parametrize(("way_out", "cell"), [("restore", "1,1"), ("receive save.json --theirs", "3,3")])
def test_a_rival_history_copied_over_the_save_is_noticed(pair, way_out, cell):
    ann, bo = pair
    ann.ok("move save.json take 1,1 waste")
    bo.ok("move save.json take 3,3 waste --as Ann")
    shutil.copy(bo.save, ann.save)
    ann.refused(3, "fork", "move save.json take 2,2 --as Bo")
    ann.ok(way_out)
    assert cell in ann.json("show")["last_move"] and ann.run("show").err == ""
    assert len(list(ann.folder.glob("save.*-*.json"))) == 1


def test_undo_appends_tells_everyone_and_draws_the_same_tile(game):
    game.refused(1, "cannot-undo", "undo")
    start = game.json("show")
    drawn = game.json("move save.json take 1,1")["market"][0][0]["tile"]
    assert game.json("undo")["market"] == start["market"]
    assert game.json("move save.json take 3,3")["market"][2][2]["tile"] == drawn
    assert "Ann took back turn 1" in words(game.board) and "having seen the next tile" in words(game.board)
    game.ok("move save.json god", start["gods"][0])
    game.ok("undo")
    log = game.json("log")["log"]
    assert [(entry["kind"], entry.get("undone", entry.get("seen"))) for entry in log] == [
        *(("turn", True), ("undo", True), ("turn", False), ("turn", True), ("undo", False))
    ]


def test_each_mover_takes_back_their_own_turn(pair):
    ann, bo = pair
    ann.play()
    bo.take_from(ann)
    bo.play()
    bo.ok("undo")
    bo.refused(1, "not-your-seat", "undo")
    ann.take_from(bo)
    assert ann.json("undo")["turn"] == 0


def test_the_board_is_rebuilt_but_a_strangers_file_is_left_alone(game):
    text = game.folder / "save.txt"
    stale = game.board
    game.play()
    fresh = game.board
    assert f"after turn 1, hash {json.loads(game.save.read_text())['hash'][:8]}" in fresh
    for spoil in (text.unlink, lambda: text.write_text(stale, encoding="utf-16")):
        spoil()
        game.ok("show")
        assert game.board == fresh
    text.write_text("shopping list")
    run = game.run("move save.json take 1,1")
    assert (run.status, text.read_text()) == (0, "shopping list") and "left alone" in run.err


def test_a_save_named_like_a_board_is_not_overwritten_by_it(ann):
    ann.ok("new game.txt")
    assert ann.json("move game.txt take 1,1")["turn"] == 1 == ann.json("show game.txt")["turn"]


def test_status_marks_a_copy_that_another_has_overtaken(game):
    for name in ("a.json", "b.json"):
        (game.folder / name).write_bytes(game.save.read_bytes())
    game.play()
    marks = {row["file"]: row["out_of_date"] for row in game.json("status")["games"]}
    assert marks == {"a.json": True, "b.json": True, "save.json": False}


def test_status_puts_my_games_first_and_survives_a_broken_file(pair):
    ann, _ = pair
    ann.play()
    ann.ok("new zebra.json --players Ann,Cy")
    ann.ok("join zebra.json --as Ann")
    (ann.folder / "broken.json").write_bytes(ann.save.read_bytes()[:500])
    (ann.folder / "package.json").write_text("{}")
    rows = ann.json("status")["games"]
    assert [(row["file"], row.get("waiting_for"), row.get("unsent")) for row in rows] == [
        *(("zebra.json", ["Ann"], False), ("save.json", ["Bo"], True), ("broken.json", None, None))
    ]
    assert "round 1 of 15, Bo to move since 20" in ann.ok("status")
