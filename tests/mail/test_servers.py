import itertools
import sys

import pytest

from orbis_cli.mail import turn_mail
from tests.support.machine import require_program
from tests.support.mail_servers import PASSWORD, TOKEN, Authority, dovecot, free_port, smtp_server
from tests.support.sealed import tiles

SEND = "move save.json take 1,1 --send"
_domains = itertools.count()


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="module")
def mailboxes(authority):
    with dovecot(authority) as server:
        yield server


@pytest.fixture
def postman(authority):
    with smtp_server(authority) as server:
        yield server


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)


@pytest.fixture
def addresses():
    domain = f"example{next(_domains)}.org"
    return f"ann@{domain}", f"bo@{domain}"


def smtp_settings(authority, postman, address="ann@example.org"):
    return [
        f"address={address}",
        f"user={address}",
        "smtp-host=127.0.0.1",
        f"smtp-port={postman.port}",
        f"ca-file={authority.file}",
    ]


def imap_settings(authority, mailboxes, address):
    return [
        f"address={address}",
        "imap-host=127.0.0.1",
        f"imap-port={mailboxes.port}",
        f"ca-file={authority.file}",
    ]


@pytest.fixture
def sender(ann, authority, postman):
    ann.ok("setup", *smtp_settings(authority, postman))
    ann.ok("new --players", "Ann <ann@example.org>,Bo <bo@example.org>,Cy <cy@example.org>")
    return ann


def printing(text):
    return f"{sys.executable} -c \"print('{text}')\""


@pytest.mark.parametrize("kind", [[], ["--sealed"]], ids=["open", "sealed"])
def test_a_whole_game_through_smtp_msmtp_and_dovecot(
    ann, bo, authority, postman, mailboxes, addresses, kind, monkeypatch
):
    # Drawing thirty pictures would be most of this test's time, and others look at the picture.
    monkeypatch.setattr(turn_mail, "png_of", lambda svg: b"picture")
    postman.deliver = mailboxes.deliver
    config = bo.folder / "msmtprc"
    config.write_text(
        f"account default\nhost 127.0.0.1\nport {postman.port}\ntls on\ntls_trust_file {authority.file}\n"
        f"auth plain\nuser bo\npassword {PASSWORD}\n"
    )
    config.chmod(0o600)
    ann.ok(
        "setup",
        *smtp_settings(authority, postman, addresses[0]),
        *imap_settings(authority, mailboxes, addresses[0]),
    )
    bo.ok(
        "setup",
        f"sendmail={require_program('msmtp')} -C {config}",
        *imap_settings(authority, mailboxes, addresses[1]),
    )
    ann.ok("new --players", f"Ann <{addresses[0]}>,Bo <{addresses[1]}>", *kind)
    ann.ok("join --as Ann --send")
    (invitation,) = bo.json("fetch")["invitations"]
    assert not bo.save.exists()
    bo.ok("fetch --into save.json --accept", invitation["id"])
    bo.ok("join --as Bo --send")
    for machine in [ann, bo] * 15:
        machine.ok("fetch")
        assert None not in tiles(machine.json("show"))
        machine.play("--send")
    assert ann.json("fetch")["games"][0]["over"] and ann.save.read_bytes() == bo.save.read_bytes()
    assert "game over" in postman.mails[-1]["Subject"]


def test_fetch_changes_nothing_survives_bad_mail_and_can_run_twice(pair, authority, mailboxes, addresses):
    ann, bo = pair
    bo.ok("setup", *imap_settings(authority, mailboxes, addresses[1]))
    ann.play()
    ann.ok("send --out turn.eml")
    for raw in (
        b"Subject: Lunch\r\n\r\nAt one?\r\n",
        b"From: x@example.org\r\nSubject: orbis\r\n\r\n"
        b"BEGIN ORBIS CODE 00000000 0001 AAAA END ORBIS CODE\r\n",
        b"Subject: [Orbis] Friday: turn 2\r\n" + b"Content-Type: message/rfc822\r\n\r\n" * 60,
        (ann.folder / "turn.eml").read_bytes(),
    ):
        mailboxes.deliver(addresses[1], raw)
    first = bo.json("fetch")
    assert (len(first["games"]), len(first["passed_over"]), bo.turn) == (1, 2, 1)
    second = bo.json("fetch")
    assert second["games"] == second["passed_over"] == []
    assert mailboxes.flags(addresses[1]) == [set()] * 4


def test_fetch_reports_a_fork_once_and_keeps_the_rival(pair, authority, mailboxes, addresses):
    ann, bo = pair
    bo.ok("setup", *imap_settings(authority, mailboxes, addresses[1]))
    ann.ok("move save.json take 1,1")
    bo.ok("move save.json take 3,3 --as Ann")
    ann.ok("send --out turn.eml")
    mailboxes.deliver(addresses[1], (ann.folder / "turn.eml").read_bytes())
    command = bo.refused(3, "fork", "fetch").commands[-1]
    bo.ok("fetch")
    bo.ok(command)
    assert bo.game.hash == ann.game.hash


def test_a_wrong_imap_password(ann, authority, mailboxes, monkeypatch):
    ann.refused(4, "mail-setup", "fetch")
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", "wrong")
    refusal = ann.refused(4, "mail-failed", "setup", *imap_settings(authority, mailboxes, "a@example.org"))
    assert "AUTHENTICATIONFAILED" in refusal and "app password" in refusal


def test_a_failed_send_keeps_the_move_and_the_mail_and_sends_the_same_turn_again(
    sender, postman, monkeypatch
):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", "hunter2")
    message = sender.refused(4, "mail-failed", SEND, keeps_save=False)
    assert (
        "535 5.7.8" in message
        and "hunter2" not in message
        and postman.logins == [PASSWORD.encode(), b"hunter2"]
    )
    assert sender.json("status")["games"][0]["unsent"] and len(list(sender.folder.glob("*.eml"))) == 1
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD + " größe")
    sender.ok("send")
    assert (
        "turn 2, Bo to move" in postman.mails[0]["Subject"]
        and not sender.json("status")["games"][0]["unsent"]
    )
    assert postman.envelopes[0].rcpt_tos == ["bo@example.org", "cy@example.org"]


def test_a_refused_recipient_is_named_and_can_be_corrected(sender, postman):
    sender.ok("address save.json Cy nobody@example.org")
    assert "nobody@example.org" in sender.refused(4, "mail-failed", SEND, keeps_save=False)
    assert sender.json("address save.json cy cy@example.net")["addresses"]["Cy"] == "cy@example.net"
    sender.ok("send")
    assert [each.rcpt_tos for each in postman.envelopes] == [["bo@example.org"], ["cy@example.net"]]


def test_a_reminder_goes_to_the_one_who_is_waited_for(sender, postman):
    sender.ok(SEND)
    sender.ok("send --remind")
    turn, reminder = postman.mails
    assert (
        postman.envelopes[1].rcpt_tos == ["bo@example.org"]
        and reminder["Subject"] == "Reminder: " + turn["Subject"]
    )
    assert reminder["In-Reply-To"] == turn["Message-ID"] != reminder["Message-ID"]


def test_every_mail_has_its_own_id_in_one_thread(ann, authority, postman):
    ann.ok("setup", *smtp_settings(authority, postman))
    ann.ok("new --sealed --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    for command in ("send", "join --as Ann --send", "send"):
        ann.ok(command)
    ids = [mail["Message-ID"] for mail in postman.mails]
    assert len(set(ids)) == 3 and [mail["In-Reply-To"] for mail in postman.mails[1:]] == ids[:2]
    assert len({mail["References"].split()[0] for mail in postman.mails}) == 1


@pytest.mark.parametrize("security", ["starttls", "tls"], ids=["for-all-mail", "only-to-relay"])
def test_with_no_user_name_the_trial_and_the_send_log_in_when_asked(game, authority, security, monkeypatch):
    with smtp_server(authority, security) as postman:
        postman.local_domain = "example.org"
        settings = [*smtp_settings(authority, postman), "user=", f"smtp-security={security}"]
        monkeypatch.setenv("ORBIS_MAIL_PASSWORD", "wrong")
        refusal = game.refused(4, "mail-failed", "setup", *settings)
        assert "{server} refused the login: {reason}" in refusal.ids
        monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
        game.ok("setup", *settings)
        assert postman.envelopes == []
        game.ok("address save.json Bo bo@example.net")
        game.ok(SEND)
        assert [envelope.rcpt_tos for envelope in postman.envelopes] == [["bo@example.net"]]


def test_a_refusal_is_not_blamed_on_the_network(sender, authority, postman, mailboxes):
    postman.verdict = "554 looks like spam"
    imap = imap_settings(authority, mailboxes, "a@example.org")
    for command, said in [
        (["setup", "address=banned@example.org"], "553 not your address"),
        (["setup", "address=nobody@example.org"], "550 no such user"),
        (["setup", "smtp-security=tls"], "encryption"),
        (["setup", *imap, "imap-folder=Nowhere"], "Nowhere"),
        (["send"], "554 looks like spam"),
    ]:
        refusal = sender.refused(4, "mail-failed", *command)
        assert said in refusal and "Check the network, and: {command}" not in refusal.ids
    assert "absent.pem" in sender.refused(4, "mail-setup", "setup ca-file=absent.pem")


@pytest.mark.parametrize(
    ("url", "warned"), [("/home/ann/orbis", True), ("file:///o", True), ("https://example.org/o", False)]
)
def test_the_sender_is_warned_of_a_local_install_url(game, url, warned):
    game.ok("config install-url", url)
    assert ("config install-url" in game.run("send").err) == warned


def test_a_pasted_turn_survives_a_chat_that_cuts_it(pair):
    ann, bo = pair
    ann.play()
    text = ann.ok("send --text")
    assert len(text) > 2000 and bo.json("receive -", stdin=text[:2000].encode())["turn"] == 1


def test_a_server_that_is_down(sender):
    sender.ok("config smtp-port", free_port())
    assert "move is kept" in sender.refused(4, "mail-failed", SEND, keeps_save=False)


def test_a_token_or_a_password_from_a_command(sender, postman, monkeypatch):
    monkeypatch.delenv("ORBIS_MAIL_PASSWORD")
    sender.refused(4, "mail-setup", "send")
    sender.ok("setup", f"password-command={printing(PASSWORD)}")
    sender.ok("setup", f"token-command={printing(TOKEN)}")
    sender.ok("send")
    assert len(postman.mails) == 1
    assert "refused the login: 535" in sender.refused(
        4, "mail-failed", "setup", f"token-command={printing('stale')}"
    )


def test_certificates_are_checked_and_no_password_goes_in_the_clear(ann, authority, postman):
    assert "not trusted" in ann.refused(
        4, "mail-failed", "setup", *smtp_settings(authority, postman), "ca-file="
    )
    with smtp_server(authority, "none") as bare:
        ann.refused(4, "mail-failed", "setup", *smtp_settings(authority, bare))
        ann.refused(4, "mail-setup", "setup", *smtp_settings(authority, bare), "smtp-security=none")
    assert postman.logins == bare.logins == [] and not (ann.home / "settings.json").exists()
    with smtp_server(authority, "tls") as wrapped:
        ann.ok("setup", *smtp_settings(authority, wrapped), "smtp-security=tls")


def test_sendmail_gets_dash_i_and_no_shell(game):
    script = game.folder / "sendmail.py"
    script.write_text("import sys; open('called', 'w').write(' '.join(sys.argv[1:]))")
    game.ok("setup address=ann@example.org", f"sendmail={sys.executable} {script} $HOME")
    assert "orbis address" in game.refused(4, "mail-setup", SEND, keeps_save=False)
    game.refused(2, "usage", "address save.json Bo", "x -oQ@example.org")
    game.ok("address save.json Bo bo@example.org")
    game.ok("send")
    assert (game.folder / "called").read_text() == "$HOME -i -f ann@example.org -- bo@example.org"
