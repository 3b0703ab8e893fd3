"""Asking at a terminal about a mail account."""

import typer

from orbis_cli.api.settings import (
    IMAP_PORTS,
    SMTP_PORTS,
    Settings,
    advice_for,
    as_shown,
    names_a_program,
    wants_token,
    with_known_servers,
)
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message


def ask_about(before: Settings) -> Settings:
    settings = before

    def asked(key: str, question: Message, default: object = None) -> str:
        nonlocal settings
        present = str(getattr(settings, key) or default or "")
        shown = as_shown(key, present)
        while True:
            answer = typer.prompt(str(question), default=shown).strip()
            if key.endswith("_command") and answer not in ("-", shown) and not names_a_program(answer):
                console.say(
                    Message("There is no such program here. To type a password instead, press Enter first.")
                )
                continue
            try:
                settings = settings.changed({key: {"-": "", shown: present}.get(answer, answer)})
                return str(getattr(settings, key))
            except OrbisError as error:
                console.say(error.advice)

    console.say(Message("Enter keeps the value in brackets, and - clears it."))
    address = asked("address", Message("Your mail address"))
    token_question = Message("A command that prints an OAuth2 token, if you use one")
    if known := with_known_servers(before, settings):
        settings = known
        console.say(*advice_for(settings))
        if wants_token(settings):
            asked("token_command", token_question)
        return settings
    sendmail = asked("sendmail", Message("A sendmail program such as msmtp, if you use one"))
    if not sendmail and asked("smtp_host", Message("SMTP server")):
        security = asked("smtp_security", Message("Its encryption: starttls or tls"))
        if (settings.smtp_host, security) != (before.smtp_host, before.smtp_security):
            settings = settings.changed({"smtp_port": ""})
        asked("smtp_port", Message("Its port"), SMTP_PORTS[security])
    if asked("imap_host", Message("IMAP server, if you want to fetch turns")):
        security = asked("imap_security", Message("Its encryption: tls or starttls"))
        if (settings.imap_host, security) != (before.imap_host, before.imap_security):
            settings = settings.changed({"imap_port": ""})
        asked("imap_port", Message("Its port"), IMAP_PORTS[security])
    if settings.hosts:
        console.say(*advice_for(settings))
        if settings.user == before.address:
            settings = settings.changed({"user": ""})
        asked("user", Message("User name"), address)
        if not asked("token_command", token_question):
            asked("password_command", Message("A command that prints the password, if you use one"))
    return settings


def ask_for_password() -> str:
    password: str = typer.prompt(str(Message("Password, for the system keyring")), hide_input=True)
    return password
