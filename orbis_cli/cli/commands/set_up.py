"""This machine's settings: the mail account, addresses, and the rest."""

import os
from typing import Annotated

import typer

from orbis_cli.app.mail.addresses import set_address
from orbis_cli.cli.options import Json, Save
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.store.settings import Settings, load_settings, save_settings, setting_named
from orbis_cli.transport.mail.account import PASSWORD_VARIABLE, Login, keep_in_keyring


def setup(
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUE", help="Settings to take instead of asking. See: orbis config"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Set up a mail account. It asks, tries the answers, and keeps them if they work.

    Gmail takes an app password or OAuth2. Outlook takes only OAuth2: give a token-command that prints
    an access token.

    \b
    orbis setup
    orbis setup address=ann@example.org sendmail=msmtp
    """
    from orbis_cli.app.mail.account import try_out

    if any("=" not in pair for pair in settings or ()):
        raise OrbisError(
            "usage",
            "Settings are given as KEY=VALUE, as in: orbis setup address=ann@example.org sendmail=msmtp",
        )
    if settings:
        pairs = (setting.partition("=") for setting in settings)
        chosen, typed = load_settings().changed({key: value for key, _, value in pairs}), None
    elif console.can_ask:
        chosen = _ask_about(load_settings())
        typed = _ask_for_password(chosen)
    else:
        raise OrbisError(
            "usage", "There is no terminal to ask at. Give the settings as KEY=VALUE. See: orbis setup --help"
        )
    if not chosen.address or not (chosen.can_send or chosen.imap_host):
        raise OrbisError(
            "usage", "An account needs an address, and one of sendmail, smtp-host and imap-host."
        )
    try:
        worked = try_out(chosen, typed)
    except OrbisError as error:
        raise error.followed_by(Message("The settings were not kept.")) from None
    save_settings(chosen)
    if typed and not keep_in_keyring(typed):
        advice = f"Set {PASSWORD_VARIABLE}, or a password-command."
        console.warn([f"This machine has no keyring, so the password was not kept. {advice}"])
    console.report({"ok": True, "tried": worked}, "\n".join([*worked, "The settings are kept."]))


def _ask_about(settings: Settings) -> Settings:
    from orbis_cli.app.mail.account import IMAP_PORTS, SMTP_PORTS

    def asked(key: str, question: str, default: object = None) -> str:
        nonlocal settings
        while True:
            answer = typer.prompt(question, default=str(getattr(settings, key) or default or "")).strip()
            try:
                settings = settings.changed({key: "" if answer == "-" else answer})
                return str(getattr(settings, key))
            except OrbisError as error:
                console.say(error.message)

    console.say("Enter keeps the value in brackets, and - clears it.")
    address = asked("address", "Your mail address")
    sendmail = asked("sendmail", "A sendmail program such as msmtp, if you use one")
    if not sendmail and asked("smtp_host", "SMTP server"):
        security = asked("smtp_security", "Its encryption: starttls or tls")
        asked("smtp_port", "Its port", SMTP_PORTS[security])
    if asked("imap_host", "IMAP server, if you want to fetch turns"):
        security = asked("imap_security", "Its encryption: tls or starttls")
        asked("imap_port", "Its port", IMAP_PORTS[security])
    if settings.smtp_host or settings.imap_host:
        asked("user", "User name", address)
        if not asked("token_command", "A command that prints an OAuth2 token, if you use one"):
            asked("password_command", "A command that prints the password, if you use one")
    return settings


def _ask_for_password(settings: Settings) -> Login | None:
    if (
        not settings.user
        or settings.token_command
        or settings.password_command
        or os.environ.get(PASSWORD_VARIABLE)
    ):
        return None
    return Login(settings.user, typer.prompt("Password, for the system keyring", hide_input=True))


def config(
    key: Annotated[str | None, typer.Argument(metavar="KEY", help="The setting.")] = None,
    value: Annotated[
        str | None, typer.Argument(metavar="VALUE", help="Its new value; an empty one resets it.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List this machine's settings, or change one.

    \b
    orbis config
    orbis config install-url https://example.org/orbis.git
    """
    settings = load_settings()
    if key is not None and value is not None:
        settings = settings.changed({key: value})
        save_settings(settings)
    chosen = settings.model_dump(include={setting_named(key)} if key else None)
    shown = {name.replace("_", "-"): setting for name, setting in chosen.items()}
    console.report(shown, "\n".join(f"{name} = {setting or ''}".rstrip() for name, setting in shown.items()))


def address(
    save: Save,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="A player.")] = None,
    new_address: Annotated[
        str | None, typer.Argument(metavar="ADDRESS", help="Where their mail goes from now on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List a game's mail addresses, or add or override one on this machine.

    \b
    orbis address save.json Bo bo@example.org
    """
    addresses = set_address(save, name, new_address)
    console.report(
        {"addresses": addresses},
        "\n".join(f"{player}: {found or 'no address'}" for player, found in addresses.items()),
    )
