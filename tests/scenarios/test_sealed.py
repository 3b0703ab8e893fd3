import json
import os
import stat

import pytest

from tests.support.machine import Machine, words
from tests.support.sealed import play_rounds, share, start_sealed, tiles


def test_sealed_refuses_a_seed_and_needs_two_people(ann):
    ann.refused(2, "usage", "new --sealed --seed 1")
    ann.refused(2, "usage", "new --sealed --players Ann,bot:greedy")


def test_the_first_player_joins_first_and_the_others_in_any_order(ann, bo, cy):
    ann.ok("new --sealed --players Ann,Bo,Cy")
    bo.take_from(ann)
    assert "Ann joins first" in bo.refused(1, "not-joined", "join --as Bo")
    ann.ok("join --as Ann")
    joined = ann.save.read_bytes()
    ann.ok("join --as Ann")
    assert ann.save.read_bytes() == joined
    assert "orbis join save.json --as Cy" in ann.board
    assert "Bo and Cy" in ann.refused(1, "not-joined", "move save.json take 1,1")
    share(ann, bo, cy)
    cy.ok("join --as Cy")
    bo.ok("join --as Bo")
    bo.take_from(cy)
    share(bo, ann, cy)
    assert ann.board == bo.board == cy.board and f"fingerprint: {ann.game.fingerprint}" in ann.board
    assert None not in tiles(ann.json("show")) and set(tiles(bo.json("show"))) == {None}


def test_a_secret_stays_at_home_and_only_its_owner_can_read_it(ann, bo):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)
    (state,) = ann.home.glob("games/*/state.json")
    secret = json.loads(state.read_text())["seats"]["Ann"][0]
    assert all(secret.encode() not in path.read_bytes() for path in ann.folder.rglob("*") if path.is_file())
    assert os.name != "posix" or {stat.S_IMODE(path.stat().st_mode) for path in ann.home.rglob("*")} == {
        0o600,
        0o700,
    }


def test_the_refill_is_seen_only_in_the_next_movers_terminal(ann, bo):
    start_sealed(ann, bo)
    assert tiles(ann.json("move save.json take 1,1"))[0] is None
    tile = tiles(bo.json("receive", ann.save))[0]
    assert tile and tiles(bo.json("show"))[0] == tile
    assert any(move.startswith("take 1,1") for move in bo.json("moves")["moves"])
    assert (
        tiles(ann.json("show"))[0]
        is tiles(ann.json("show --as Bo"))[0]
        is tiles(bo.json("show --public"))[0]
        is None
    )
    assert bo.board == ann.board and "1,1 face down" in bo.board and "1,1 face down" in bo.ok("send --text")
    for file in ("b.svg", "b.html"):
        bo.ok("render -o", file)
        assert "face down" in (bo.folder / file).read_text()
        bo.ok("render --as Bo -o", file)
        assert "face down" not in (bo.folder / file).read_text()
    assert bo.json("move save.json take 1,1")["players"][1]["pyramid"]["A1"]["tile"] == tile


def test_a_machine_with_two_seats_turns_up_only_on_request(ann):
    ann.ok("new --sealed --players Ann,Bo")
    ann.ok("join --as Ann")
    assert "no secrets from each other" in ann.run("join --as Bo").err
    assert None in tiles(ann.json("show")) and None not in tiles(ann.json("show --as Ann"))
    ann.refused(1, "face-down", "move save.json take 1,1 --dry-run")
    ann.refused(1, "face-down", "hint")


def test_undo_says_when_a_tile_was_known(ann, bo):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)
    bo.ok("undo")
    ann.take_from(bo)
    ann.ok("undo")
    assert [entry["seen"] for entry in ann.json("log")["log"][2:]] == [False, True]
    assert "was known" in words(ann.board)


def test_an_undo_that_crosses_the_next_move_loses(ann, bo):
    start_sealed(ann, bo)
    ann.play()
    bo.take_from(ann)
    bo.play()
    ann.ok("undo")
    assert "Ann's undo came too late" in bo.refused(3, "fork", "receive", ann.save)
    ann.take_from(bo, "--theirs")
    assert ann.game.hash == bo.game.hash
    ann.play()
    assert "Ann left another history for this one, and had turned up no tile" in bo.take_from(ann)
    play_rounds([bo], 1)
    ann.take_from(bo)
    play_rounds([ann, bo], 1)


def test_a_seat_moves_to_a_second_computer_with_its_memory(ann, bo, tmp_path):
    start_sealed(ann, bo)
    old = ann.save.read_bytes()
    play_rounds([ann, bo], 1)
    (keep_a_copy,) = ann.refused(1, "only-secret", "leave").commands
    assert keep_a_copy.startswith("seat export save.json -o ")
    ann.ok("seat export -o ann.secret")
    ann.refused(3, "exists", "seat export -o ann.secret")
    ann.ok("leave --forget-secret")
    ann.refused(1, "no-secret", "move save.json take 1,1")
    laptop = Machine(tmp_path, "laptop")
    laptop.ok("seat import", ann.folder / "ann.secret")
    (laptop.folder / "old.json").write_bytes(old)
    laptop.refused(3, "out-of-date", "move old.json take 1,1")
    laptop.play()
    bo.take_from(laptop)
    laptop.refused(3, "not-orbis", "seat import save.json")


def test_a_lost_secret_gets_a_new_key_and_consents_combine(ann, bo, cy, tmp_path):
    start_sealed(ann, bo, cy)
    play_rounds([ann, bo, cy], 1)
    laptop = Machine(tmp_path, "laptop")
    laptop.take_from(bo)
    laptop.refused(1, "seat-taken", "join --as Ann")
    laptop.ok("rekey --as Ann")
    laptop.refused(1, "no-secret", "move save.json take 1,1")
    share(laptop, bo, cy)
    assert "asked to replace" in ann.run("receive", laptop.save).err
    bo.ok("agree")
    cy.ok("agree")
    laptop.take_from(bo)
    laptop.refused(1, "no-secret", "move save.json take 1,1")
    laptop.take_from(cy)
    assert "not this machine's" in ann.refused(3, "disputed", "receive", laptop.save)
    ann.take_from(laptop, "--theirs")
    ann.refused(1, "no-secret", "move save.json take 1,1")
    cy.take_from(laptop)
    cy.refused(1, "cannot-undo", "undo")
    play_rounds([laptop, bo, cy], 2)
    assert "the seat of Ann got a new key" in words(bo.board)


def test_verify_tells_a_stranger_who_signed_what(ann, bo, cy):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)
    out = cy.ok("verify", ann.save)
    assert "signed by Bo: 2. Bo" in out and ann.game.fingerprint in out


def test_a_bots_turn_enters_with_the_next_persons_move_and_is_undone_with_it(ann, bo):
    start_sealed(ann, bo, players="bot:random,Ann,bot:greedy,Bo")
    assert (ann.turn, ann.json("show")["turn"]) == (0, 1) and f"--after {ann.game.short_hash}" in ann.board
    view = ann.json("move save.json take 1,1 --turn 2")
    assert (view["turn"], tiles(view)[0], view["waiting_for"]) == (2, None, ["Bo"])
    ann.refused(1, "no-secret", "auto")
    bo.take_from(ann)
    bo.play()
    assert [signed["signer"] for signed in bo.json("verify")["signatures"]] == ["Ann", "Ann", "Bo", "Bo"]
    assert bo.json("undo")["turn"] == 2


def test_a_bot_that_sits_last_is_finished_by_the_first_person(ann, bo):
    start_sealed(ann, bo, players="Ann,Bo,bot:greedy")
    play_rounds([ann, bo], 15)
    assert "orbis auto save.json" in ann.board
    ann.refused(1, "wrong-player", "move save.json take 1,1")
    assert ann.json("auto")["over"]


@pytest.mark.parametrize(("behind", "works"), [(2, True), (3, False)])
def test_a_sealed_code_carries_two_rounds(ann, bo, cy, behind, works):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)
    cy.take_from(ann)
    play_rounds([ann, bo], behind)
    text = ann.ok("send --text").encode()
    if works:
        assert cy.json("receive -", stdin=text)["turn"] == 6
    else:
        assert "attached save" in cy.refused(3, "needs-save", "receive -", stdin=text)


def test_joins_travel_in_the_turn_code(ann, bo):
    ann.ok("new --sealed --players Ann,Bo")
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    assert "Bo joined" in ann.ok("receive -", stdin=bo.ok("send --text").encode())
