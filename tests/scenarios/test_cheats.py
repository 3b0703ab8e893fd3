"""Each test plays a cheat, with the cheat's own secret and a program changed at will."""

import shutil
from collections import Counter
from contextlib import contextmanager

import pytest

import orbis_cli
from orbis_cli.errors import OrbisError
from orbis_cli.record import replay, turns
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import movers_position, turned_up
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append, opening
from orbis_cli.record.requests import with_consent, with_requests
from orbis_cli.record.save import GrantEntry
from orbis_cli.record.save_file import checks_of, write_game
from orbis_cli.record.seating import signed_join
from tests.support.games import edit_json, rehashed
from tests.support.machine import words
from tests.support.sealed import keys_of, play_rounds, start_sealed, tiles, twin
from tests.support.wording import ids_of

BAD_SIGNATURE = "The signature of {name} is missing or wrong."


@pytest.fixture(autouse=True)
def under_way(ann, bo):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)


def forge(machine, make):
    """Write the game that `make` builds with a program that checks no signature and no link."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replay, "is_signed", lambda *_: True)
        patch.setattr(turns, "is_link", lambda *_: True)
        machine.save.write_bytes(write_game(make(machine.game)))


@contextmanager
def refusal(code, template, naming=""):
    with pytest.raises(OrbisError) as raised:
        yield
    assert raised.value.code == code
    assert template in ids_of(raised.value)
    assert naming in raised.value.message


def drawn_for(machine, after):
    """The tile that the machine's player turns up in that game."""
    public = after.game
    return movers_position(public, keys_of(machine)).market[public.position.market.index(None)].id


def test_reading_the_save_for_the_next_tile(ann, bo):
    ann.play()
    text = ann.save.read_text()
    assert '"seed"' not in text and keys_of(bo).link(4) not in text
    assert all(list(stack) == sorted(stack) for stack in ann.game.position.stacks)
    assert None in tiles(ann.json("show"))


def test_replaying_a_turn_with_another_move_or_note(ann, bo):
    drawn = set()
    for n, move in enumerate(["take 1,1", "take 3,2 waste", "take 1,1 --note again"]):
        attempt = twin(ann, f"try{n}")
        attempt.ok(f"move save.json {move}")
        drawn.add(drawn_for(bo, attempt))
    assert len(drawn) == 1


def test_undo_and_redo_for_another_tile(ann, bo):
    ann.ok("move save.json take 1,1")
    first, seen = drawn_for(bo, ann), ann.game.turns[-1].before.market
    ann.ok("undo")
    assert tiles(ann.json("show")) == [tile.id for tile in seen]
    ann.ok("move save.json take 2,3")
    assert drawn_for(bo, ann) == first


def test_taking_a_god_to_learn_the_next_draw(ann, bo):
    ann.ok("move save.json god", ann.json("show")["gods"][0])
    assert ann.game.log[-1].link == keys_of(ann).link(3)
    bo.take_from(ann)
    bo.play()
    # Bo's link is out although nothing lay face down. The next draw needs one of Ann's that is not.
    assert bo.game.log[-1].link == keys_of(bo).link(4)
    assert keys_of(ann).link(5) not in bo.save.read_text() and None in tiles(bo.json("show"))


def test_moving_for_another_seat(ann, bo):
    ann.play()
    ann.refused(1, "no-secret", "move save.json take 1,1 --as Bo")
    fake = {"player": "Bo", "turn": 4, "move": "take 2,2 waste at right", "link": keys_of(ann).link(4)}
    forge(ann, lambda game: append(game, game.log[-1].model_copy(update=fake), keys_of(ann)))
    assert "signature of Bo" in bo.refused(3, "bad-signature", "receive", ann.save)


def test_changing_an_earlier_move_and_recomputing_the_hashes(ann, cy):
    def change(game):
        first = append(
            game.as_of(0), game.log[0].model_copy(update={"note": "I never said that"}), keys_of(ann)
        )
        return append(first, game.log[1])

    forge(ann, change)
    assert "signature of Bo" in cy.refused(3, "bad-signature", "verify", ann.save)


def test_stripping_the_signatures(ann, cy):
    edit_json(ann.save, lambda data: data["log"][1].pop("signature"))
    assert BAD_SIGNATURE in cy.refused(3, "bad-signature", "show", ann.save).ids


def test_passing_the_game_off_as_open(ann, bo):
    setup = ann.game.setup.model_copy(update={"sealed": False, "seed": "1"})
    ann.save.write_bytes(write_game(opening(setup.model_copy(update={"checks": checks_of(setup)}))))
    bo.refused(3, "altered", "receive", ann.save, "--theirs")
    shutil.copy(ann.save, bo.save)
    bo.refused(3, "altered", "move save.json take 1,1 --as Ann")


@pytest.mark.parametrize("source", ["earlier turn", "later turn", "another game"])
def test_reusing_a_link(ann, bo, source):
    ann.ok("move save.json take 2,2 waste")
    keys = keys_of(ann)
    link = {
        "earlier turn": keys.link(1),
        "later turn": keys.link(5),
        "another game": Keys("0" * 64, 30).link(3),
    }[source]
    forge(ann, lambda game: append(game.as_of(2), game.log[2].model_copy(update={"link": link}), keys))
    assert "by which Ann draws" in bo.refused(3, "bad-signature", "receive", ann.save)


def test_reusing_a_signature_from_another_turn(ann, bo):
    ann.play()
    edit_json(ann.save, lambda data: data["log"][2].update(signature=data["log"][0]["signature"]))
    assert BAD_SIGNATURE in bo.refused(3, "bad-signature", "receive", ann.save).ids


def test_reusing_a_join_from_another_game(ann, bo):
    other = orbis_cli.start("Ann,Bo", sealed=True)
    with refusal("bad-signature", "The join of {name} has a missing or wrong signature.", "join of Ann"):
        opening(other.setup, ann.game.joins)


def test_swapping_a_join(ann, bo, cy):
    game, fresh = ann.game, Keys("1" * 64, 30)
    with refusal("bad-signature", "The join of {name} has a missing or wrong signature.", "join of Bo"):
        opening(game.setup, [signed_join(opening(game.setup), "Ann", fresh), game.joins[1]])
    swapped = [game.joins[0], signed_join(game, "Bo", fresh)]
    with refusal("bad-signature", BAD_SIGNATURE, "signature of Ann"):
        rehashed(game, game.log, joins=swapped)
    bo.save.write_bytes(write_game(opening(game.setup, swapped)))
    assert "Bo joined twice" in ann.refused(3, "fork", "receive", bo.save)


def test_showing_two_histories(ann, bo):
    other = twin(ann, "other")
    ann.ok("move save.json take 1,1")
    other.ok("move save.json take 3,3")
    bo.take_from(ann)
    bo.play()
    bo.refused(3, "fork", "receive", other.save)
    shutil.copy(other.save, bo.save)
    bo.refused(3, "fork", "move save.json take 1,1")
    assert None in tiles(bo.json("show"))
    bo.take_from(other, "--theirs")
    bo.play()
    assert "Bo left another history for this one, and had already turned up a tile" in words(bo.board)
    other.take_from(bo)
    play_rounds([other, bo], 2)
    assert "Ann signed two different moves for turn 3" in words(bo.board)


def test_trying_keys_at_a_rekeying(ann, bo):
    first, second = twin(ann, "first"), twin(ann, "second")
    first.ok("rekey --as Ann")
    second.ok("rekey --as Ann")
    bo.take_from(first)
    bo.ok("agree")
    assert bo.json("receive", second.save)["requests"] == []
    moved = second.game.requests[0].model_copy(update={"consents": bo.game.log[-1].request.consents})
    with pytest.raises(OrbisError) as caught:
        with_requests(second.game, [moved])
    assert ids_of(caught.value) == ["The consent of {name} has a missing or wrong signature."]


def granted_with_value(game, keys, value):
    """The waiting request, granted by a Bo who picks the value of his consent."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Keys, "consent_value", lambda *_: value)
        request = with_consent(game, game.requests[0], "Bo", keys)
    return append(game, GrantEntry(kind="grant", player="Ann", time=game.last_time, request=request), keys)


def test_the_last_to_agree_cannot_choose_a_tile_by_trying_values(ann, bo):
    ann.play()
    ann.ok("rekey --as Ann")
    outcomes = [granted_with_value(ann.game, keys_of(bo), digest("try", n)) for n in range(8)]
    assert len({movers_position(outcome, keys_of(bo)).market for outcome in outcomes}) == 1
    assert len({outcome.seats[0].grant for outcome in outcomes}) == 8


def test_a_consent_cannot_be_swapped_once_the_new_key_has_played(ann, bo):
    ann.ok("rekey --as Ann")
    swapped = granted_with_value(ann.game, keys_of(bo), "0" * 64)
    bo.take_from(ann)
    bo.ok("agree")
    ann.take_from(bo)
    ann.play()
    with pytest.raises(OrbisError) as caught:
        replay.advance(swapped, ann.game.log[-1])
    assert caught.value.code == "altered"


def test_draws_are_uniform(ann):
    game = ann.game
    game = game._replace(position=game.position._replace(stacks=((), game.position.stacks[1], ())))
    cell, stack = game.position.market.index(None), game.position.stacks[1]
    counts = Counter(turned_up(game, digest("sample", n)).market[cell] for n in range(500 * len(stack)))
    chi_square = sum((counts[tile] - 500) ** 2 / 500 for tile in stack)
    assert len(stack) == 11 and chi_square < 29.6  # the 99.9th percentile at 10 degrees of freedom
