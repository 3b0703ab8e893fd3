"""Whole games of guests, through real mail servers."""

import pytest

from tests.support.guests import key_of, moves_of, read_mail, reply_to, tap_first_move, text_of
from tests.support.mail_servers import PASSWORD, Authority, dovecot, smtp_server


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="module")
def mailboxes(authority):
    with dovecot(authority) as server:
        yield server


class Post:
    def __init__(self, smtp, mailboxes, address):
        self.smtp, self.mailboxes, self.address = smtp, mailboxes, address

    def to(self, name):
        envelopes = [each for each in self.smtp.envelopes if each.rcpt_tos == [f"{name}@example.org"]]
        return read_mail(envelopes[-1].content)

    def reply(self, raw):
        self.mailboxes.deliver(self.address, raw)


@pytest.fixture
def post(ann, authority, mailboxes, monkeypatch, tmp_path):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    address = f"ann@{tmp_path.name.replace('_', '-')}.example"
    with smtp_server(authority) as smtp:
        servers = f"smtp-host=127.0.0.1 smtp-port={smtp.port} imap-host=127.0.0.1 imap-port={mailboxes.port}"
        ann.ok(f"setup address={address} user={address} {servers}", f"ca-file={authority.file}")
        yield Post(smtp, mailboxes, address)


def test_four_guests_finish_a_sealed_game_with_a_referee(ann, post):
    names = ["bo", "cy", "di", "ed"]
    ann.ok("new --sealed --players", ",".join(f"{name} <{name}@example.org>" for name in names))
    ann.ok("host save.json --send", *names)
    for turn, name in enumerate(names * 15):
        mail = post.to(name)
        post.reply(tap_first_move(mail) if turn % 2 else reply_to(mail, moves_of(mail)[0].capitalize()))
        ann.ok("fetch")
    assert ann.game.over and ann.ok("verify")
    winner = ann.json("show")["winners"][0]
    assert all(winner in text_of(post.to(name)) and not moves_of(post.to(name)) for name in names)
    sent = len(post.smtp.envelopes)
    assert ann.json("fetch")["games"] == [] and len(post.smtp.envelopes) == sent


def test_a_guest_a_git_player_and_a_bot_finish_an_open_game(ann, bo, post, remote):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --push --players", "Cy <cy@example.org>,Bo,bot:greedy")
    ann.ok("host save.json Cy --as Ann --push --send")
    bo.ok("join --as Bo --push")
    for _ in range(15):
        post.reply(tap_first_move(post.to("cy")))
        ann.ok("fetch")
        bo.ok("sync")
        bo.play("--push")
        ann.ok("fetch")
    assert ann.game.over and ann.save.read_bytes() == bo.save.read_bytes()
    history = bo.git("log", "--patch")
    assert not any(key_of(mail) in history for mail in post.smtp.mails if mail["Auto-Submitted"])


def test_after_a_failed_send_the_next_fetch_sends_what_is_owed(ann, post):
    ann.ok("new --players", "Bo <bo@example.org>,Cy <cy@example.org>")
    ann.ok("host save.json Bo Cy --send")
    post.reply(tap_first_move(post.to("bo")))
    post.smtp.verdict = "451 try later"
    assert ann.run("fetch").status == 4 and ann.turn == 1
    post.smtp.verdict = None
    ann.ok("fetch")
    assert ann.turn == 1 and moves_of(post.to("cy")) and "Done" in text_of(post.to("bo"))


def test_a_git_players_undo_that_crosses_a_reply_leaves_it_unplayed(ann, bo, post, remote):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --push --players", "Bo,Cy <cy@example.org>")
    ann.ok("host save.json Cy --push")
    bo.ok("join --as Bo --push")
    bo.play("--push")
    ann.ok("fetch")
    post.reply(tap_first_move(post.to("cy")))
    bo.ok("undo --push")
    ann.ok("fetch")
    assert ann.turn == 0 and "moved on" in text_of(post.to("cy"))
