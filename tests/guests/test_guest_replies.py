"""What a guest's reply does, with a host who has no account."""

from contextlib import suppress

import pytest

from orbis_cli.guests.hosted_game import ANSWERS_A_DAY
from orbis_cli.store.memory import Memory
from tests.support.guests import key_of, moves_of, reply_to, tap_first_move, text_of, written
from tests.support.machine import words


def readers(mails):
    return sorted(mail["To"].addresses[0].addr_spec for mail in mails)


def test_a_reply_plays_once_and_only_its_note_is_passed_on(box, ann):
    reply = reply_to(box.last("Bo"), "Hi Ann,\n\nTake 1,1.\nnote Good luck\n\nSecret greetings")
    assert readers(box.hand_in(reply)) == ["bo@example.org", "cy@example.org"]
    assert box.hand_in(reply) == [] and ann.turn == 1
    (entry,) = ann.json("log")["log"]
    assert (entry["via"], entry["note"]) == ("Ann", "Good luck")
    assert "Good luck" in text_of(box.last("Cy")) and "Secret" not in text_of(box.last("Cy"))
    assert "Bo and Cy play by mail, hosted by Ann" in words(ann.board)


def test_keys_are_private_and_no_mail_names_a_command(box, ann):
    for name, text in [
        ("Bo", "help"),
        ("Bo", "rules"),
        ("Bo", "god love at A1"),
        ("Bo", "undo"),
        ("Cy", "take 1,1"),
    ]:
        assert box.say(name, text)
    box.say("Bo", "take 1,1")
    for mail in box.mails:
        assert mail["Auto-Submitted"].startswith("auto-") and not mail["Cc"]
        assert "orbis " not in text_of(mail) and " --" not in text_of(mail)
        others = [other.as_string() for other in box.mails if other["To"] != mail["To"]]
        assert key_of(mail) not in "".join([ann.save.read_text(), ann.board, *others])


@pytest.mark.parametrize("text", ["Maybe take 1,1 is best", "take 1,1\ntake 2,2", "Thanks!", "yes"])
def test_a_doubtful_reply_gets_a_question(box, ann, text):
    assert readers(box.say("Bo", text)) == ["bo@example.org"] and ann.turn == 0


def test_a_refused_move_gets_links_that_work(box, ann):
    (answer,) = box.say("Bo", "take 1,1 at C2")
    assert ann.turn == 0
    box.hand_in(tap_first_move(answer))
    assert ann.json("show")["last_move"].startswith("take 1,1")


def test_a_flip_that_the_guest_did_not_ask_for_takes_a_yes(box, ann):
    cells = [f"take {row},{column}" for row in "123" for column in "123"]
    costly = next(
        cell for cell in cells if "waste" in ann.json("move save.json --dry-run --as Bo", cell)["last_move"]
    )
    box.say("Bo", costly)
    assert ann.turn == 0
    box.say("Bo", "Yes.")
    assert "waste" in ann.json("show")["last_move"]


def test_a_resignation_takes_a_yes_and_everyone_gets_the_score(box, ann):
    box.say("Bo", "resign")
    assert not ann.game.over
    assert readers(box.say("Bo", "yes")) == ["bo@example.org", "cy@example.org"]
    assert "Cy wins" in text_of(box.last("Cy"))


def test_an_old_key_plays_nothing_even_after_an_undo(box, ann):
    first = box.last("Bo")
    box.say("Bo", "take 1,1")
    crossing = reply_to(box.last("Cy"), "take 2,2 waste")
    box.say("Bo", "undo")
    assert ann.turn == 0
    (board,) = box.hand_in(reply_to(first, "take 1,1"))
    box.hand_in(crossing)
    assert ann.turn == 0 and moves_of(board)
    box.hand_in(tap_first_move(board))
    assert ann.turn == 1


def test_an_answer_without_a_board_gives_no_key_to_the_unseen_present(box, ann):
    first = box.last("Bo")
    box.say("Bo", "take 1,1")
    box.say("Cy", "take 2,2 waste")
    (answer,) = box.hand_in(reply_to(first, "help"))
    box.hand_in(reply_to(answer, "take 1,1 waste"))
    assert ann.turn == 2


def test_the_subject_or_the_message_id_serves(box, ann):
    box.say("Bo", "take 1,1", subject="My move")
    box.hand_in(tap_first_move(box.last("Cy")))
    assert ann.turn == 2


def test_another_address_plays_nothing_and_the_one_on_record_is_told(box, ann):
    (told,) = box.say("Bo", "take 1,1", sender="bo@work.example")
    assert readers([told]) == ["bo@example.org"] and "bo@work.example" in text_of(told)
    assert ann.turn == 0 and "bo@work.example" in box.run.err
    box.say("Bo", "yes", sender="bo@work.example")
    assert ann.turn == 0
    box.say("Bo", "yes")
    assert ann.json("show")["last_move"].startswith("take 1,1")


@pytest.mark.parametrize("sender", ["Bo.Kim+games@GoogleMail.com", "bokim@gmail.com"])
def test_the_same_mailbox_may_be_written_another_way(box, ann, sender):
    ann.ok("address save.json Bo bo.kim@gmail.com")
    box.say("Bo", "take 1,1", sender=sender)
    assert ann.turn == 1


def test_a_relays_headers_block_no_move_and_a_robots_words_get_no_answer(box, ann):
    headers = {"List-Unsubscribe": "<mailto:x@example.org>", "Precedence": "bulk"}
    assert box.say("Bo", "Away until Monday", headers=headers) == []
    box.say("Bo", "take 1,1", headers=headers)
    assert ann.turn == 1


@pytest.mark.parametrize("taps", [True, False])
def test_a_signature_that_raises_doubt_costs_one_tap(box, ann, taps):
    motto = "\n\nBo\nOops, never mind. What about lunch?"
    (answer,) = box.say("Bo", f"take 1,1{motto}")
    assert ann.turn == 0 and "never mind" in text_of(answer)
    box.say("Bo", (moves_of(answer)[0] if taps else "yes") + motto)
    assert ann.json("show")["last_move"].startswith("take 1,1")


def test_a_slip_is_taken_back_from_the_same_mail_until_the_next_player_moves(box, ann):
    first = box.last("Bo")
    box.say("Bo", "take 1,1")
    box.hand_in(reply_to(first, "Oops, undo please"))
    assert ann.turn == 0
    (offer,) = box.hand_in(reply_to(first, "take 1,2"))
    box.say("Bo", "yes")
    assert ann.json("show")["last_move"].startswith("take 1,2")
    box.hand_in(reply_to(offer, "That was wrong"))
    box.say("Bo", "yes")
    assert ann.turn == 0
    second = box.last("Bo")
    box.say("Bo", "take 1,1")
    box.say("Cy", "take 2,2 waste")
    box.hand_in(reply_to(second, "undo"))
    assert ann.turn == 2


def test_a_former_guest_is_answered(box, ann):
    old = box.last("Bo")
    ann.ok("leave --as Bo")
    (answer,) = box.hand_in(reply_to(old, "take 1,1"))
    assert ann.turn == 0 and "no longer hosted" in text_of(answer)


def test_talk_reaches_the_guest_whom_the_game_waits_for(box, ann):
    box.say("Cy", "say Hurry up")
    assert "Hurry up" in text_of(box.last("Bo"))
    box.say("Bo", "take 1,1")
    assert ann.turn == 1


def test_a_made_up_key_gets_nothing(box, ann):
    box.collect()
    forged = written("bo@example.org", "ann@example.org", f"[{ann.game.id[:8]}-{'a' * 16}]", "take 1,1")
    assert ann.run("receive -", stdin=forged).status == 3
    assert box.collect() == [] and ann.turn == 0


@pytest.mark.parametrize("headers", [{"Auto-Submitted": "auto-replied"}, {"X-Autoreply": "yes"}])
def test_machines_are_neither_obeyed_nor_answered(box, ann, headers):
    assert box.say("Bo", "take 1,1", headers=headers) == []
    assert box.hand_in(box.last("Bo").as_bytes()) == [] and ann.turn == 0


def test_a_bounce_is_reported_to_the_host(box, ann):
    assert box.say("Bo", "No such user", sender="MAILER-DAEMON@example.org") == []
    assert "undelivered" in box.run.err


def test_stop_takes_any_key_and_holds_until_start(box, ann):
    old = box.last("Cy")
    box.say("Bo", "take 1,1")
    assert box.hand_in(reply_to(old, "stop")) == []
    ann.ok("send")
    assert readers(box.collect()) == ["bo@example.org"]
    assert readers(box.hand_in(reply_to(old, "help"))) == ["cy@example.org"]
    (board,) = box.hand_in(reply_to(old, "start"))
    assert moves_of(board)


def test_answers_are_capped_and_moves_still_play(box, ann):
    assert sum(len(box.say("Bo", "Ticket opened")) for _ in range(ANSWERS_A_DAY + 2)) == ANSWERS_A_DAY
    box.say("Bo", "take 1,1")
    assert ann.turn == 1


class Killed(BaseException):
    pass


def test_after_a_kill_at_any_write_the_reply_plays_once_and_all_is_sent(box, ann, monkeypatch):
    real_write = Memory._write
    for step in range(12):
        mover, other = ("Cy", "Bo") if step % 2 else ("Bo", "Cy")
        reply, left = tap_first_move(box.last(mover)), iter(range(step))

        def write(self, is_first, left=left):
            if next(left, None) is None:
                raise Killed
            real_write(self, is_first)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Memory, "_write", write)
            ann.run("receive -", stdin=reply)
        ann.ok("receive -", stdin=reply)
        assert ann.turn == step + 1 and len(box.collect()) >= 2
        assert moves_of(box.last(other)) and "Done" in text_of(box.last(mover))


def test_a_damaged_state_is_set_aside_and_the_guests_start_afresh(box, ann):
    box.collect()
    (ann.home / "games" / ann.game.id / "state.json").write_text("{")
    ann.ok(*ann.refused(3, "invalid", "send").commands)
    ann.ok("send")
    box.say("Bo", "take 1,1")
    assert ann.turn == 1


def test_a_guest_can_talk_out_of_turn_in_a_reply_to_an_old_mail(box, ann):
    old = box.last("Bo")
    box.say("Bo", "take 1,1")
    box.hand_in(reply_to(old, "Say Take your time, Cy"))
    box.hand_in(reply_to(old, "Away until tomorrow."))
    assert [(word["text"], bool(word["away"])) for word in ann.json("show")["words"]] == [
        ("Take your time, Cy", False),
        (None, True),
    ]
    box.say("Cy", "board")
    assert "Take your time" in text_of(box.last("Cy"))
    box.hand_in(tap_first_move(box.last("Cy")))
    assert ann.turn == 2


def test_a_rematch_keeps_the_guests_and_mails_them(box, ann):
    box.collect()
    ann.ok("rematch save.json")
    box.hand_in(tap_first_move(box.last("Cy")))
    assert (ann.turn, ann.json("show save-2.json")["turn"]) == (0, 1)


def test_a_note_beside_a_refused_move_goes_with_the_next(box, ann):
    box.say("Bo", "take 1,1 at C2\nsay Good luck")
    box.say("Bo", "take 1,1")
    assert ann.json("log")["log"][0]["note"] == "Good luck"
