"""Friends upgrade at different times: the release and today's program play whole games together."""

import json
from itertools import cycle

import pytest

from tests.support.machine import Machine
from tests.support.release import ReleasedMachine

PLAYERS = "Ann <ann@example.org>,Bo <bo@example.org>"
TURNS = 30
TURNS_TAKEN_BACK = (4, 9)  # one of each player's
TURNS_BY_MAIL = (1, 2)  # one each way, since each mail draws a picture


def by_file(sender, receiver):
    return receiver.json("receive", sender.save)


def by_code(sender, receiver):
    return receiver.json("receive -", stdin=sender.ok("send --text").encode())


def by_mail(sender, receiver):
    mail = sender.folder / "turn.eml"
    sender.ok("send --out", mail)
    arrival = receiver.json("receive", mail)
    mail.unlink()
    return arrival


def pass_on(carrier, sender, receiver):
    assert carrier(sender, receiver)["result"] == "further"
    assert receiver.save.read_bytes() == sender.save.read_bytes()


@pytest.mark.parametrize("mode", ["--seed 7", "--sealed"], ids=["open", "sealed"])
def test_a_whole_game_between_the_release_and_today(release, tmp_path, mode):
    """Today's program starts it, since the stored files hold games that the release started."""
    ann, bo = Machine(tmp_path, "Ann"), ReleasedMachine(tmp_path, "Bo", release)
    ann.ok(f"new {mode} --players", PLAYERS)
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)

    carriers = cycle([by_file, by_file, by_code, by_code])
    mover, other = ann, bo
    for turn in range(1, TURNS + 1):
        if turn in TURNS_TAKEN_BACK:
            mover.play()
            assert mover.json("undo")["turn"] == turn - 1
            pass_on(by_code, mover, other)
        mover.ok(f"move save.json {chosen_move(mover, turn)} --turn {turn} --note", f"Zug {turn}: schön")
        pass_on(by_mail if turn in TURNS_BY_MAIL else next(carriers), mover, other)
        mover, other = other, mover

    save = json.loads(ann.save.read_bytes())
    assert save["version"] == 1
    assert [entry["player"] for entry in save["log"] if entry["kind"] == "undo"] == ["Bo", "Ann"]
    result = outcome(ann)
    assert result["over"]
    assert result == outcome(bo)


def chosen_move(machine, turn):
    """A different place in the list each turn, so that gods, regions and wastelands all get played."""
    moves = machine.json("moves")["moves"]
    return moves[turn * 7 % len(moves)]


def outcome(machine):
    view = machine.json("show")
    return {
        "over": view["over"],
        "winners": view["winners"],
        "totals": [player["score"]["total"] for player in view["players"]],
        "fingerprint": view["game"]["fingerprint"],
        "hash": machine.json("verify")["hash"],
    }
