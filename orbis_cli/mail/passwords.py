"""Where the mail password comes from, and which servers may get it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.mail.providers import provider_at
from orbis_cli.mail.server import Login, program_of, run_program
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.programs import PASSWORD_VARIABLE
from orbis_cli.store.settings import Settings
from orbis_cli.text import excerpt

_KEYRING_SERVICE = "orbis-cli"
_NO_SERVER = "none"


def find_login(settings: Settings, host: str, outside: Path | None) -> Login:
    user, command = settings.login_name, settings.login_command
    secret = "" if command else os.environ.get(PASSWORD_VARIABLE) or from_keyring(user)
    if not command and not secret:
        provider = provider_at(host)
        remedy = Remedy(
            "Store one with '{setup}', set {variable}, or name a command that prints it: {config}",
            setup=Command("setup"),
            variable=PASSWORD_VARIABLE,
            config=Command("config", "password-command", Term("placeholder", "COMMAND")),
        )
        cause = Message("There is no password for {user}.", user=excerpt(user, 100))
        raise OrbisError("mail-setup", cause, remedy=[provider.advice if provider else None, remedy])
    if not is_given_for(settings, host):
        raise _withheld(settings, host)
    return Login(user, secret or _printed_by(command, outside), is_token=bool(settings.token_command))


def is_given_for(settings: Settings, host: str) -> bool:
    return not settings.password_for or _site_of(host) in map(_site_of, settings.password_for.split())


def _site_of(host: str) -> str:
    """smtp.example.org and imap.example.org are one."""
    return re.sub(r"^(smtp|imap)\.", "mail.", host.lower())


def _withheld(settings: Settings, host: str) -> OrbisError:
    cause = Message(
        "The stored password or token was not given for {server}, so it was not sent there.",
        server=excerpt(host, 100),
    )
    hosts = sorted({*settings.password_for.split(), *settings.hosts} - {_NO_SERVER})
    allow = Remedy(
        "If it is the right one, allow that: {command}",
        command=Command("config", "password-for", " ".join(hosts)),
    )
    other = Remedy("For another, run: {command}", command=Command("setup"))
    return OrbisError("mail-setup", cause, remedy=[allow, other])


def with_password_held_back(old: Settings, new: Settings) -> Settings:
    """The new settings, such that no server that they newly name gets a password from before."""
    if new.login_command not in ("", old.token_command, old.password_command):
        hosts = ""
    elif _turns_to_keyring(old, new) and from_keyring(new.login_name):
        hosts = _NO_SERVER  # the keyring does not say which server its entry was for
    elif set(map(_site_of, new.hosts)) != set(map(_site_of, old.hosts)):
        hosts = old.password_for or " ".join(old.hosts)
    else:
        hosts = old.password_for
    return new.changed({"password_for": hosts})


def _turns_to_keyring(old: Settings, new: Settings) -> bool:
    was_in_use = uses_keyring(old) and old.login_name == new.login_name and (old.hosts or old.password_for)
    return bool(new.hosts) and uses_keyring(new) and not was_in_use


def uses_keyring(settings: Settings) -> bool:
    return not (settings.login_command or os.environ.get(PASSWORD_VARIABLE))


def from_keyring(user: str) -> str | None:
    import keyring

    # A backend that is missing or locked raises whatever its own libraries do.
    with suppress(Exception):
        return keyring.get_password(_KEYRING_SERVICE, user)
    return None


def keep_in_keyring(login: Login) -> bool:
    import keyring

    with suppress(Exception):
        keyring.set_password(_KEYRING_SERVICE, login.user, login.secret)
    return from_keyring(login.user) == login.secret  # the null backend takes anything, and keeps nothing


def _printed_by(command: str, outside: Path | None) -> str:
    done = run_program(command, outside=outside)
    lines = done.stdout.decode(errors="replace").splitlines()
    if done.returncode or not lines or not lines[0]:
        cause = Message(
            "'{program}' printed no password or token (status {status}).",
            program=program_of(command),
            status=done.returncode,
        )
        raise OrbisError("mail-setup", cause, remedy=Remedy("Try it by hand."))
    return lines[0]
