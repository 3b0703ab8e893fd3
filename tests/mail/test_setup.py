"""Setting up an account. Providers are tried only as a table, or with their servers replaced by ours."""

import socket
from unittest import mock

import keyring.core
import pytest

from orbis_cli.api.settings import advice_for, with_given
from orbis_cli.cli.output import console
from orbis_cli.mail import providers, smtp
from orbis_cli.mail.account import imap_server, smtp_server
from orbis_cli.store.settings import Settings, load_settings
from tests.support import mail_servers
from tests.support.mail_servers import PASSWORD, Authority
from tests.support.terminal import at_terminal


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def postman(authority, ann):
    ann.ok("config ca-file", authority.file)
    with mail_servers.smtp_server(authority) as server:
        server.account = f"address=ann@example.org user=ann smtp-host=127.0.0.1 smtp-port={server.port}"
        yield server


@pytest.fixture
def ring(monkeypatch):
    entries = {}
    backend = mock.Mock()
    backend.get_password = lambda service, user: entries.get(user)
    backend.set_password = lambda service, user, password: entries.update({user: password})
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
    return entries


def answering(machine, command, *answers):
    """The run, and the default that each question offered. An empty answer takes it."""
    left, offered = list(answers), []

    def prompt(question, default=None, **_):
        offered.append(default)
        return left.pop(0) or default

    with mock.patch("typer.prompt", prompt), mock.patch.object(type(console), "can_ask", True):
        run = machine.run(command)
    assert not left
    return run, offered


@pytest.mark.parametrize(
    ("domain", "name", "sending", "fetching"),
    [
        ("GMail.com", "Gmail", ("smtp.gmail.com", 465, "tls"), "imap.gmail.com"),
        ("me.com", "iCloud", ("smtp.mail.me.com", 587, "starttls"), "imap.mail.me.com"),
        ("yahoo.com", "Yahoo", ("smtp.mail.yahoo.com", 465, "tls"), "imap.mail.yahoo.com"),
        ("fastmail.com", "Fastmail", ("smtp.fastmail.com", 465, "tls"), "imap.fastmail.com"),
        ("naver.com", "Naver", ("smtp.naver.com", 587, "starttls"), "imap.naver.com"),
        ("hanmail.net", "Daum", ("smtp.daum.net", 465, "tls"), "imap.daum.net"),
    ],
)
def test_a_known_domain_brings_its_servers_and_its_advice(domain, name, sending, fetching):
    settings = with_given(Settings(), {"address": f"ann@{domain}"})
    assert smtp_server(settings)[:3] == sending and imap_server(settings)[:3] == (fetching, 993, "tls")
    assert [str(advice).split()[0] for advice in advice_for(settings)] == [name]


def test_servers_of_ones_own_choice_stay():
    assert with_given(Settings(smtp_host="relay"), {"address": "a@gmail.com"}).hosts == ["relay"]
    assert with_given(Settings(), {"address": "a@gmail.com", "sendmail": "msmtp"}).hosts == []


def test_outlook_is_refused_before_any_password_or_connection(ann, monkeypatch):
    trial = mock.Mock()
    monkeypatch.setattr("orbis_cli.mail.account.try_out", trial)
    run, _ = answering(ann, "setup", "ann@hotmail.com", "")
    assert run.status == 4 and "OAuth2" in run.err
    assert "OAuth2" in ann.refused(4, "mail-setup", "setup address=ann@outlook.com") and not trial.called


def test_a_known_provider_takes_two_answers(ann, postman, ring, monkeypatch):
    ours = providers.PROVIDERS[0]._replace(
        domains="example.org", smtp_host="127.0.0.1", smtp_port=postman.port, imap_host=""
    )
    monkeypatch.setattr(providers, "PROVIDERS", [ours])
    run, _ = answering(ann, "setup", "ann@example.org", "wrong")
    assert run.status == 4 and str(ours.advice) in run.out and str(ours.advice) in run.err and not ring
    assert answering(ann, "setup", "", PASSWORD)[0].status == 0 and ring == {"ann@example.org": PASSWORD}


def test_a_failed_trial_keeps_the_answers_but_not_as_the_settings(ann, postman, ring):
    answers = ["ann@example.org", "", "127.0.0.1", "starttls", str(postman.port), "", "ann", "", ""]
    assert answering(ann, "setup", *answers, "hunter2")[0].status == 4
    assert not load_settings(ann.home).hosts
    assert not [file for file in ann.home.rglob("*.json") if "hunter2" in file.read_text()]
    ann.ok("config user bo")
    answers[6] = "bo"
    run, offered = answering(ann, "setup", *[""] * 9, PASSWORD)
    assert run.status == 0 and offered[:9] == answers
    assert not (ann.home / "setup-answers.json").exists()


def test_at_a_terminal_the_password_is_not_echoed(ann, postman):
    status, shown = at_terminal(ann, f"setup {postman.account}", ("keyring: ", PASSWORD))
    assert status == 0 and postman.logins == [PASSWORD.encode()]
    assert PASSWORD not in shown + (ann.home / "settings.json").read_text()


@pytest.mark.parametrize("backend", ["keyring.backends.null.Keyring", "absent.Keyring", "keyring.Absent"])
def test_a_keyring_that_keeps_nothing_is_told_of(ann, postman, backend, monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", backend)
    monkeypatch.setattr(keyring.core, "_keyring_backend", None)
    run, _ = answering(ann, f"setup {postman.account}", PASSWORD)
    assert run.status == 0 and "ORBIS_MAIL_PASSWORD" in run.err
    assert "There is no password for {user}." in ann.refused(4, "mail-setup", "setup user=ann").ids


@pytest.mark.parametrize("source", ["keyring", "variable", "command"])
def test_a_stored_password_goes_to_no_newly_named_server(game, postman, ring, source, monkeypatch):
    if source == "variable":
        monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    if source == "command":
        game.ok("config password-command", f"echo {PASSWORD}")
    answering(game, f"setup {postman.account}", *[PASSWORD] * (source == "keyring"))
    game.ok("address save.json Bo bo@example.org")
    game.refused(4, "mail-setup", "setup smtp-host=localhost")
    game.ok("config smtp-host", "")
    game.ok("config smtp-host localhost")
    refusal = game.refused(4, "mail-setup", "send")
    assert len(postman.logins) == 1
    game.ok(refusal.commands[0])
    game.ok("send")
    assert len(postman.mails) == 1


def test_a_keyring_entry_from_elsewhere_is_asked_for_again(ann, postman, ring):
    ring["ann"] = "of another server"
    ann.refused(4, "mail-setup", f"setup {postman.account}")
    answering(ann, f"setup {postman.account}", PASSWORD)
    ann.ok("setup user=ann")
    assert postman.logins == [PASSWORD.encode()] * 2


@pytest.mark.parametrize(
    ("said", "is_for_good"), [("535 Basic authentication is disabled", True), ("454 Try later", False)]
)
def test_a_refused_login_is_told_in_the_servers_words(ann, postman, said, is_for_good, monkeypatch):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    postman.refusal = f"{said} ({PASSWORD})"
    refusal = ann.refused(4, "mail-failed", f"setup {postman.account}")
    assert said in refusal and PASSWORD not in refusal and len(postman.logins) == 1
    assert ("{server} refused the login: {reason}" in refusal.ids) == is_for_good


def test_watch_does_not_repeat_a_refused_login(game, postman, monkeypatch):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    game.ok(f"setup {postman.account}")
    game.ok("address save.json Bo bo@example.org")
    postman.refusal = "535 Account suspended"
    assert game.run("move save.json take 1,1 --send").status == 4
    assert all(postman.refusal in game.run("watch --once").err for _ in range(2))
    assert len(postman.logins) == 2
    postman.refusal = None
    game.ok("setup user=ann")
    game.ok("watch --once")
    assert len(postman.mails) == 1


def test_a_standard_port_brings_its_encryption():
    assert smtp_server(Settings(smtp_port=465)).security == "tls"
    assert smtp_server(Settings(smtp_port=587, smtp_security="tls")).security == "starttls"
    assert imap_server(Settings(imap_host="mail", imap_port=143)).security == "starttls"


def test_a_silent_port_is_not_blamed_on_the_network(ann, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        command = f"setup address=a@example.org smtp-host=127.0.0.1 smtp-port={silent.getsockname()[1]}"
        assert ann.refused(4, "mail-failed", command).commands == ["config smtp-security tls", "setup"]


@pytest.mark.parametrize(
    ("key", "value", "shown"),
    [
        ("install-url", "https://ann:s3cret@example.org/o.git", "https://****@example.org/o.git"),
        ("install-url", "https://example.org/o.whl?token=s3cret", "https://example.org/o.whl?****"),
        ("install-url", "ssh://git@example.org/o.git", "ssh://git@example.org/o.git"),
        ("password-command", "echo s3cret", "echo ****"),
        ("token-command", "oauth --secret s3cret", "oauth ****"),
        ("sendmail", "mailer --password=s3cret", "mailer ****"),
    ],
)
def test_config_prints_no_secret(ann, key, value, shown):
    assert ann.json("config", key, value) == {key: shown}
    assert "s3cret" not in ann.ok("config") + ann.refused(2, "usage", "config", f"{key}={value}")


def test_answers_given_as_arguments_are_kept_but_not_a_password_typed_as_a_command(ann, postman):
    assert ann.run(f"setup {postman.account} password-command=hunter2").status
    kept = (ann.home / "setup-answers.json").read_text()
    assert "ann@example.org" in kept and "hunter2" not in kept
