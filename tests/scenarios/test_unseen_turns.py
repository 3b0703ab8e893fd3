"""No change is made on top of turns that orbis fetched and did not show."""

import json
import re

import pytest

from orbis_cli.record import replay
from tests.support.git import subjects
from tests.support.machine import words
from tests.support.sealed import start_sealed


@pytest.fixture
def crossed(remote, ann, bo, cy):
    """With no `join`, Bo and then Cy have pushed a turn. Bo has not seen Cy's."""
    for machine in (bo, cy):
        machine.git("clone", remote, ".")
    bo.ok("new --players Bo,Cy,Di --seed 1 --push")
    bo.play("--push")
    cy.ok("sync")
    cy.play("--push")
    return bo


@pytest.fixture
def two_games(clones):
    """Ann's turn in save.json has reached Bo's clone only because he pushed a turn of y.json."""
    ann, bo = clones
    bo.ok("new y.json --players Bo,Ann --push")
    ann.play("--push")
    bo.ok("move y.json take 1,1 --push")
    assert bo.turn == 1
    return ann, bo


@pytest.mark.parametrize(
    "command",
    ["undo", "agree", "resign", "handover save.json Di", "auto --bot random", "move save.json take 1,1"],
)
def test_a_fetched_turn_is_shown_and_nothing_is_done(crossed, remote, command):
    before = subjects(remote)
    run = crossed.run(command, "--push")
    assert run.status == 3 and "2. Cy" in run.out and "Di to move" in run.out
    assert (len(crossed.game.events), subjects(remote)) == (2, before)
    whose = {"undo": ["--as=Cy"], "auto": ["--as=Di"], "move": ["--as=Di"]}.get(command.split()[0], [])
    assert crossed.run(command, "--push", *whose).status == (1 if command == "agree" else 0)


def test_with_no_seat_a_pushed_undo_says_whose_it_is(crossed):
    crossed.ok("sync")
    crossed.ok("leave")
    assert "in the name of Cy" in crossed.run("undo --push").err
    assert crossed.run("undo --push --as Bo").err == ""


def test_a_script_gets_the_new_view_beside_the_error(crossed):
    answer = json.loads(crossed.run("undo --push --json").out)
    assert (answer["error"]["code"], answer["view"]["turn"]) == ("unseen-turns", 2)


@pytest.mark.parametrize("flags", ["", "--push"])
def test_each_game_is_checked_by_itself(two_games, flags):
    _, bo = two_games
    for blind in ("status", "log", "score", "show --at 0"):
        bo.ok(blind)
    assert bo.ok("move save.json take 2,2 --dry-run").startswith("1. Ann")
    run = bo.run(f"move save.json take 2,2 {flags}")
    assert (run.status, bo.turn) == (3, 1) and "1. Ann" in run.out and "It is your turn, Bo" in run.out
    assert bo.json(f"move save.json take 2,2 {flags}")["turn"] == 2


@pytest.mark.parametrize("command", ["show", "sync", "moves", "hint --steps 0", "receive save.json"])
def test_whatever_shows_the_turn_lifts_the_check(two_games, command):
    _, bo = two_games
    assert "1. Ann" in bo.ok(command)
    bo.ok("move save.json take 2,2")


def test_turn_or_after_satisfies_the_check(two_games):
    ann, bo = two_games
    saved, notes = bo.save.read_bytes(), {path: path.read_bytes() for path in bo.home.rglob("*.json")}
    for flags, status in (("--turn 2", 0), (f"--after {ann.game.short_hash}", 0), ("--turn 1", 3)):
        for path, content in {bo.save: saved, **notes}.items():
            path.write_bytes(content)
        assert bo.run(f"move save.json take 2,2 {flags}").status == status


def test_a_game_that_came_along_has_not_been_seen_either(clones):
    ann, bo = clones
    bo.ok("new y.json --players Bo,Ann --push")
    bo.ok("move y.json take 1,1 --push")
    ann.play("--push")
    ann.refused(3, "unseen-turns", "undo y.json")


def test_a_save_that_the_player_brought_counts_as_seen(two_games):
    ann, bo = two_games
    ann.ok("undo --push")
    ann.play("--push")
    bo.git("pull")
    assert bo.json("move save.json take 2,2 --push")["turn"] == 2


def test_a_noted_command_is_refused_once_the_turn_was_played_again(game):
    game.ok("move save.json take 1,1")
    noted = re.search(r"orbis (move save.json take )ROW,COL( --after \w{8})", words(game.ok("show")))
    assert noted[2] in words(game.board) and noted[2] in words(game.ok("send --text"))
    game.ok("undo")
    game.ok("move save.json take 2,2")
    game.refused(1, "wrong-board", noted[1] + "1,1" + noted[2])
    for typed in ("", "turn"):
        game.refused(2, "usage", "move save.json take 1,1 --after", typed)
    assert game.json("move save.json take 1,1 --after", game.game.short_hash.upper())["turn"] == 2


def count_replays(monkeypatch):
    played, real = [], replay._with_effect
    monkeypatch.setattr(replay, "_with_effect", lambda game, event: played.append(event) or real(game, event))
    return played


def test_a_move_with_push_replays_the_save_once(clones, monkeypatch):
    ann, bo = clones
    for machine in (ann, bo) * 3 + (ann,):
        machine.ok("sync")
        machine.play("--push")
    played = count_replays(monkeypatch)
    bo.ok("move save.json take 1,1 --turn 8 --push")
    assert len(played) == 8


def test_a_sealed_mail_is_received_with_one_replay(ann, bo, monkeypatch):
    start_sealed(ann, bo)
    ann.play()
    bo.take_from(ann)
    bo.play()
    bo.ok("send --out turn.eml")
    played = count_replays(monkeypatch)
    ann.ok("receive", bo.folder / "turn.eml")
    assert len(played) == 2


def test_with_no_seat_a_pushed_word_says_whose_it_is(crossed):
    crossed.ok("sync")
    crossed.ok("leave")
    assert "in the name of" in crossed.run("say save.json hello --push").err
