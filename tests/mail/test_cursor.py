"""Whatever happened to a fetch, the turn arrives with a later one, and nothing is downloaded twice."""

import itertools
import os
import re
from contextlib import closing
from email.message import EmailMessage
from unittest import mock

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.exchange.watcher import Watcher
from orbis_cli.mail import fetch, scan, turn_mail
from orbis_cli.record.save_file import SaveReader
from orbis_cli.record.turn_code import write_code
from orbis_cli.store.machine import Machine
from tests.support.alerts import alert_server
from tests.support.mail_servers import PASSWORD, Authority, Proxy, dovecot, imap_proxy

_numbers = itertools.count()


@pytest.fixture(scope="module")
def mailboxes(tmp_path_factory):
    with dovecot(Authority(tmp_path_factory.mktemp("tls"))) as server:
        yield server


@pytest.fixture
def box(pair, mailboxes, monkeypatch):
    """Bo's mailbox, behind a proxy."""
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    monkeypatch.setattr(turn_mail, "png_of", lambda svg: b"picture")
    with imap_proxy(mailboxes) as proxy:
        proxy.address = f"bo{next(_numbers)}@example.org"
        server = ["imap-host=127.0.0.1", f"imap-port={proxy.port}", f"ca-file={mailboxes.authority.file}"]
        pair[1].ok("setup", f"address={proxy.address}", *server)
        yield proxy


def deliver(box, *mails):
    with box.mailboxes.opened(box.address) as client:
        client.multiappend("INBOX", mails)


def mail_turn(machine, box):
    machine.ok("send --out turn.eml")
    deliver(box, (machine.folder / "turn.eml").read_bytes())


def private_mail(text, photo=0, save=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ann@example.org", "Greetings"
    mail.set_content(text, cte="base64")
    if photo:
        mail.add_attachment(bytes(photo), "image", "jpeg", filename="beach.jpg")
    if save:
        mail.add_attachment(save, "application", "octet-stream", filename="save.json")
    return mail.as_bytes()


def fetched_without_download(machine, box, *more):
    box.asked = b""
    result = machine.json("fetch", *more)
    assert b"EXAMINE" in box.asked and b"FETCH" not in box.asked
    return result


def test_a_turn_under_hundreds_of_later_hits_arrives_and_an_idle_fetch_reads_nothing(pair, box):
    ann, bo = pair
    ann.play()
    mail_turn(ann, box)
    deliver(box, *(b"Subject: orbis %d\r\n\r\nHello\r\n" % number for number in range(301)))
    assert len(bo.json("fetch")["games"]) == 1
    assert fetched_without_download(bo, box)["games"] == []
    with mock.patch("orbis_cli.mail.mailbox.Mailbox.content", side_effect=AssertionError):
        bo.ok("fetch")


@pytest.mark.parametrize("search", Proxy.SEARCHES)
def test_any_search_serves_and_photos_stay_on_the_server(pair, box, search, monkeypatch):
    ann, bo = pair
    box.search = search
    monkeypatch.setattr(scan, "ALWAYS_LOOKED_INTO", 1)
    ann.play()
    deliver(box, private_mail(write_code(ann.game)), private_mail("Lunch?", photo=600_000))
    assert bo.json("fetch")["games"][0]["turn"] == 1
    ann.play("--as", "Bo")
    deliver(box, private_mail("Yours", photo=600_000, save=ann.save.read_bytes()))
    assert bo.json("fetch")["games"][0]["turn"] == 2
    assert box.downloaded < 200_000 and len(list(bo.home.glob("mail/*/*.eml"))) == 2


@pytest.mark.parametrize("mishap", ["absent", "damaged", "wrong-folder", "killed", "newer", "older-copy"])
def test_a_turn_that_could_not_be_used_arrives_later(pair, box, mishap):
    ann, bo = pair
    old = bo.save.read_bytes()
    ann.play()
    deliver(box, private_mail("Yours", save=ann.save.read_bytes()))
    if mishap == "absent":
        bo.save.unlink()
        bo.ok("fetch")
        assert len(fetched_without_download(bo, box)["invitations"]) == 1
    elif mishap == "damaged":
        bo.save.write_bytes(old[:-50])
        assert bo.run("fetch").status == 3
    elif mishap == "wrong-folder":
        (bo.folder / "other").mkdir()
        bo.ok("fetch other")
    elif mishap == "killed":
        with mock.patch.object(fetch, "take_in", side_effect=KeyboardInterrupt):
            assert bo.run("fetch").status != 0
    elif mishap == "newer":
        bo.save.unlink()
        bo.save.with_suffix(".txt").unlink()
        with mock.patch.object(SaveReader, "read", side_effect=OrbisError("newer-format", "Too new.")):
            assert [len(bo.json("fetch")["passed_over"]) for _ in range(2)] == [1, 0]
    else:
        bo.ok("fetch")
        bo.ok("fetch")
    bo.save.write_bytes(old)
    fetched_without_download(bo, box)
    assert bo.game.hash == ann.game.hash


@pytest.mark.parametrize("name", ["cursor.json", "index.json", "*.eml"])
def test_a_damaged_file_costs_only_a_download(pair, box, name):
    ann, bo = pair
    old = bo.save.read_bytes()
    ann.play()
    mail_turn(ann, box)
    bo.ok("fetch")
    (file,) = bo.home.glob(f"mail/*/{name}")
    file.write_bytes(b'{"last": \xff')
    bo.save.write_bytes(old)
    assert bo.json("fetch")["games"][0]["turn"] == 1
    fetched_without_download(bo, box)


def test_a_renumbered_mailbox_is_read_again_and_deleted_mail_is_not_kept(pair, box):
    ann, bo = pair
    mail_turn(ann, box)
    bo.ok("fetch")
    box.validity, box.asked = 7, b""
    bo.ok("fetch")
    assert b"FETCH" in box.asked and len(list(bo.home.glob("mail/*/*.eml"))) == 1
    box.mailboxes.empty(box.address)
    bo.ok("fetch")
    assert list(bo.home.glob("mail/*/*.eml")) == []


@pytest.mark.parametrize("takes_theirs", [True, False])
def test_a_settled_fork_stays_settled(pair, box, takes_theirs):
    ann, bo = pair
    old = bo.save.read_bytes()
    ann.ok("move save.json take 1,1")
    bo.ok("move save.json take 3,3 --as Ann")
    mail_turn(ann, box)
    mail_turn(bo, box)
    command = bo.refused(3, "fork", "fetch").commands[-1]
    if takes_theirs:
        bo.ok(command)
    for file in bo.folder.glob("save.*-*.json"):
        file.unlink()
    chosen = bo.game.hash
    assert bo.json("fetch")["games"] == []
    bo.save.write_bytes(old)
    bo.ok("fetch")
    assert bo.game.hash == chosen


def turn_of(machine):
    machine.play()
    return private_mail("Yours", save=machine.save.read_bytes())


def kept(machine):
    return list(machine.home.glob("mail/*/*.eml"))


@pytest.mark.parametrize("folder", ["Unwanted", "Kept", "Everything", "Spam"])
def test_a_turn_is_found_in_junk_and_archives(pair, box, folder):
    ann, bo = pair
    with box.mailboxes.opened(box.address) as client:
        client.create_folder(folder)
        client.append(folder, turn_of(ann))
        if folder == "Everything":
            client.append(folder, f"From: {box.address}\r\nMessage-ID: <1@orbis.invalid>\r\n\r\nSent\r\n")
    assert bo.json("fetch")["games"][0]["turn"] == 1 and len(kept(bo)) == 1
    fetched_without_download(bo, box)


def test_strangers_mail_is_not_kept_and_what_a_release_kept_goes(pair, box):
    ann, bo = pair
    strangers = [private_mail("Ask Dr Forbis"), private_mail("Orbis data", save=b'{"pay": 1}')]
    strangers.append(b"Subject: Orbis report\r\n" + b"Content-Type: message/rfc822\r\n\r\n" * 60)
    (bo.home / "mail" / "earlier").mkdir(parents=True)
    (bo.home / "mail" / "earlier" / "0.eml").write_bytes(strangers[0])
    deliver(box, *strangers, turn_of(ann))
    assert bo.json("fetch")["games"][0]["turn"] == 1 and len(kept(bo)) == 1


def test_a_mail_that_the_server_withholds_blocks_no_other_and_comes_later(pair, box):
    ann, bo = pair
    first = turn_of(ann)
    ann.play("--as", "Bo")
    deliver(box, private_mail("Yours", save=ann.save.read_bytes()), first)
    box.answer = lambda line: re.search(rb"FETCH 1\b", line) and b"TAG NO [UNAVAILABLE] try later"
    result = bo.json("fetch")
    assert bo.turn == 1 and "try later" in str(result["passed_over"])
    assert bo.json("fetch")["passed_over"] == []
    box.answer = lambda line: None
    assert bo.json("fetch")["games"][0]["turn"] == 2


def test_a_broken_structure_hides_no_turn(pair, box, monkeypatch):
    ann, bo = pair
    monkeypatch.setattr(scan, "WHOLE_BYTES", 1)
    deliver(box, private_mail("Lunch?"), turn_of(ann))
    box.answer = lambda line: (
        b"BODYSTRUCTURE" in line and b'* 1 FETCH (UID 1 BODYSTRUCTURE (("a"\r\nTAG OK done'
    )
    assert bo.json("fetch")["games"][0]["turn"] == 1 and len(kept(bo)) == 1


def test_a_huge_mailbox_is_listed_in_parts(pair, box, monkeypatch):
    ann, bo = pair
    monkeypatch.setattr(scan, "MOST_PER_SEARCH", 2)
    deliver(box, *(b"Message-ID: <%d@orbis.invalid>\r\n\r\nHi\r\n" % each for each in range(6)), turn_of(ann))
    assert bo.json("fetch")["games"][0]["turn"] == 1 and len(kept(bo)) == 7
    assert b"SEARCH UID 1:*" not in box.asked


@pytest.mark.parametrize(
    ("answer", "is_refusal"),
    [(b"TAG NO Basic auth is off", True), (b"* BYE Too busy", False), (b"TAG NO [UNAVAILABLE] Later", False)],
)
def test_a_failed_login_has_the_servers_reason(pair, box, answer, is_refusal):
    box.answer = lambda line: b" LOGIN " in line and answer
    refusal = pair[1].refused(4, "mail-failed", "fetch")
    assert answer.split(maxsplit=2)[2].decode() in refusal
    assert ("{server} refused the login: {reason}" in refusal.ids) == is_refusal


def test_the_client_names_itself_and_quotes_the_user(pair, box):
    _, bo = pair
    assert box.asked.index(b" ID (") < box.asked.index(b" EXAMINE ")
    bo.ok("config user", "OFFICE\\bo b")
    box.answer = lambda line: b" LOGIN " in line and b"TAG NO no"
    bo.refused(4, "mail-failed", "fetch")
    assert rb'LOGIN "OFFICE\\bo b" ' in box.asked


def test_watch_keeps_one_login_until_the_server_hangs_up(pair, box):
    _, bo = pair
    box.asked = b""
    with closing(Watcher(Machine(bo.home), bo.folder, lambda *_: True)) as watcher:
        for _ in range(2):
            assert not watcher.round().errors and not watcher.mail_comes_before(0)
        assert box.asked.count(b" LOGIN ") == 1
        box.answer = lambda line: b" NOOP" in line and b"* BYE"
        assert not watcher.round().errors and box.asked.count(b" LOGIN ") == 2


def test_a_refused_password_is_alerted_once_and_seldom_tried(pair, box, monkeypatch):
    _, bo = pair
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    def logins(status):
        box.asked = b""
        assert bo.run("watch --once").status == status
        return box.asked.count(b" LOGIN ")

    with alert_server() as channel:
        bo.ok("config notify", channel.url)
        box.answer = lambda line: b" LOGIN " in line and b"TAG NO Bad password"
        assert [logins(4), logins(4)] == [1, 0]
        os.utime(bo.home / "imap-refusal.txt", (0, 0))
        assert [logins(4), logins(4)] == [1, 0]
        assert ["Bad password" in alert for alert in channel.taken()] == [True]
        box.answer = lambda line: None
        bo.ok("fetch")
        assert logins(0) == 1
