"""Whatever is owed to a remote, a player or a guest arrives, and arrives once."""

import cProfile
import itertools
import mailbox
import os
import shutil
from contextlib import contextmanager, suppress
from unittest import mock

import pytest

from orbis_cli import Folder, OrbisError, Session, facts
from orbis_cli.exchange.passing_on import PassingOn
from orbis_cli.guests import send
from orbis_cli.mail import smtp, turn_mail
from orbis_cli.store import files, memory
from tests.support.git import subjects
from tests.support.guests import Letterbox, moves_of, read_mail, reply_to, text_of
from tests.support.mail_servers import PASSWORD, Authority, dovecot, free_port, smtp_server


class Post:
    """One server for everyone. It refuses any address that starts with "nobody"."""

    def __init__(self, server):
        self.server = server

    def open_account(self, machine):
        machine.ok("config address", f"{machine.name.lower()}@example.org")
        for key, value in {"host": "127.0.0.1", "port": self.server.port, "security": "none"}.items():
            machine.ok(f"config smtp-{key} {value}")

    def to(self, name):
        address = f"{name.lower()}@example.org"
        return [read_mail(each.content) for each in self.server.envelopes if address in each.rcpt_tos]

    def clear(self):
        self.server.envelopes.clear()

    @contextmanager
    def down(self):
        self.server.verdict = "451 try again later"
        yield
        self.server.verdict = None


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    for module, name in ((send, "light_png_of"), (turn_mail, "png_of")):
        monkeypatch.setattr(module, name, lambda svg: b"picture")


@pytest.fixture
def post(ann, tmp_path):
    """Ann has an account there."""
    with smtp_server(Authority(tmp_path), "none") as server:
        Post(server).open_account(ann)
        yield Post(server)


def start(machine, names, *flags, guests=""):
    players = ",".join(f"{name} <{name.lower()}@example.org>" for name in names.split())
    machine.ok("new --name friday --players", players, *(flags or ["--seed=1"]))
    machine.ok("join --as", machine.name)
    if guests:
        machine.ok(f"host save.json {guests} --send")


def is_unsent(machine, save="save.json"):
    return machine.json("status", save)["games"][0]["unsent"]


def watch(machine, rounds=2):
    return [machine.run("watch --once").status for _ in range(rounds)]


def hand_in(host, mail, text):
    host.ok("receive -", stdin=reply_to(mail, text))


def mbox(file, *mails):
    box = mailbox.mbox(file)
    for raw in mails:
        box.add(raw.replace(b"\r\n", b"\n"))
    box.close()
    return file


class Killed(BaseException):
    pass


def killed_at(call, machine, command):
    """Whether it came as far as that replacing of a file, which it did not live to do."""
    calls, replace = itertools.count(1), os.replace

    def deadly(*args, **options):
        if next(calls) >= call:
            raise Killed
        replace(*args, **options)

    with mock.patch.object(os, "replace", deadly), suppress(Killed):
        machine.ok(command)
        return False
    return True


# Kills, failures and other commands


def test_a_move_is_mailed_wherever_its_command_is_killed(ann, post):
    start(ann, "Ann Bo")
    for folder in (ann.folder, ann.home):
        shutil.copytree(folder, f"{folder}.before")
    times = set()
    for call in itertools.count(1):
        for folder in (ann.folder, ann.home):
            shutil.rmtree(folder)
            shutil.copytree(f"{folder}.before", folder)
        post.clear()
        if not killed_at(call, ann, "move save.json take 1,1 --send"):
            break
        before, was_unsent = len(post.to("Bo")), is_unsent(ann)
        assert watch(ann) == [0, 0] and not is_unsent(ann)
        assert len(post.to("Bo")) == before + was_unsent >= ann.turn
        times.add(len(post.to("Bo")))
    assert times == {0, 1, 2}


def test_a_failed_push_is_made_although_a_word_has_crossed_it(clones, remote):
    ann, bo = clones
    away = remote.rename(remote.with_name("away"))
    assert ann.run("move save.json take 1,1 --push").status == 4
    away.rename(remote)
    bo.ok("say save.json Well? --push")
    assert watch(ann) == [0, 0] and not is_unsent(ann)
    assert bo.json("sync")["games"][0]["turn"] == 1


def test_a_commit_that_could_not_be_signed_is_pushed_later(clones, remote):
    ann, _ = clones
    ann.git("config", "commit.gpgsign", "true")
    ann.git("config", "gpg.program", "false")
    assert ann.run("move save.json take 1,1 --push").status and ann.turn == 1
    assert all(watch(ann, 1)) and is_unsent(ann)
    ann.git("config", "commit.gpgsign", "false")
    assert watch(ann, 1) == [0] and len(subjects(remote)) == 2


def test_a_refused_address_costs_the_others_no_second_mail(ann, post):
    start(ann, "Ann Cy Di Bo", guests="Bo")
    ann.ok("address save.json Di nobody@example.org")
    assert ann.run("move save.json take 1,1 --send").status == 4
    post.clear()
    assert all(watch(ann)) and is_unsent(ann)
    ann.ok("address save.json Di di@example.org")
    assert watch(ann) == [0, 0] and not is_unsent(ann)
    assert [each.rcpt_tos for each in post.server.envelopes] == [["di@example.org"]]


def test_a_saved_move_never_ends_with_the_status_of_an_unchanged_save(ann, post, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    start(ann, "Ann Bo", guests="Bo")
    monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0)
    lock = os.open(next(ann.home.glob("games/*/sending")), os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)  # as a watch holds it while it waits for a server
    ann.refused(4, "mail-failed", "move save.json take 1,1 --send", keeps_save=False)
    os.close(lock)
    assert ann.turn == 1 and watch(ann) == [0, 0] and len(post.to("Bo")) == 2


def test_a_server_that_is_down_is_tried_once_for_all_mails(ann, post):
    start(ann, "Ann Bo Cy Di", guests="Bo Cy")
    ann.ok("config smtp-port", free_port())
    with mock.patch.object(smtp, "_connect", wraps=smtp._connect) as connecting:
        assert ann.run("say save.json Hello --send").status == 4
    assert connecting.call_count == 1


def test_a_move_that_a_watch_has_just_mailed_is_not_mailed_again(ann, post):
    start(ann, "Ann Bo")
    finish = PassingOn.finish

    def after_a_round(passing, report):
        next(Folder(ann.folder, home=ann.home).watch(lambda *_: True, 60))
        assert len(post.to("Bo")) == 1
        return finish(passing, report)

    with mock.patch.object(PassingOn, "finish", after_a_round):
        ann.play("--send")
    assert len(post.to("Bo")) == 1
    ann.ok("send")
    assert len(post.to("Bo")) == 2


def test_a_turn_that_was_mailed_does_not_show_as_unsent_in_a_later_round(ann, bo, post):
    start(ann, "Ann Bo")
    for _ in range(2):
        ann.play("--send")
        assert not is_unsent(ann)
        bo.take_from(ann)
        bo.play()
        ann.take_from(bo)


def test_a_move_made_without_send_waits_for_a_sync(ann, post):
    start(ann, "Ann Bo", "--seed=1", "--send")
    post.clear()
    ann.play()
    assert watch(ann) == [0, 0] and is_unsent(ann) and not post.to("Bo")
    ann.ok("sync")
    assert len(post.to("Bo")) == 1 and not is_unsent(ann)


@pytest.mark.parametrize("how", ["renamed", "second copy"])
def test_a_failed_mail_is_sent_from_the_file_that_has_the_move(ann, post, how):
    start(ann, "Ann Bo")
    if how == "second copy":
        shutil.copy(ann.save, ann.folder / "z.json")
    with post.down():
        assert ann.run(f"move {'save' if how == 'renamed' else 'z'}.json take 1,1 --send").status == 4
    if how == "renamed":
        ann.save.rename(ann.folder / "z.json")
    watch(ann)
    assert len(post.to("Bo")) == 1 and not is_unsent(ann, "z.json")


def test_each_language_gets_its_mail_once(ann, post):
    start(ann, "Ann Nobody Cy")
    ann.ok("address save.json Cy --language ko")
    assert ann.run("move save.json take 1,1 --send").status == 4
    watch(ann)
    assert len(post.to("Cy")) == 1


def test_a_machine_that_can_keep_no_notes_still_passes_turns_on(ann, remote):
    ann.home.write_text("no folder")
    ann.git("clone", remote, ".")
    ann.ok("new --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    for command in ("move save.json take 1,1 --send", "send", "send --out turn.eml"):
        ann.ok(command)
        assert len(Letterbox(ann).collect()) == 1
    ann.play("--push")
    ann.ok("sync")
    assert len(subjects(remote)) == 3


def test_watch_sends_nothing_that_it_could_not_note(ann, post):
    start(ann, "Ann Bo")
    with post.down():
        ann.run("move save.json take 1,1 --send")
    with mock.patch.object(
        memory, "write_private", side_effect=OrbisError("unwritable", "The disk is full.")
    ):
        assert all(watch(ann))
    assert watch(ann) == [0, 0] and len(post.to("Bo")) == 1


# Guests


def test_a_guests_word_and_a_hosts_reach_the_guests_once(ann, post):
    start(ann, "Ann Bo Cy", guests="Bo Cy")
    hand_in(ann, post.to("Bo")[-1], "say aardvark")
    ann.ok("say save.json zebra --send")
    watch(ann)
    assert [["aardvark" in text_of(mail), "zebra" in text_of(mail)] for mail in post.to("Cy")[1:]] == [
        [True, False],
        [False, True],
    ]
    assert len(post.to("Bo")) == 3 and "zebra" in text_of(post.to("Bo")[-1])


def test_an_undo_tells_the_guest_who_was_to_move(ann, post):
    start(ann, "Ann Bo Cy", guests="Bo Cy")
    ann.play("--send")
    assert moves_of(post.to("Bo")[-1])
    post.clear()
    ann.ok("undo --send")
    watch(ann)
    (told,) = post.to("Bo")
    assert not moves_of(told) and not post.to("Cy")


def test_a_guest_is_told_of_a_move_that_a_fork_dropped(ann, cy, post):
    start(cy, "Cy Bo Ann")
    cy.play()
    ann.take_from(cy)
    ann.ok("join --as Ann")
    ann.ok("host save.json Bo --send")
    cy.take_from(ann)
    hand_in(ann, post.to("Bo")[-1], moves_of(post.to("Bo")[-1])[0])
    dropped = ann.game.turns[-1].entry.move
    cy.ok("undo")
    post.clear()
    ann.refused(3, "fork", "receive", cy.save)
    ann.take_from(cy, "--theirs")
    watch(ann)
    (told,) = post.to("Bo")
    assert f"({dropped})" in text_of(told)


def test_a_rematch_by_another_player_tells_both_sides_that_the_guest_needs_a_host(ann, cy, post, remote):
    for machine in (ann, cy):
        machine.git("clone", remote, ".")
        machine.ok("config name", machine.name)
    start(ann, "Ann Bo Cy", "--push", guests="Bo")
    ann.ok("sync")
    cy.ok("sync")
    report = Session(cy.save, home=cy.home).rematch()
    assert report.facts_of(facts.HostNeeded) == [facts.HostNeeded("Bo", "Ann")]
    assert any("orbis host save-2.json Bo" in alert["text"] for alert in ann.json("watch --once")["alerts"])
    post.clear()
    ann.ok("host save-2.json Bo --push --send")
    assert moves_of(post.to("Bo")[0])


def test_a_sealed_rematch_mails_no_guest_a_players_mail(ann, post):
    start(ann, "Ann Cy Bo", "--sealed", guests="Bo")
    post.clear()
    ann.ok("rematch save.json --send")
    watch(ann)
    assert len(post.to("Cy")) == 1 and not post.to("Bo")


@pytest.mark.parametrize("reply_is_about", ["this game", "another game"])
def test_an_old_reply_in_a_mailbox_hides_no_turn(ann, cy, post, tmp_path, reply_is_about):
    start(ann, "Bo Cy Ann", guests="Bo")
    reply, save = reply_to(post.to("Bo")[-1], "take 1,1 waste"), "save.json"
    ann.ok("receive -", stdin=reply)
    if reply_is_about == "another game":
        save = "other.json"
        ann.ok("new other.json --players Cy,Ann")
    cy.ok("receive", ann.folder / save)
    cy.play()
    cy.ok("send --out turn.eml")
    inbox = mbox(tmp_path / "inbox", reply, (cy.folder / "turn.eml").read_bytes())
    ann.ok("receive", inbox, "--into", save)
    assert ann.json("verify", save)["hash"] == cy.game.hash


def test_two_answers_to_one_guest_are_two_files(ann, tmp_path):
    start(ann, "Bo Ann", guests="Bo")
    box = Letterbox(ann)
    replies = [reply_to(box.last("Bo"), text) for text in ("help", "rules")]
    ann.ok("receive", mbox(tmp_path / "inbox", *replies))
    assert {mail["In-Reply-To"] for mail in box.collect()} == {
        read_mail(raw)["Message-ID"] for raw in replies
    }


def test_four_times_the_talk_mails_take_about_four_times_the_work(pair, tmp_path):
    ann, bo = pair
    mails, calls = [], []
    for number in range(24):
        ann.ok(f"say save.json remark{number}")
        ann.ok("send --out talk.eml")
        mails.append((ann.folder / "talk.eml").read_bytes())
    for count in (1, 6, 24):  # the first only loads what is needed
        with cProfile.Profile() as profile:
            bo.ok("receive", mbox(tmp_path / f"inbox{count}", *mails[:count]))
        calls.append(sum(entry.callcount for entry in profile.getstats()))
    assert bo.game.hash == ann.game.hash and calls[2] < 5 * calls[1]


# git and mail together


@pytest.fixture
def mixed(ann, bo, post, remote):
    """Ann and Bo have git, Cy has only mail, and Di is Ann's guest. Bo has pushed, and Ann is to move."""
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    start(ann, "Ann Bo Di Cy", "--seed=1", "--push", guests="Di")
    ann.ok("sync")
    bo.ok("join --as Bo --push")
    bo.ok("say save.json Hello --push")
    ann.ok("sync")
    post.clear()
    return ann, bo


def test_a_player_whom_git_serves_gets_no_mail_unless_they_ask(mixed, post):
    ann, bo = mixed
    ann.play("--push", "--send")
    assert (len(post.to("Bo")), len(post.to("Cy"))) == (0, 1) and not is_unsent(ann)
    bo.ok("config turn-mail always")
    bo.ok("say save.json Mail --push")
    ann.ok("say save.json Gladly --push --send")
    assert (len(post.to("Bo")), len(post.to("Cy"))) == (1, 2)


def test_a_turn_that_git_lacks_is_mailed_to_everyone(mixed, post, remote):
    ann, _ = mixed
    remote.rename(remote.with_name("away"))
    assert ann.run("move save.json take 1,1 --push --send").status == 4
    assert (len(post.to("Bo")), len(post.to("Cy"))) == (1, 1) and is_unsent(ann)


def test_a_host_does_not_announce_another_players_turn(mixed, post, channel):
    ann, bo = mixed
    for machine in mixed:
        machine.ok("config announce", channel.url)
    ann.play("--push", "--send")
    bo.ok("sync")
    bo.play("--push")
    watch(ann)
    assert moves_of(post.to("Di")[-1]) and len(channel.taken()) == 2


def test_sync_covers_git_the_mailbox_and_guests(mixed, post, tmp_path, monkeypatch):
    ann, bo = mixed
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    ann.play()
    ann.ok("sync")
    bo.ok("sync")
    bo.play("--push")
    ann.ok("sync")
    with dovecot(Authority(tmp_path)) as mailboxes:
        settings = {
            "imap-host": "127.0.0.1",
            "imap-port": mailboxes.port,
            "ca-file": mailboxes.authority.file,
        }
        for key, value in settings.items():
            ann.ok("config", key, value)
        (board,) = post.to("Di")
        mailboxes.deliver("ann@example.org", reply_to(board, moves_of(board)[0]))
        for _ in range(2):
            ann.ok("sync")
    assert [len(post.to(name)) for name in ("Bo", "Cy", "Di")] == [0, 3, 2]
    assert bo.json("sync")["games"][0]["turn"] == 3


def test_a_plain_sync_shares_no_new_game(clones, remote):
    ann, _ = clones
    ann.ok("new private.json --players Ann,Cy")
    ann.ok("sync")
    watch(ann)
    assert len(subjects(remote)) == 1
    ann.ok("sync private.json")
    assert len(subjects(remote)) == 2


def test_the_games_of_a_clone_take_one_fetch_beside_an_unshared_one(clones, tmp_path, monkeypatch):
    ann, _ = clones
    ann.ok("new second.json --players Bo,Ann --push")
    ann.ok("new solo.json --players Ann,bot:greedy")
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert not Folder(ann.folder, home=ann.home).collect().errors
    assert (tmp_path / "trace").read_text().count("built-in: git fetch") == 1


def test_one_player_with_both_ways_joins_git_and_mail(ann, bo, cy, post, remote):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    start(ann, "Ann Bo Cy", "--seed=1", "--push")
    bo.ok("join --as Bo --push")
    ann.play("--push", "--send")
    bo.ok("sync")
    bo.play("--push")
    post.clear()
    assert watch(ann) == [0, 0]
    assert (len(post.to("Bo")), len(post.to("Cy"))) == (0, 1) and not is_unsent(ann)
    cy.ok("receive - --into save.json", stdin=post.server.envelopes[0].content)
    cy.play()
    ann.ok("receive", cy.folder / "save.json")
    assert watch(ann) == [0, 0] and len(post.to("Cy")) == 1
    assert bo.json("sync")["games"][0]["turn"] == 3


def test_a_turn_that_its_player_mailed_is_not_mailed_again(mixed, post):
    ann, bo = mixed
    post.open_account(bo)
    ann.play("--push", "--send")
    bo.ok("sync")
    post.clear()
    for name in ("Ann", "Cy"):
        bo.ok("address save.json", name, f"{name.lower()}@example.org")
    bo.play("--push", "--send")
    watch(ann)
    assert len(post.to("Cy")) == 1
