"""Mishaps of honest players. After each, the game goes on."""

import json

import pytest

from tests.support.git import subjects
from tests.support.machine import Machine, words
from tests.support.sealed import play_rounds, share, start_sealed, stranger
from tests.support.terminal import at_terminal

pytestmark = pytest.mark.usefixtures("quick_stand_in")


@pytest.fixture
def di(tmp_path):
    return Machine(tmp_path, "Di")


def seated(kind, *machines):
    if kind == "sealed":
        start_sealed(*machines)
        return
    machines[0].ok("new --players", ",".join(machine.name for machine in machines))
    share(machines[0], *machines)
    for machine in machines:
        machine.ok("join --as", machine.name)


def bots(machine):
    return [player["name"] for player in machine.json("show")["players"] if player["bot"]]


@pytest.mark.parametrize("kind", ["open", "sealed"])
def test_two_are_absent_and_one_comes_back(kind, ann, bo, cy):
    seated(kind, ann, bo, cy)
    ann.ok("handover save.json Bo Cy")
    ann.play(turns=2)
    if kind == "sealed":
        assert "which is held here, to a bot" in bo.refused(3, "disputed", "receive", ann.save)
        stranger(ann, "thief").refused(1, "no-secret", "join --as Bo")
    assert "A bot plays for you, Bo" in bo.take_from(ann, "--theirs")
    bo.ok(bo.refused(1, "not-your-seat", "move save.json take 1,1").commands[0])
    assert "Bo took the seat back" in ann.take_from(bo) and bots(ann) == ["Cy"]
    while not ann.game.over:
        mover = {"Ann": ann, "Bo": bo}[ann.json("show")["waiting_for"][0]]
        mover.ok("auto") if mover.json("moves")["moves"] == [] else mover.play()
        share(mover, ann, bo)
    played = {player["name"]: player["bot_turns"] for player in ann.json("show")["players"]}
    assert played == {"Ann": 0, "Bo": 2 if kind == "open" else 1, "Cy": 15}
    assert "A bot played 15 turns for Cy" in words(ann.board) and "15 turns for Cy" in ann.ok("score")


def test_a_winner_is_named_with_the_turns_that_a_bot_played(game):
    game.ok("auto --bot random")
    game.ok("resign --as Bo")
    assert "Ann wins by resignation (a bot played 1 turn for Ann)" in words(game.board)


def test_there_is_no_way_back_after_resigning(ann):
    ann.ok("new --players Ann,Bo,Cy")
    ann.ok("resign --as Bo")
    ann.refused(1, "seat-taken", "join --as Bo")


@pytest.mark.parametrize("kind", ["open", "sealed"])
def test_crossed_handovers(kind, ann, bo, cy, di):
    seated(kind, ann, bo, cy, di)
    ann.ok("handover save.json Cy")
    ann.ok("handover save.json Di")
    for before, machine, about in ((ann, cy, "Di"), (cy, di, "Cy"), (di, bo, "Cy")):
        machine.take_from(before)
        machine.ok("agree --seat", about)
    assert bots(bo) == ["Cy"] and bo.json("show")["requests"][0]["waiting_for"] == ["Bo"]
    bo.ok("agree")
    ann.take_from(bo)
    assert bots(ann) == ["Cy", "Di"]
    play_rounds([ann, bo], 1)


def test_no_board_waits_for_a_bot_to_agree(ann):
    ann.ok("new --players Bo,Ann,Cy")
    ann.ok("handover save.json Bo --as Ann")
    ann.ok("handover save.json Cy --as Ann")
    assert ann.json("agree --seat Cy --as Bo")["waiting_for"] == ["Ann"] and bots(ann) == ["Bo", "Cy"]


def test_two_ask_for_a_new_key_and_each_agrees_to_the_others(ann, bo):
    start_sealed(ann, bo)
    ann.ok("rekey --as Ann")
    bo.take_from(ann)
    bo.ok("rekey --as Bo")
    ann.take_from(bo)
    ann.ok("agree")
    bo.take_from(ann)
    bo.ok("agree")
    ann.take_from(bo)
    play_rounds([ann, bo], 1)
    assert words(ann.board).count("got a new key") >= 2


@pytest.mark.parametrize("kind", ["open", "sealed"])
def test_consents_that_cross_are_entered_alike_on_each_machine(kind, ann, bo, cy, di):
    seated(kind, di, ann, bo, cy)
    ann.ok("handover save.json Di")
    share(ann, bo, cy)
    bo.ok("agree")
    cy.ok("agree")
    from_bo = stranger(bo, "mail")
    bo.take_from(cy)
    cy.take_from(from_bo)
    assert bo.game.hash == cy.game.hash and bots(bo) == ["Di"]
    ann.take_from(cy)
    play_rounds([ann, bo, cy], 1)


def test_a_request_crosses_a_move_with_no_fork_and_travels_in_the_code(ann, bo, cy):
    start_sealed(ann, bo, cy)
    ann.play()
    bo.ok("handover save.json Cy")
    assert "Bo asked to have a bot take over the seat of Cy" in ann.ok(
        "receive -", stdin=bo.ok("send --text").encode()
    )
    ann.ok("agree")
    assert bo.json("receive -", stdin=ann.ok("send --text").encode())["players"][2]["bot"] == "strong"


def test_two_who_give_way_at_a_fork_do_not_fork_again(ann, bo, cy):
    start_sealed(ann, bo, cy)
    ann.play()
    share(ann, bo, cy)
    bo.play()
    ann.ok("undo")
    cy.take_from(ann)
    for machine in (ann, cy):
        machine.take_from(bo, "--theirs")
    assert ann.save.read_bytes() == bo.save.read_bytes() == cy.save.read_bytes()
    play_rounds([cy, ann, bo], 2)
    assert [entry["player"] for entry in bo.json("log")["log"] if "left" in entry] == ["Cy", "Ann"]


def test_a_game_that_someone_never_joins_is_called_off_and_removed(remote, ann, bo, cy):
    ann.git("clone", remote, ".")
    ann.ok("new --sealed --players Ann,Bo,Cy --push")
    ann.ok("join --as Ann --push")
    for machine in (bo, cy):
        machine.git("clone", remote, ".")
    bo.ok("join --as Bo --push")
    cy.refused(1, "not-joined", "resign")
    cy.ok("join --as Cy")
    ann.ok("sync")
    (command,) = ann.refused(1, "not-joined", "move save.json take 1,1").commands
    view = ann.json(command, "--push")
    assert (view["over"], view["winners"]) == (True, []) and "called off" in cy.ok("sync")
    start = ann.git("rev-parse", "HEAD")
    ann.git("rm", "save.json", "save.txt")
    ann.git("commit", "-m", "Tidy")
    ann.git("push")
    bo.ok("sync")
    assert ann.json("verify --since", start)["ok"] and subjects(remote)[-1] == "Tidy"


def test_agree_shows_a_fetched_request_first(remote, ann, bo):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo,Cy --push")
    bo.ok("join --as Bo --push")
    ann.ok("handover save.json Cy --as Ann --push")
    assert json.loads(bo.run("agree --push --json").out)["error"]["code"] == "unseen-turns"
    bo.ok("agree --push")
    assert ann.json("sync")["games"][0]["players"][2]["bot"] == "strong"
    assert "asked to have a bot take over the seat of Cy" in subjects(remote)[1]


def test_agree_says_what_it_signs_and_asks_at_a_terminal(ann, bo):
    start_sealed(ann, bo)
    code = ann.json("rekey --as Ann")["requests"][0]["code"]
    bo.take_from(ann)
    assert at_terminal(bo, "agree", (code, "n"))[0] == 130 and bo.game.events == ()
    assert at_terminal(bo, "agree", ("old key will stop working", "y"))[0] == 0 and bo.game.events


def test_a_request_for_a_key_that_a_handover_ends_raises_no_false_alarm(ann, bo):
    start_sealed(ann, bo)
    laptop = stranger(bo, "laptop")
    laptop.ok("rekey --as Bo")
    ann.take_from(laptop)
    assert "cannot come back" in ann.ok("handover save.json Bo")
    laptop.take_from(ann, "--theirs")
    refusal = laptop.refused(1, "wrong-player", "rekey --as Bo")
    assert "now has a key" not in refusal and "Only a machine with the secret of Bo" in refusal


def test_a_request_that_arrives_lapsed_is_told_so(ann, bo):
    start_sealed(ann, bo)
    laptop = stranger(ann, "laptop")
    laptop.ok("rekey --as Ann")
    ann.play()
    bo.take_from(ann)
    assert "has lapsed" in bo.take_from(laptop)


def test_nobody_is_advised_to_take_an_opponents_seat(ann, bo):
    start_sealed(ann, bo)
    assert bo.refused(1, "no-secret", "auto").commands == []
