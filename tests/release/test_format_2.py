"""What release 0.2.0 stored opens whole, shows what it showed then, and can be played on.

tools/write_release_fixtures.py tells each case's story. What a machine remembered is checked only by what the
commands then do, so these tests hold whatever becomes of the machine's folder and of the save's format.
"""

import json
import shutil

import pytest

import orbis_cli
from tests.support.alerts import alert_server
from tests.support.git import is_clean
from tests.support.guests import moves_of, read_mail, reply_to, text_of
from tests.support.machine import Machine
from tests.support.stored import V2, cut_to, repoint

MANIFEST = json.loads((V2 / "manifest.json").read_bytes())
LEDGER = "games/*/guests/ledger.json"
MACHINES = [(case, player) for case, record in MANIFEST.items() for player in record]


def stored(case, player="Ann"):
    return V2 / case / player / "save.json"


def content_of(save):
    return json.loads(save.read_bytes())


def assert_as_released(today, released):
    assert cut_to(today, released) == released


def assert_shows(view, released):
    scores = {player["name"]: player["score"]["total"] for player in view["players"]}
    assert_as_released(view | {"hash": view["game"]["hash"], "scores": scores}, released)


def hash_of(machine):
    return machine.json("verify")["hash"]


def status_of(machine):
    (row,) = machine.json("status")["games"]
    return row


def assert_plays_on(*machines):
    """Each plays in the order given, and the others accept it."""
    for mover in machines:
        before = mover.json("log")["log"]
        mover.play()
        after = mover.json("log")["log"]
        assert len(after) > len(before) and after[: len(before)] == before
        for other in machines:
            if other is not mover:
                other.take_from(mover)
                assert hash_of(other) == hash_of(mover)


@pytest.fixture
def upgraded(tmp_path):
    """Makes the machine of a player who played under the release, and now runs today's program."""

    def machine_of(case, player="Ann", without=()):
        machine, source = Machine(tmp_path, player), V2 / case
        if (source / "shared.bundle").exists():
            machine.git("clone", "--bare", source / "shared.bundle", tmp_path / "shared.git")
            machine.git("init")
            shutil.copyfile(source / f"{player}.gitconfig", machine.folder / ".git" / "config")
            machine.git("fetch", "--update-head-ok", source / f"{player}.bundle", "refs/*:refs/*")
            machine.git("reset", "--hard")
        shutil.copytree(source / player, machine.folder, dirs_exist_ok=True)
        shutil.copytree(source / f"{player}-home", machine.home, ignore=shutil.ignore_patterns(*without))
        repoint(machine.home, f"/tmp/orbis-release/{case}/{player}/", machine.folder)
        return machine

    return machine_of


@pytest.fixture(scope="module")
def servers():
    """Imported late, so that a system without them skips only the tests that need them."""
    from tests.support import mail_servers

    return mail_servers


@pytest.fixture
def authority(servers, tmp_path):
    return servers.Authority(tmp_path)


@pytest.fixture
def postman(servers, authority):
    with servers.smtp_server(authority, "none") as server:
        yield server


@pytest.fixture
def with_mailbox(upgraded, servers, authority, monkeypatch):
    """Makes Ann's machine, and her mailbox as it was."""
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", servers.PASSWORD)
    with servers.dovecot(authority) as mailboxes:

        def machine_of(case, without=()):
            ann = upgraded(case, without=without)
            ann.ok("config imap-port", mailboxes.port)
            ann.ok("config ca-file", authority.file)
            for mail in sorted((V2 / case / "inbox").iterdir()):
                mailboxes.deliver("ann@example.org", mail.read_bytes())
            return ann, mailboxes

        yield machine_of


def pushed_hash(machine):
    machine.git("clone", "../shared.git", "../pushed")
    return machine.json("verify ../pushed/save.json")["hash"]


@pytest.mark.parametrize(
    ("case", "granted", "turn_fields"),
    [
        ("open-history", {"handover"}, {"note", "by", "bot", "via"}),
        ("sealed-history", {"handover", "rekey"}, {"note", "bot", "via", "link", "left"}),
    ],
)
def test_the_fixtures_hold_every_kind_of_entry_and_record(case, granted, turn_fields):
    save = content_of(stored(case))
    log = save["log"]
    assert save["version"] == 2
    assert {entry["kind"] for entry in log} == {"turn", "undo", "resign", "grant", "return"}
    assert {entry["request"]["kind"] for entry in log if entry["kind"] == "grant"} == granted
    assert turn_fields <= {field for entry in log if entry["kind"] == "turn" for field in entry}
    assert any("note" in entry for entry in log if entry["kind"] == "undo")
    assert len(save["requests"]) > len(MANIFEST[case]["Ann"]["public"]["requests"]) > 0
    assert save["hostings"]
    assert {"text", "away"} <= {field for saying in save["sayings"] for field in saying}


def test_the_fixtures_hold_the_rest_of_format_2():
    assert content_of(stored("sealed-cancelled"))["log"][-1]["kind"] == "cancel"
    assert content_of(stored("open-study"))["origin"]["moves"]
    save = content_of(stored("open-master"))
    assert save["pace"] and save["language"] == "ko" and save["players"][-1]["needs_format"] == 2


@pytest.mark.parametrize(("case", "player"), MACHINES)
def test_a_save_shows_what_it_showed(ann, case, player):
    shutil.copyfile(stored(case, player), ann.save)
    assert_shows(ann.json("show"), MANIFEST[case][player]["public"])
    assert_as_released(ann.json("verify"), MANIFEST[case][player]["verify"])
    assert ann.save.read_bytes() == stored(case, player).read_bytes()


@pytest.mark.parametrize("command", ["show", "status", "verify", "log", "join --as Ann"])
def test_looking_at_an_older_save_changes_neither_it_nor_its_board(upgraded, command):
    ann = upgraded("open-history")
    ann.ok("show")
    board = ann.board.replace("ORBIS ", "ORBIS  ", 1)  # as another release might have drawn it
    ann.save.with_suffix(".txt").write_bytes(board.encode())
    ann.ok(command)
    assert (ann.save.read_bytes(), ann.board) == (stored("open-history").read_bytes(), board)


@pytest.mark.parametrize("case", MANIFEST)
def test_python_loads_and_saves_a_game(ann, case):
    orbis_cli.save(orbis_cli.load(stored(case)), ann.save)
    assert_shows(orbis_cli.view(orbis_cli.load(ann.save)), MANIFEST[case]["Ann"]["public"])


@pytest.mark.parametrize(("case", "player"), MACHINES)
def test_a_machine_knows_what_it_knew(upgraded, case, player):
    machine, released = upgraded(case, player), MANIFEST[case][player]
    rows = {row["file"]: row for row in machine.json("status")["games"]}
    assert len(rows) == len(released["status"])
    for row in released["status"]:  # without its sentences
        row = row | ({"my_turn": False} if row["out_of_date"] else {})  # no move can be made in it
        assert_as_released(rows[row["file"]], {key: row[key] for key in row.keys() - {"state", "warnings"}})
    assert_shows(machine.json("show"), released["private"])
    assert_as_released(machine.json("address save.json"), released["addresses"])


@pytest.mark.parametrize("case", ["open-history", "open-master", "open-study"])
def test_an_open_game_plays_on(upgraded, case):
    assert_plays_on(upgraded(case))


def test_the_master_still_plays_its_seat(upgraded):
    ann = upgraded("open-master")
    ann.play()
    ann.play("--as", "민수")
    assert ann.json("show")["turn"] == MANIFEST["open-master"]["Ann"]["public"]["turn"] + 3


def test_a_sealed_game_plays_on_after_every_kind_of_entry(upgraded):
    assert_plays_on(*(upgraded("sealed-history", player) for player in ("Cy", "Ann", "Bo")))


def test_a_game_that_was_called_off_stays_so(upgraded):
    upgraded("sealed-cancelled").refused(1, "game-over", "move save.json take 1,1")


@pytest.mark.parametrize(
    ("case", "player", "seat"), [("open-history", "Ann", 2), ("sealed-history", "Bo", 0)]
)
def test_a_waiting_handover_is_granted(upgraded, case, player, seat):
    machine = upgraded(case, player)
    machine.ok("join --as Bo")
    view = machine.json("agree --as Bo")
    assert (view["players"][seat]["bot"], view["requests"]) == ("strong", [])
    machine.ok("verify")


def test_a_waiting_key_is_granted(upgraded):
    ann, bo = upgraded("sealed-rekey", "Ann"), upgraded("sealed-rekey", "Bo")
    ann.refused(1, "no-secret", "move save.json take 1,1")
    bo.ok("agree")
    ann.take_from(bo)
    assert_plays_on(ann, bo)


@pytest.mark.parametrize("case", ["open-history", "sealed-history"])
def test_a_turn_code_brings_an_earlier_save_up_to_date(ann, case):
    shutil.copyfile(V2 / case / "earlier.json", ann.save)
    assert ann.json("receive -", stdin=(V2 / case / "code.txt").read_bytes())["result"] == "further"
    assert_shows(ann.json("show"), MANIFEST[case]["Ann"]["public"])


def test_an_exported_seat_is_imported(upgraded, bo):
    view = bo.json("seat import", V2 / "sealed-history" / "Bo.seat")
    assert_shows(view, MANIFEST["sealed-history"]["Bo"]["private"])
    assert_plays_on(upgraded("sealed-history", "Cy"), upgraded("sealed-history", "Ann"), bo)


@pytest.mark.parametrize("case", ["open-history", "sealed-history"])
def test_a_machine_refuses_an_old_copy_and_restores_the_newest(upgraded, case):
    ann = upgraded(case)
    shutil.copyfile(V2 / case / "earlier.json", ann.save)
    ann.refused(3, "out-of-date", "move save.json take 1,1")
    ann.save.unlink()
    ann.ok("restore")
    assert hash_of(ann) == MANIFEST[case]["Ann"]["verify"]["hash"]


def test_the_spare_notes_still_save_a_secret(upgraded):
    ann, bo = upgraded("fork-left", "Ann"), upgraded("fork-left", "Bo")
    (notes,) = ann.home.glob("games/*/notes.json")  # as the release left it: nothing has run here yet
    notes.write_bytes(b"")
    ann.ok("restore save.json")
    assert_as_released(ann.json("address save.json"), MANIFEST["fork-left"]["Ann"]["addresses"])
    assert_plays_on(ann, bo)


def test_a_second_file_is_still_known(upgraded):
    ann = upgraded("second-file")
    played = ann.json("verify copy.json")["hash"]
    (ann.folder / "copy.json").unlink()
    assert "copy.json" in ann.refused(3, "out-of-date", "move save.json take 1,1")
    ann.ok("restore --yes")
    assert hash_of(ann) == played


def test_the_next_turn_tells_of_the_side_that_was_left(upgraded):
    ann, bo = upgraded("fork-left", "Ann"), upgraded("fork-left", "Bo")
    (lost,) = ann.folder.glob("save.lost-*.json")
    head = content_of(lost)["log"][-1]["hash"]
    assert_plays_on(ann, bo)
    assert [side["head"] for side in bo.json("log")["log"][-2]["left"]] == [head]


def test_only_the_side_that_was_shown_is_taken_at_once(upgraded):
    ann = upgraded("fork-shown")
    ann.refused(3, "fork", "receive --theirs", V2 / "fork-shown" / "other-side.json")


def test_a_fork_is_settled(upgraded):
    ann, bo = upgraded("fork-shown", "Ann"), upgraded("fork-shown", "Bo")
    assert ann.json("receive --theirs", bo.save)["result"] == "switched"
    assert status_of(ann)["fork"] is None
    assert_plays_on(ann, bo)


def test_a_reported_fork_and_bad_mail_are_not_reported_again(with_mailbox):
    ann, _ = with_mailbox("fork-shown", without=["index.json"])  # which every new release makes afresh
    (rival,) = ann.folder.glob("save.rival-*.json")
    rival.unlink()  # or this file alone would show that the fork is known
    fetched = ann.json("fetch")
    assert (fetched["games"], fetched["passed_over"]) == ([], [])
    assert ann.json("watch --once")["alerts"] == []


def test_a_mail_goes_on_in_its_thread(upgraded):
    (thread,) = (V2 / "open-history" / "Ann-home" / "mail" / "threads").iterdir()
    ann = upgraded("open-history")
    ann.play()
    ann.ok("send --out turn.eml")
    assert thread.read_text() in read_mail((ann.folder / "turn.eml").read_bytes())["References"]


def test_fetched_turns_are_still_unseen(upgraded):
    ann = upgraded("git-unseen")
    ann.refused(3, "unseen-turns", "move save.json take 1,1")
    ann.play("--push")
    assert pushed_hash(ann) == hash_of(ann)


def test_an_alert_is_not_given_again(upgraded):
    ann = upgraded("git-unseen")
    with alert_server() as channel:
        ann.ok("config notify", channel.url)
        assert ann.json("watch --once")["alerts"] == channel.taken() == []


def test_a_push_that_failed_is_made_unasked(upgraded):
    ann = upgraded("git-unpushed")
    ann.ok("watch --once")
    assert pushed_hash(ann) == MANIFEST["git-unpushed"]["Ann"]["verify"]["hash"]
    assert not status_of(ann)["unsent"]


def mailed(postman):
    """Who got a mail since the last call, and the mail that each answers."""
    mails, postman.mails = postman.mails, []
    return sorted((mail["To"].addresses[0].display_name, mail["In-Reply-To"] or "") for mail in mails)


def id_of(file):
    return read_mail(file.read_bytes())["Message-ID"]


def bos_reply(case):
    mail = read_mail((V2 / case / "to-Bo.eml").read_bytes())
    return reply_to(mail, moves_of(mail)[0])


def assert_bo_has_played_once(ann):
    turns = [entry for entry in ann.json("log")["log"] if entry["kind"] == "turn"]
    assert [(turn["player"], turn.get("via")) for turn in turns] == [("Ann", None), ("Bo", "Ann")]
    ann.ok("verify")


def test_a_host_sends_the_owed_mail_once_and_plays_the_reply_to_an_open_key(with_mailbox, postman):
    ann, mailboxes = with_mailbox("host-by-mail")
    ann.ok("config smtp-port", postman.port)
    ann.ok("fetch")
    assert mailed(postman) == [("Cy", id_of(V2 / "host-by-mail" / "inbox" / "2.eml"))]
    ann.ok("fetch")
    assert mailed(postman) == []

    mailboxes.deliver("ann@example.org", bos_reply("host-by-mail"))
    ann.ok("fetch")
    assert [name for name, _ in mailed(postman)] == ["Bo", "Cy"]
    ann.ok("fetch")
    assert mailed(postman) == []
    assert_bo_has_played_once(ann)


def test_a_host_makes_the_owed_push_and_mail_once(upgraded, postman):
    ann, from_cy = upgraded("host-by-git"), V2 / "host-by-git" / "from-Cy.eml"
    ann.ok("config smtp-port", postman.port)
    ann.ok("watch --once")
    assert mailed(postman) == [("Cy", id_of(from_cy))]
    ann.ok("watch --once")
    ann.ok("receive", from_cy)
    assert mailed(postman) == []
    assert pushed_hash(ann) == hash_of(ann) == MANIFEST["host-by-git"]["Ann"]["verify"]["hash"]


def test_a_reply_that_comes_first_is_played_and_brings_out_what_was_owed(upgraded, postman):
    ann, reply = upgraded("host-by-git"), bos_reply("host-by-git")
    ann.ok("config smtp-port", postman.port)
    assert ann.json("receive -", stdin=reply)["to_move"] == "Cy"
    ann.ok("receive -", stdin=reply)
    answers = [("Bo", read_mail(reply)["Message-ID"]), ("Cy", id_of(V2 / "host-by-git" / "from-Cy.eml"))]
    assert mailed(postman) == answers
    assert_bo_has_played_once(ann)
    assert pushed_hash(ann) == hash_of(ann)


def edit(machine, pattern, **changes):
    """Make one of the release's files say what it could have said."""
    (file,) = machine.home.glob(pattern)
    file.write_text(json.dumps(content_of(file) | changes))


def ledger_of(machine):
    return content_of(next(machine.home.glob(LEDGER)))


@pytest.mark.parametrize("case", ["host-by-git", "git-unseen", "sealed-history"])
def test_the_old_files_go_with_the_first_change(upgraded, case):
    ann = upgraded(case)
    old = ("games/*/notes.json", "games/*/spare.json", "games/*/guests", "contacts/*", "mail/threads/*")
    ann.ok("status")
    assert next(ann.home.glob(old[0]))
    seats = orbis_cli.Session(ann.save, home=ann.home).look(shows=False).seats
    ann.ok("address save.json Bo new@example.org")
    assert [file for pattern in (*old, f"alerts/{ann.game.id}") for file in ann.home.glob(pattern)] == []
    assert orbis_cli.Session(ann.save, home=ann.home).look().seats == seats != ()


@pytest.mark.parametrize("was_played", [True, False])
def test_a_reply_that_the_release_was_killed_at_is_played_once(upgraded, postman, was_played):
    ann, from_cy = upgraded("host-by-git"), V2 / "host-by-git" / "from-Cy.eml"
    ann.ok("config smtp-port", postman.port)
    acting = {"reply": ledger_of(ann)["handled"][0], "guest": "Cy", "entries": len(ann.game.events)}
    acting |= {"sayings": 0 if was_played else 1, "in_reply_to": id_of(from_cy)}
    edit(ann, LEDGER, acting=acting, handled=[], outbox=[])
    ann.ok("receive", from_cy)
    assert len(ann.game.sayings) == (1 if was_played else 2)
    assert mailed(postman).count(("Cy", id_of(from_cy))) == 1


def test_a_mail_that_the_release_owed_to_the_players_goes_out_once(upgraded, postman):
    """There a push cleared the note of what was unsent, and only the ledger knew of the mail."""
    ann = upgraded("sealed-history")
    for key, value in {"host": "127.0.0.1", "port": postman.port, "security": "none"}.items():
        ann.ok(f"config smtp-{key} {value}")
    edit(ann, LEDGER, owes_table_mail=True)
    edit(ann, "games/*/notes.json", unsent="", addresses={"Bo": "bo@example.org"})
    assert status_of(ann)["unsent"]
    for _ in range(2):
        ann.ok("watch --once")
    assert sum("bo@example.org" in each.rcpt_tos for each in postman.envelopes) == 1


def test_a_guest_who_had_stopped_the_mail_gets_none(upgraded, postman):
    ann = upgraded("host-by-git")
    ann.ok("config smtp-port", postman.port)
    edit(
        ann, LEDGER, guests=ledger_of(ann)["guests"] | {"Cy": {"welcomed": True, "stopped": True}}, outbox=[]
    )
    ann.ok("receive -", stdin=bos_reply("host-by-git"))
    assert ann.json("show")["to_move"] == "Cy" and [name for name, _ in mailed(postman)] == ["Bo"]


def test_the_first_word_after_the_upgrade_reaches_the_guests_and_older_ones_do_not(upgraded, postman):
    ann = upgraded("host-by-git")
    ann.ok("config smtp-port", postman.port)
    edit(ann, LEDGER, outbox=[])
    ann.ok("say save.json zebra --as Ann --send")
    assert [("zebra" in text_of(mail), "train" in text_of(mail)) for mail in postman.mails] == [
        (True, False)
    ] * 2


def test_a_turn_that_the_release_pushed_leaves_the_clone_clean(upgraded, bo):
    upgraded("git-unseen")
    bo.git("clone", "../shared.git", ".")
    bo.git("reset", "--hard", "HEAD~")
    before = bo.turn
    bo.ok("sync")
    assert bo.turn > before and is_clean(bo)
    bo.ok("show")
    assert is_clean(bo)
