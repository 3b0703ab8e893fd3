"""Cheats with joins, new keys, handovers and forks. Each test plays one."""

import json
import shutil

import pytest

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.record.compare import compare
from orbis_cli.record.game import id_of
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.requests import new_request, with_requests
from orbis_cli.record.save import (
    CancelEntry,
    GrantEntry,
    HandoverEntry,
    LeftSide,
    RekeyEntry,
    SwitchEntry,
    UndoEntry,
)
from orbis_cli.record.save_file import write_game
from tests.support.machine import Machine, words
from tests.support.sealed import keys_of, play_rounds, share, start_sealed, stranger, twin

pytestmark = pytest.mark.usefixtures("quick_stand_in")


def codes(machine):
    return [request["code"] for request in machine.json("show")["requests"]]


def retired_rekey(machine, name, secret):
    """A request for a new key as an entry of format 1."""
    game = machine.game
    keys = Keys(f"{secret:064x}", game.position.last_turn)
    entry = RekeyEntry(kind="rekey", player=name, time=game.last_time, key=keys.public, chain=keys.link(0))
    machine.save.write_bytes(write_game(append(game, entry, keys)))


def test_a_second_first_join_gets_a_fresh_secret_and_the_first_cannot_come_back(ann, bo):
    ann.ok("new --sealed --players Ann,Bo")
    again = stranger(ann, "again")
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    known = bo.game.joins[1]
    again.ok("join --as Ann")
    bo.ok(bo.refused(3, "fork", "receive", again.save).commands[0])
    bo.ok("join --as Bo")
    assert known.key != bo.game.joins[1].key and known.chain != bo.game.joins[1].chain
    ann.play()
    assert bo.refused(3, "fork", "receive --theirs", ann.save).commands == []


def test_a_later_joiner_cannot_join_anew_once_a_link_is_out(ann, bo, cy):
    ann.ok("new --sealed --players Ann,Bo,Cy")
    ann.ok("join --as Ann")
    share(ann, bo, cy)
    again = stranger(ann, "again")
    for machine, name in ((bo, "Bo"), (cy, "Cy"), (again, "Cy")):
        machine.ok("join --as", name)
    ann.take_from(bo)
    ann.take_from(cy)
    ann.play()
    assert "Cy joined twice" in ann.refused(3, "fork", "receive --theirs", again.save)
    bo.take_from(again)
    bo.take_from(ann, "--theirs")
    assert bo.game.hash == ann.game.hash


def test_the_last_person_gets_no_new_key(ann, bo):
    start_sealed(ann, bo)
    ann.ok("handover save.json Bo")
    thief = stranger(ann, "thief")
    for machine in (ann, thief):
        machine.refused(1, "no-request", "rekey --as Ann")
    game, keys = ann.game, Keys("1" * 64, 30)
    request = new_request(game, 0, (), game.last_time, keys)
    with pytest.raises(OrbisError) as caught:
        append(game, GrantEntry(kind="grant", player="Ann", time=game.last_time, request=request), keys)
    assert caught.value.code == "illegal-entry"


def test_a_retired_key_with_no_consent_stops_at_the_gate(ann, bo, cy):
    start_sealed(ann, bo, players="Ann,Bo,bot:greedy")
    bo.ok("resign")
    share(bo, ann, cy)
    thief = stranger(ann, "thief")
    retired_rekey(thief, "Ann", 1)
    for machine in (ann, bo, cy):
        machine.refused(3, "disputed", "receive", thief.save)


def test_rival_requests_need_the_code_and_the_loser_cannot_be_granted_later(ann, bo, cy):
    start_sealed(ann, bo, cy)
    laptop = stranger(ann, "laptop")
    told = laptop.ok("rekey --as Ann")
    (code,) = codes(laptop)
    forger = stranger(laptop, "forger")
    forger.ok("rekey --as Ann")
    (forged,) = set(codes(forger)) - {code}
    share(forger, bo, cy)
    assert code in told and code in words(cy.board)
    for flags in ("", "--seat Ann"):
        assert code not in cy.refused(2, "usage", f"agree {flags}")
    cy.refused(1, "no-request", "agree --code", code[:9])
    bo.ok("agree --code", forged)
    assert code in cy.ok("agree --code", code.upper().replace("-", " "))
    bo.take_from(cy)
    bo.ok("agree --code", code)
    cy.take_from(bo)
    cy.refused(1, "no-request", "agree --code", forged)
    laptop.take_from(cy)
    play_rounds([laptop, bo, cy], 1)


@pytest.mark.parametrize("kind", ["handover", "rekey", "switch"])
def test_an_entry_of_a_retired_kind_stops_at_the_gate(ann, bo, cy, kind):
    start_sealed(ann, bo, cy)
    game, forger = ann.game, stranger(ann, "forger")
    made = {"player": "Ann", "time": game.last_time}
    if kind == "rekey":
        retired_rekey(forger, "Ann", 1)
    else:
        handover = HandoverEntry(kind="handover", seat="Bo", **made)
        switch = SwitchEntry(kind="switch", left="0" * 64, gave_link=False, **made)
        entry = handover if kind == "handover" else switch
        forger.save.write_bytes(write_game(append(game, entry, keys_of(ann))))
    cy.refused(3, "disputed", "receive", forger.save)
    shutil.copy(forger.save, cy.save)
    cy.refused(3, "disputed", "send --text")


def test_a_strangers_request_cancels_no_handover(ann, bo, cy):
    start_sealed(ann, bo, cy)
    ann.ok("handover save.json Cy")
    (code,) = codes(ann)
    thief = stranger(ann, "thief")
    thief.ok("rekey --as Cy")
    bo.take_from(thief)
    bo.refused(2, "usage", "agree")
    assert bo.json("agree --code", code)["players"][2]["bot"] == "strong" and codes(bo) == []


def test_a_heap_of_requests_is_cut_to_a_few_and_the_owner_still_gets_through(ann, bo):
    start_sealed(ann, bo)
    flood = ann
    for number in range(2 * limits.REQUESTS_A_SEAT):
        flood = stranger(flood, f"flood{number}")
        flood.ok("rekey --as Ann")
    bo.take_from(flood)
    assert (len(bo.game.requests), bo.game.events) == (limits.REQUESTS_A_SEAT, ())
    laptop = stranger(bo, "laptop")
    laptop.ok("rekey --as Ann")
    bo.take_from(laptop)
    bo.ok("agree --code", codes(laptop)[-1])
    laptop.take_from(bo)
    laptop.play()


def test_looking_at_a_copy_with_a_retired_entry_binds_nobody(ann, bo):
    start_sealed(ann, bo)
    forger = stranger(ann, "forger")
    retired_rekey(forger, "Bo", 1)
    ann.ok("show", forger.save)
    ann.refused(3, "disputed", "receive", forger.save)
    assert ann.run("move save.json take 1,1").err.count("Warning") == 0 and ann.turn == 1


def test_the_loser_of_a_finished_game_cannot_take_the_winners_seat_unnoticed(ann, bo):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 15)
    finished = ann.save.read_bytes()
    bo.ok("undo")
    thief = stranger(bo, "thief")
    thief.ok("rekey --as Ann")
    bo.take_from(thief)
    bo.ok("agree")
    thief.take_from(bo)
    assert thief.json("resign")["winners"] == ["Bo"]
    refusal = ann.refused(3, "disputed", "receive", thief.save)
    assert "reopens the game" in refusal and "not this machine's" in refusal
    assert [path.read_bytes() for path in ann.folder.glob("save.rival-*")] == [thief.save.read_bytes()]
    shutil.copy(thief.save, ann.save)
    ann.ok(ann.refused(3, "disputed", "send --text").commands[0])
    assert ann.save.read_bytes() == finished
    ann.ok(refusal.commands[0])
    assert ann.game.hash == thief.game.hash
    assert [path.read_bytes() for path in ann.folder.glob("save.lost-*")] == [finished]


@pytest.mark.parametrize("saw_the_new_draw", [False, True])
def test_keeping_the_old_key_leaves_a_lasting_notice(ann, bo, saw_the_new_draw):
    start_sealed(ann, bo)
    pretender = twin(ann, "pretender")
    pretender.ok("rekey --as Ann")
    bo.take_from(pretender)
    if saw_the_new_draw:
        bo.ok("agree")
    ann.play()
    bo.take_from(ann, "--theirs")
    bo.play()
    ann.take_from(bo)
    play_rounds([ann, bo], 2)
    assert "asked for a new key for the seat of Ann, and that lapsed" in words(ann.board)


def test_nobody_can_be_named_as_a_double_signer_without_proof(ann, bo):
    start_sealed(ann, bo)
    ann.play()
    bo.take_from(ann)
    bo.play()
    first, turn = bo.game.log
    for rival in (first, first.model_copy(update={"note": "forged", "hash": "0" * 64})):
        side = LeftSide(head="0" * 64, gave_link=False, at=0, twin=json.dumps(rival.as_data()))
        with pytest.raises(OrbisError) as caught:
            append(bo.game.as_of(1), turn.model_copy(update={"left": [side]}), keys_of(bo))
        assert caught.value.code == "illegal-entry"


def test_theirs_takes_only_the_side_that_was_shown(game, bo, tmp_path):
    other = Machine(tmp_path, "other")
    share(game, bo, other)
    for machine, cell in ((game, "1,1"), (bo, "2,2"), (other, "3,3")):
        machine.ok("move save.json take", cell)
    (command,) = game.refused(3, "fork", "receive", bo.save).commands
    shutil.copy(other.save, bo.save)
    assert "take 3,3" in game.refused(3, "fork", command)
    bo.play()
    assert game.json(command)["turn"] == 2


def forged_request(game, secret, **fields):
    keys = Keys(f"{secret:064x}", game.position.last_turn)
    request = new_request(game, 0, (), game.last_time, keys).model_copy(update=fields)
    return request.model_copy(update={"signature": keys.sign(id_of(game, request))})


@pytest.mark.parametrize("agrees_first", [False, True])
def test_a_machine_that_asked_for_a_key_stops_when_the_seat_goes_elsewhere(ann, bo, agrees_first):
    start_sealed(ann, bo)
    laptop = stranger(ann, "laptop")
    laptop.ok("rekey --as Ann")
    if agrees_first:
        bo.take_from(laptop)
        bo.ok("agree")
    thief = stranger(bo, "thief")
    thief.ok("rekey --as Ann")
    bo.take_from(thief)
    bo.ok("agree")
    laptop.refused(3, "disputed", "receive", bo.save)


def test_requests_that_no_later_one_could_outrank_are_stopped(ann, bo):
    start_sealed(ann, bo)
    flood, game = stranger(ann, "flood"), ann.game
    forged = [forged_request(game, secret, number=limits.REQUEST_NUMBER) for secret in range(3)]
    flood.save.write_bytes(write_game(with_requests(game, forged)))
    bo.refused(3, "disputed", "receive", flood.save)


def test_a_strangers_calling_off_does_not_replace_a_signed_one(ann):
    ann.ok("new --sealed --players Ann,Bo")
    empty = ann.game
    ann.ok("join --as Ann")
    ann.ok("resign")
    signed = ann.game
    for year in range(2000, 2200):
        unsigned = append(empty, CancelEntry(kind="cancel", player="Bo", time=f"{year}-01-01T00:00:00Z"))
        assert compare(signed, unsigned).merged is compare(unsigned, signed).merged is signed


def test_a_save_that_one_player_swells_with_notes_is_stopped(ann, bo):
    start_sealed(ann, bo)
    ann.play()
    game, keys, note = ann.game, keys_of(ann), "\U0001f600" * limits.NOTE_LENGTH
    turn = game.log[0].model_copy(update={"note": note})
    undo = UndoEntry(kind="undo", player="Ann", time=game.last_time, back_to=0, seen=False, note=note)
    for entry in [undo, turn] * 135:
        game = append(game, entry, keys)
    ann.save.write_bytes(write_game(game))
    bo.refused(3, "disputed", "receive", ann.save)
