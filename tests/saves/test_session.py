import shutil

import pytest

import orbis_cli
from orbis_cli.bots import levels
from orbis_cli.bots.simple import greedy_bot
from orbis_cli.store import files
from tests.support.games import edit_json
from tests.support.machine import words
from tests.support.sealed import play_rounds, start_sealed
from tests.support.terminal import at_terminal


@pytest.fixture
def studied(pair):
    ann, _ = pair
    ann.play()
    shutil.copy(ann.save, ann.folder / "study.json")
    return ann


@pytest.fixture
def own_bots(monkeypatch):
    monkeypatch.setattr(levels, "_registered", {})
    return levels._registered


def test_a_change_in_a_second_file_names_the_first_and_restore_says_what_it_brings(studied):
    run = studied.run("undo study.json")
    assert run.status == 0 and "second file of the game in save.json" in run.err
    assert "counts for the real game" in run.err
    refusal = studied.refused(3, "out-of-date", "move save.json take 1,1 --as Bo")
    assert "study.json" in refusal and "UNDO: Ann took back turn 1" in refusal
    out = studied.ok(refusal.commands[0])
    assert "This brings back 'friday' at turn 0" in out and "second file, study.json" in out


def test_a_trial_in_a_second_file_can_be_dropped_as_advised(studied):
    studied.ok("undo study.json")
    (studied.folder / "study.json").unlink()
    for command in studied.refused(3, "out-of-date", "send --text").commands[1:]:
        studied.ok(command)
    assert studied.turn == 1 and studied.run("show").err == ""


def test_a_terminal_asks_before_a_change_in_a_second_file_and_before_restoring_it(studied):
    assert at_terminal(studied, "undo study.json", ("real game", ""))[0] == 130
    assert studied.json("show study.json")["turn"] == 1
    assert at_terminal(studied, "undo study.json", ("Go on?", "y"))[0] == 0
    assert (at_terminal(studied, "restore", ("UNDO", "n"))[0], studied.turn) == (130, 1)


def test_a_game_that_was_moved_has_no_second_file(pair):
    ann, _ = pair
    ann.save.rename(ann.folder / "moved.json")
    assert ann.run("move moved.json take 1,1").err == ""


def test_the_note_of_an_undo_is_on_the_board(game):
    game.play(turns=2)
    assert game.run("undo --note oops").err == "" and "oops" in game.board


@pytest.mark.parametrize(
    "spoil",
    [lambda path: edit_json(path, lambda data: data.update(version=9)), lambda path: path.write_text("{")],
)
def test_force_sets_aside_what_it_cannot_read(game, spoil):
    spoil(game.save)
    before = game.save.read_bytes()
    run = game.run("new --force")
    (kept,) = game.folder.glob("save.replaced-*.json")
    assert (run.status, kept.read_bytes()) == (0, before) and kept.name in run.err


def test_two_holders_of_a_sealed_save_with_a_bot_see_one_hash(ann, bo):
    start_sealed(ann, bo, players="Ann,Bo,bot:greedy")
    play_rounds([ann, bo], 1)
    assert (ann.json("show")["turn"], bo.json("show")["turn"]) == (3, 2)
    assert ann.json("show")["game"] == bo.json("show")["game"]
    assert all(ann.ok("show").splitlines()[line] == bo.ok("show").splitlines()[line] for line in (2, -2))


def test_a_move_is_kept_when_this_program_lacks_the_bot(ann, own_bots):
    own_bots["wizard"] = greedy_bot
    ann.ok("new --players Ann,bot:wizard")
    own_bots.clear()
    assert "orbis auto save.json --bot strong" in ann.ok("move save.json take 1,1")
    assert ann.json("show")["waiting_for"] == ["Ann"]
    ann.refused(1, "no-such-bot", "auto")
    (command,) = ann.refused(1, "no-such-bot", "move save.json take 1,1").commands
    assert ann.json(command)["turn"] == 2


def test_a_sealed_game_goes_on_past_a_bot_that_this_program_lacks(ann, bo, own_bots):
    own_bots["wizard"] = greedy_bot
    start_sealed(ann, bo, players="Ann,bot:wizard,Bo")
    own_bots.clear()
    ann.play()
    assert "no bot 'wizard'" in bo.run("receive", ann.save).err
    (command,) = bo.refused(1, "no-such-bot", "move save.json take 1,1").commands
    assert bo.json(command)["to_move"] == "Bo"
    bo.play()
    assert ann.json("receive", bo.save)["turn"] == 3


def test_a_bot_thinks_outside_the_lock_and_a_change_meanwhile_is_not_lost(game, own_bots, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0)

    def interrupted(position, rng):
        if position.turn == 0:
            orbis_cli.Session(game.save).play("take 3,3")
        return greedy_bot(position, rng)

    own_bots["slow"] = interrupted
    game.ok("auto --bot slow")
    assert [(turn.entry.player, turn.entry.bot) for turn in game.game.turns] == [
        ("Ann", None),
        ("Bo", "slow"),
    ]


def test_a_note_that_looks_like_a_flag_is_a_note(game):
    assert "Bo to move" in game.ok("move save.json take 1,1 --note --json")
    assert game.json("log")["log"][0]["note"] == "--json"


def test_no_argument_is_ignored(game, bo):
    game.ok("address save.json Bo bo@example.org")
    assert game.json("address save.json bo") == {"addresses": {"Bo": "bo@example.org"}}
    assert "nudge, Ann" in words(game.ok("send --text --remind"))
    game.refused(2, "usage", "fetch --into other.json")
    game.play()
    for command in ("address save.json Nobody", "show --at 0 --as Nobody", "show --public --as Nobody"):
        game.refused(1, "wrong-player", command)
    bo.refused(1, "wrong-player", "receive --as Nobody", game.save)


@pytest.mark.parametrize(
    ("broken", "state", "turn"),
    [
        ("orbis_cli.saves.saved_game.with_bot_answers", "No save was changed.", 0),
        ("orbis_cli.cli.telling.board", "The save was written, and is whole: save.json.", 1),
    ],
)
def test_an_unforeseen_exception_is_one_plain_message_and_a_file(game, monkeypatch, broken, state, turn):
    monkeypatch.setattr(broken, lambda *_, **__: 1 / 0)
    run = game.run("move save.json take 1,1")
    (kept,) = game.home.glob("crashes/*.txt")
    assert (run.status, game.turn) == (5, turn) and state in run.err and kept.name in run.err
    assert "Traceback" not in run.err and "Traceback" in kept.read_text()
