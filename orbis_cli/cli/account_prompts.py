"""Asking at a terminal about a mail account."""

import typer

from orbis_cli.api.settings import IMAP_PORTS, SMTP_PORTS, Settings, wants_password
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message


def ask_about(settings: Settings) -> Settings:
    def asked(key: str, question: Message, default: object = None) -> str:
        nonlocal settings
        while True:
            answer = typer.prompt(str(question), default=str(getattr(settings, key) or default or "")).strip()
            try:
                settings = settings.changed({key: "" if answer == "-" else answer})
                return str(getattr(settings, key))
            except OrbisError as error:
                console.say(error.advice)

    console.say(Message("Enter keeps the value in brackets, and - clears it."))
    address = asked("address", Message("Your mail address"))
    sendmail = asked("sendmail", Message("A sendmail program such as msmtp, if you use one"))
    if not sendmail and asked("smtp_host", Message("SMTP server")):
        security = asked("smtp_security", Message("Its encryption: starttls or tls"))
        asked("smtp_port", Message("Its port"), SMTP_PORTS[security])
    if asked("imap_host", Message("IMAP server, if you want to fetch turns")):
        security = asked("imap_security", Message("Its encryption: tls or starttls"))
        asked("imap_port", Message("Its port"), IMAP_PORTS[security])
    if settings.smtp_host or settings.imap_host:
        asked("user", Message("User name"), address)
        if not asked("token_command", Message("A command that prints an OAuth2 token, if you use one")):
            asked("password_command", Message("A command that prints the password, if you use one"))
    return settings


def ask_for_password(settings: Settings) -> str | None:
    if not wants_password(settings):
        return None
    password: str = typer.prompt(str(Message("Password, for the system keyring")), hide_input=True)
    return password
