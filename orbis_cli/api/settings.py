"""This computer's settings, for a front end: reading, changing and trying them."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from orbis_cli.api.computer import Computer
from orbis_cli.errors import OrbisError
from orbis_cli.mail.providers import provider_at, provider_of
from orbis_cli.messages.sentences import Command, Message, Remedy, Sentences, Term, Words
from orbis_cli.store.settings import (
    ACCOUNT,
    CHANNELS,
    IMAP_PORTS,
    SMTP_PORTS,
    Settings,
    as_shown,
    forget_answers,
    keep_answers,
    load_settings,
    repair_settings,
    save_settings,
    setting_named,
    with_kept_answers,
)

__all__ = [
    "IMAP_PORTS",
    "SMTP_PORTS",
    "Settings",
    "advice_for",
    "answers",
    "as_shown",
    "change",
    "listed",
    "names_a_program",
    "read",
    "repair",
    "set_up",
    "wants_password",
    "wants_token",
    "with_given",
    "with_known_servers",
]


class Trial(NamedTuple):
    worked: list[Message]
    warnings: list[Words]


def read(computer: Computer) -> Settings:
    return load_settings(computer.machine.home)


def answers(computer: Computer) -> Settings:
    """What `setup` offers: the answers of a trial that failed, or else the settings."""
    return with_kept_answers(computer.machine.home, read(computer))


def change(computer: Computer, key: str, value: str) -> None:
    before, name = read(computer), setting_named(key)
    settings = before.changed({key: value})
    if name in CHANNELS:
        from orbis_cli.exchange.alerts import require_usable

        require_usable(settings, name)
    if name in ACCOUNT:
        from orbis_cli.mail.passwords import with_password_held_back

        settings = with_password_held_back(before, settings)
        if (offered := answers(computer)) != before:
            keep_answers(computer.machine.home, offered.changed({key: value}))
        else:
            forget_answers(computer.machine.home)
    save_settings(computer.machine.home, settings)


def listed(computer: Computer, key: str | None = None) -> dict[str, object]:
    """All, or one, under the names that a player types. Secrets are masked."""
    chosen = read(computer).model_dump(include={setting_named(key)} if key else None)
    return {
        name.replace("_", "-"): as_shown(name, setting) if isinstance(setting, str) else setting
        for name, setting in chosen.items()
    }


def repair(computer: Computer) -> Path | None:
    """Where the damaged file is kept, if there was one."""
    return repair_settings(computer.machine.home)


def with_known_servers(before: Settings, settings: Settings) -> Settings | None:
    """With the servers of the address's provider. None if it is unknown, or the player chose others."""
    provider = provider_of(settings.address)
    if not provider:
        return None
    if settings.address == before.address and (before.sendmail or before.hosts):
        return settings if not before.sendmail and set(map(provider_at, before.hosts)) == {provider} else None
    # A command that was set for an earlier account prints that account's password.
    kept = {"address"} if before.hosts else {"address", "password_command", "token_command"}
    servers: dict[str, str | int] = {
        "smtp_host": provider.smtp_host,
        "smtp_port": provider.smtp_port,
        "smtp_security": "tls" if provider.smtp_port == SMTP_PORTS["tls"] else "starttls",
        "imap_host": provider.imap_host,
        "user": settings.address,
    }
    return settings.changed(dict.fromkeys(ACCOUNT - kept, "")).changed(servers)


def with_given(before: Settings, given: dict[str, str | int]) -> Settings:
    """An address that comes without a way to send or fetch brings its provider's servers."""
    settings, named = before.changed(given), set(map(setting_named, given))
    has_own_servers = before.sendmail or not all(map(provider_at, before.hosts))
    if "address" not in named or named & {"sendmail", "smtp_host", "imap_host"} or has_own_servers:
        return settings
    return (with_known_servers(before, settings) or settings).changed(given)


def advice_for(settings: Settings) -> list[Remedy]:
    """How the account's provider gives out a password."""
    return [provider.advice for provider in dict.fromkeys(map(provider_at, settings.hosts)) if provider]


def wants_token(settings: Settings) -> bool:
    providers = filter(None, map(provider_at, settings.hosts))
    return not settings.token_command and not all(provider.takes_password for provider in providers)


def wants_password(computer: Computer, settings: Settings, keys: Collection[str] = ()) -> bool:
    """Whether to ask for one. With `keys`, only if the keyring has none for these servers."""
    from orbis_cli.mail.passwords import from_keyring, is_given_for, uses_keyring

    logs_in = settings.imap_host or (settings.user and settings.smtp_host and not settings.sendmail)
    if not (logs_in and _is_about_mail(keys) and uses_keyring(settings)) or wants_token(settings):
        return False
    if not keys or not from_keyring(settings.login_name):
        return True
    settings = _held_back(computer, settings, keys)
    return not all(is_given_for(settings, host) for host in settings.hosts)


def set_up(
    computer: Computer, settings: Settings, keys: Collection[str] = (), password: str | None = None
) -> Trial:
    """Try what the `keys` concern, or with none the mail account, and keep the settings if that works."""
    from orbis_cli.exchange.alerts import try_channels
    from orbis_cli.mail.account import try_out
    from orbis_cli.mail.passwords import from_keyring, keep_in_keyring
    from orbis_cli.mail.server import Login
    from orbis_cli.programs import PASSWORD_VARIABLE

    home, named = computer.machine.home, set(map(setting_named, keys))
    settings = _held_back(computer, settings, keys)
    login = None if password is None else Login(settings.login_name, password)
    try:
        worked = []
        if _is_about_mail(keys):
            _require_account(settings)
            worked = try_out(settings, login)
        worked += [line for name in CHANNELS if name in named for line in try_channels(settings, name)]
    except OrbisError as error:
        if not _is_about_mail(keys):
            raise error.followed_by(Message("The settings were not kept.")) from None
        keep_answers(home, _without_mistyped_password(settings))
        again = Remedy(
            "Your answers are kept, but for the password. To try again: {command}", command=Command("setup")
        )
        raise error.followed_by(again) from None
    warnings: list[Words] = []
    if login and not keep_in_keyring(login):
        advice = Remedy(
            "Before you send or fetch, set {variable}, or name a command that prints it: {command}",
            variable=PASSWORD_VARIABLE,
            command=Command("config", "password-command", Term("placeholder", "COMMAND")),
        )
        warnings = [Sentences(Message("No keyring on this machine would keep the password."), advice)]
    if login and from_keyring(login.user) in (None, login.secret):
        settings = settings.changed({"password_for": ""})
    save_settings(home, settings)
    if _is_about_mail(keys):
        forget_answers(home)
    return Trial(worked, warnings)


def _without_mistyped_password(settings: Settings) -> Settings:
    """A command that names no program may be the password itself, typed one question early."""
    commands = ("password_command", "token_command")
    return settings.changed({key: "" for key in commands if not names_a_program(getattr(settings, key))})


def names_a_program(command: str) -> bool:
    from orbis_cli.programs import command_words

    try:
        command_words(command)
    except (OSError, ValueError):
        return False
    return True


def _is_about_mail(keys: Collection[str]) -> bool:
    return not keys or not set(map(setting_named, keys)).issubset({*CHANNELS, "language", "site"})


def _held_back(computer: Computer, settings: Settings, keys: Collection[str]) -> Settings:
    from orbis_cli.mail.passwords import with_password_held_back

    if "password_for" in map(setting_named, keys):
        return settings
    return with_password_held_back(read(computer), settings)


def _require_account(settings: Settings) -> None:
    if not (settings.address and (settings.can_send or settings.imap_host)):
        raise OrbisError(
            "usage", Message("An account needs an address, and one of sendmail, smtp-host and imap-host.")
        )
    if wants_token(settings) and (settings.imap_host or not settings.sendmail):
        by_hand = Remedy(
            "Use another address, or have orbis write each mail for you to send: {command}",
            command=Command("send"),
        )
        cause = Message("This account needs a token-command.")
        raise OrbisError("mail-setup", cause, remedy=[*advice_for(settings), by_hand])
