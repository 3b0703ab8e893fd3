"""What a session's methods answer with."""

import io

import pytest

import orbis_cli
from orbis_cli import OrbisError, Session, facts


def session_of(machine, **options):
    return Session(machine.save, home=machine.home, **options)


def test_a_move_tells_of_itself_and_then_of_the_bots_answer(ann):
    session = session_of(ann)
    assert session.new(orbis_cli.start("Ann,bot:greedy", seed=1)).facts_of(facts.Started)
    assert facts.SeatTaken("Ann") in session.join("Ann").facts
    assert session.play("take 1,1", dry_run=True).result == "dry-run" and ann.turn == 0
    report = session.play("take 1,1")
    assert [each.origin for each in report.facts_of(facts.Logged)] == ["own", "bot"]
    assert (report.result, report.seats, report.warnings) == ("changed", (0,), ())
    assert session.log().items() <= ann.json("log").items()
    assert session.verify()["hash"] == report.game.hash


def test_facts_are_frozen_values():
    fact = facts.Mailed(("bo@example.org",))
    assert fact == facts.Mailed(addresses=("bo@example.org",)) != facts.ServedByGit(("bo@example.org",))
    with pytest.raises(AttributeError):
        fact.addresses = ()


def test_a_caution_is_a_warning_or_else_a_question(pair):
    ann, _ = pair
    copy = ann.folder / "copy.json"
    copy.write_bytes(ann.save.read_bytes())

    def refuse(_):
        raise KeyError

    with pytest.raises(KeyError):
        Session(copy, home=ann.home, confirm=refuse).play("take 1,1")
    report = Session(copy, home=ann.home).play("take 1,1")
    assert report.facts_of(facts.SecondFile) and report.warnings and report.game.position.turn == 1


def test_a_word_travels_as_text(pair):
    ann, bo = map(session_of, pair)
    assert [each.saying.text for each in ann.say("Hello").facts_of(facts.Said)] == ["Hello"]
    (paste,) = ann.send(text=True).facts_of(facts.TextToPaste)
    report = bo.receive(io.BytesIO(paste.text.encode()))
    assert report.result == "further" and report.game.sayings[0].text == "Hello"


def test_a_guest_is_hosted_mailed_and_kept_for_the_rematch(game):
    session = session_of(game)
    session.join("Ann")
    assert session.address("Bo", "bo@example.org").addresses["Bo"] == "bo@example.org"
    assert {facts.GuestsTaken(("Bo",)), facts.GuestsNotWelcomed()} <= set(session.host("Bo").facts)
    (mail,) = session.send().facts_of(facts.MailWritten)
    assert mail.guest == "Bo" and mail.file.exists()
    session.resign()
    report = session.rematch()
    assert report.path.name == "save-2.json" and facts.GuestsTaken(("Bo",)) in report.facts


def test_a_seat_goes_to_another_machine(pair, cy, tmp_path):
    ann, file = session_of(pair[0]), tmp_path / "Ann.seat"
    assert facts.SeatExported("Ann", file) in ann.export_seat(file).facts
    assert ann.leave().seats == ()
    assert session_of(cy).import_seat(file).seats == (0,)


def test_a_lost_save_is_restored(pair):
    session = session_of(pair[0])
    played = session.auto("random").game
    session.path.unlink()
    assert session.restore().facts_of(facts.Restored) and pair[0].game.hash == played.hash


def test_a_push_that_fails_carries_the_report_of_the_move(clones, remote):
    away = remote.rename(remote.with_name("away"))
    with pytest.raises(OrbisError) as caught:
        session_of(clones[0], push=True).play("take 1,1")
    assert (caught.value.code, caught.value.report.result) == ("git-failed", "changed")
    away.rename(remote)
    assert facts.Pushed() in session_of(clones[0]).sync().facts
    assert session_of(clones[1]).sync().result == "further"
