import threading
from contextlib import closing
from time import monotonic

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.exchange import watcher as pauses
from orbis_cli.mail import turn_mail
from orbis_cli.mail.imap import Connection
from orbis_cli.mail.mailbox import opened_mailbox
from orbis_cli.store.machine import Machine
from tests.support.git import subjects
from tests.support.guests import read_mail, tap_first_move
from tests.support.mail_servers import PASSWORD, Authority, dovecot, smtp_server


@pytest.fixture(scope="module")
def mailboxes(tmp_path_factory):
    with dovecot(Authority(tmp_path_factory.mktemp("tls"))) as server:
        yield server


@pytest.fixture
def smtp(ann, mailboxes, monkeypatch, tmp_path):
    """Ann's account."""
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    monkeypatch.setattr(turn_mail, "png_of", lambda svg: b"picture")
    with smtp_server(mailboxes.authority) as server:
        server.address = address = f"ann@{tmp_path.name.replace('_', '-')}.example"
        servers = (
            f"smtp-host=127.0.0.1 smtp-port={server.port} imap-host=127.0.0.1 imap-port={mailboxes.port}"
        )
        ann.ok(f"setup address={address} user={address} {servers}", f"ca-file={mailboxes.authority.file}")
        yield server


def test_a_mailed_turn_ends_the_wait_and_stays_unseen(pair, smtp, mailboxes, channel):
    ann, bo = pair
    ann.ok("address save.json Bo bo@example.org")
    ann.ok("config announce", channel.url)
    ann.play("--send")
    ann.ok("send")
    assert len(channel.taken()) == 1
    bo.take_from(ann)
    bo.play()
    bo.ok("send --out turn.eml")
    mail = (bo.folder / "turn.eml").read_bytes()
    with (
        closing(Connection(ann.home, ann.folder)) as connection,
        opened_mailbox(ann.home, ann.folder, connection),
    ):
        assert not connection.mail_comes_before(monotonic() + 0.05)
        threading.Thread(target=mailboxes.deliver, args=(smtp.address, mail)).start()
        assert connection.mail_comes_before(monotonic() + 60)
    assert [alert["kind"] for alert in ann.json("watch --once")["alerts"]] == ["turn"]
    assert ann.json("status")["games"][0]["checked"]
    ann.refused(3, "unseen-turns", "move save.json take 1,1")


def test_a_mail_between_two_waits_is_not_slept_through(ann, smtp, mailboxes, monkeypatch):
    slept = []
    monkeypatch.setattr(pauses, "sleep", slept.append)
    with closing(pauses.Watcher(Machine(ann.home), ann.folder, lambda *_: True)) as watcher:
        waiting = pauses.Pauses(60, watcher.mail_comes_before)
        watcher.round()
        mailboxes.deliver(smtp.address, b"Subject: hello\r\n\r\n")
        waiting.wait([])
    for _ in range(5):
        waiting.wait([OrbisError("mail-failed", "no answer")])
    assert slept == [1, 60, 120, 240, 300, 300]


def test_a_guest_is_served_but_not_with_a_move_that_was_kept_back(ann, smtp, mailboxes, remote, channel):
    ann.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo --seed 1 --push")
    ann.ok("join --as Ann")
    ann.ok("address save.json Bo bo@example.org")
    ann.ok("host save.json Bo --push --send")
    ann.ok("config announce", channel.url)
    ann.play()
    pushed, mailed = len(subjects(remote)), len(smtp.envelopes)
    assert "orbis sync save.json" in ann.run("watch --once").err
    assert ann.run("watch --once") == (0, "", "")
    assert (len(subjects(remote)), len(smtp.envelopes)) == (pushed, mailed)
    ann.ok("sync")
    ann.ok("watch --once")
    mailboxes.deliver(smtp.address, tap_first_move(read_mail(smtp.envelopes[-1].content)))
    assert [alert["kind"] for alert in ann.json("watch --once")["alerts"]] == ["turn"]
    assert len(subjects(remote)) == pushed + 2 and len(channel.taken()) == 2
    ann.refused(3, "unseen-turns", "move save.json take 1,1")


def test_a_wrong_sender_is_alerted_once_even_if_the_channel_was_down(ann, smtp, mailboxes, channel):
    ann.ok("new --players Bo,Ann --seed 1")
    ann.ok("address save.json Bo bo@example.org")
    ann.ok("host save.json Bo --send")
    ann.ok("config notify", channel.url)
    reply = tap_first_move(read_mail(smtp.envelopes[-1].content))
    mailboxes.deliver(smtp.address, reply.replace(b"bo@example.org", b"eve@example.org"))
    channel.status = 500
    assert ann.run("watch --once").status == 4
    channel.taken()
    channel.status = 200
    ann.ok("watch --once")
    ann.ok("watch --once")
    assert sum("eve(at)example.org" in alert for alert in channel.taken()) == 1
