"""Taking guests on, and giving them up."""

import pytest

from tests.support.guests import Letterbox, moves_of, read_mail, reply_to, tap_first_move
from tests.support.sealed import share, tiles

PEOPLE = "Ann <ann@example.org>,Bo <bo@example.org>,Cy <cy@example.org>"


def hosts(machine):
    return [player["host"] for player in machine.json("show")["players"]]


def test_a_seat_has_one_host_who_can_give_it_up(box, ann, cy):
    cy.take_from(ann)
    cy.refused(1, "seat-taken", "host save.json Bo")
    reply = reply_to(box.last("Bo"), "take 1,1")
    ann.ok("leave --as Bo")
    assert len(box.hand_in(reply)) == 1 and ann.turn == 0
    cy.take_from(ann)
    cy.ok("host save.json Bo --as Di")
    assert hosts(cy) == ["Di", "Ann"]


def test_a_host_who_was_replaced_plays_nothing(box, ann, cy):
    cy.take_from(ann)
    cy.ok("host save.json Bo --force")
    ann.take_from(cy)
    assert len(box.say("Bo", "take 1,1")) == 1 and ann.turn == 0


def test_hosting_crosses_a_move_with_no_fork_and_travels_in_the_code(pair):
    ann, bo = pair
    bo.ok("host save.json Bo --as Di")
    ann.play()
    ann.ok("receive -", stdin=bo.ok("send --text").encode())
    assert hosts(ann) == [None, "Di"] and ann.turn == 1


def test_out_writes_the_mail_of_the_player_to_move_and_the_others_write_to_the_host(ann, cy):
    ann.ok("new --seed 1 --players", PEOPLE)
    ann.ok("join --as Ann")
    ann.ok("host save.json Cy")
    ann.play()
    ann.ok("send --out ../bo.eml")
    assert "bo@example.org" in read_mail((ann.folder.parent / "bo.eml").read_bytes())["To"]
    cy.ok("receive ../bo.eml")
    cy.ok("join --as Bo")
    cy.play()
    assert cy.json("send --out ../back.eml")["recipients"] == ["ann@example.org"]
    ann.ok("receive ../back.eml")
    assert moves_of(Letterbox(ann).last("Cy"))
    ann.ok("send --out cy.eml")
    assert moves_of(Letterbox(ann).last("Cy"))


def test_two_games_of_one_name_do_not_share_their_mail_files(box, ann):
    ann.ok("new other.json --players", "Bo <bo@example.org>,Cy <cy@example.org>")
    ann.ok("host other.json Bo Cy --send")
    assert len(box.collect()) == 4


def test_a_host_with_no_address_is_missed_until_they_give_one(ann, cy):
    ann.ok("new --players", PEOPLE)
    ann.ok("host save.json Ann --as Di")
    cy.take_from(ann)
    assert "no address for Di" in cy.run("send --out turn.eml").err
    ann.ok("config address di@example.org")
    ann.ok("host save.json Ann")
    cy.take_from(ann)
    assert "di@example.org" in cy.json("send --out turn.eml")["recipients"]


@pytest.fixture
def sealed(ann, bo):
    """Ann plays and hosts Cy. Bo has the program."""
    ann.ok("new --sealed --players", PEOPLE)
    ann.ok("join --as Ann")
    ann.ok("host save.json Cy")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    return Letterbox(ann)


def test_a_host_who_plays_is_not_shown_the_guests_tile(sealed, ann, bo):
    for mover in (ann, bo):
        mover.play()
        share(mover, ann, bo)
    assert None in tiles(ann.json("show"))
    assert ann.run("move save.json take 1,1").status == 1
    ann.ok("send")
    sealed.hand_in(tap_first_move(sealed.last("Cy")))
    bo.take_from(ann)
    assert bo.turn == 3 and bo.ok("verify")


def test_a_joined_seat_is_hosted_only_through_a_new_key_to_which_a_guest_agrees_too(sealed, ann, bo):
    ann.ok("host save.json Bo --send")
    ann.ok("agree")
    assert hosts(ann) == [None, None, "Ann"]
    sealed.say("Cy", "agree")
    assert hosts(ann) == [None, "Ann", "Ann"]
    ann.play("--send")
    sealed.hand_in(tap_first_move(sealed.last("Bo")))
    assert ann.turn == 2


@pytest.mark.usefixtures("quick_stand_in")
def test_a_guest_takes_the_seat_back_from_a_bot(sealed, ann, bo):
    bo.ok("handover save.json Cy")
    ann.take_from(bo)
    ann.ok("agree --send")
    sealed.say("Cy", "join")
    assert not ann.json("show")["players"][2]["bot"]


def test_bots_that_sit_last_in_a_sealed_game_are_played_for_the_guests(ann):
    ann.ok("config address ann@example.org")
    ann.ok("new --sealed --players", "Bo <bo@example.org>,Cy <cy@example.org>,bot:greedy")
    ann.ok("host save.json Bo Cy --send")
    box = Letterbox(ann)
    for name in ["Bo", "Cy"] * 15:
        box.hand_in(tap_first_move(box.last(name)))
    assert ann.game.over
