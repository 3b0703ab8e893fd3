"""This computer's settings, for a front end: reading, changing and trying them."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from orbis_cli.api.computer import Computer
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Message, Remedy, Sentences, Words
from orbis_cli.store.settings import (
    CHANNELS,
    IMAP_PORTS,
    SMTP_PORTS,
    Settings,
    load_settings,
    masked,
    repair_settings,
    save_settings,
    setting_named,
)

__all__ = [
    "IMAP_PORTS",
    "SMTP_PORTS",
    "Settings",
    "change",
    "listed",
    "read",
    "repair",
    "set_up",
    "wants_password",
]


class Trial(NamedTuple):
    worked: list[Message]
    warnings: list[Words]


def read(computer: Computer) -> Settings:
    return load_settings(computer.machine.home)


def change(computer: Computer, key: str, value: str) -> None:
    settings = read(computer).changed({key: value})
    if setting_named(key) in CHANNELS:
        from orbis_cli.exchange.alerts import require_usable

        require_usable(settings, setting_named(key))
    save_settings(computer.machine.home, settings)


def listed(computer: Computer, key: str | None = None) -> dict[str, object]:
    """All, or one, under the names that a player types. Secrets are masked."""
    chosen = read(computer).model_dump(include={setting_named(key)} if key else None)
    chosen |= {name: masked(chosen[name]) for name in CHANNELS if name in chosen}
    return {name.replace("_", "-"): setting for name, setting in chosen.items()}


def repair(computer: Computer) -> Path | None:
    """Where the damaged file is kept, if there was one."""
    return repair_settings(computer.machine.home)


def wants_password(settings: Settings) -> bool:
    from orbis_cli.mail.server import PASSWORD_VARIABLE

    has_source = settings.token_command or settings.password_command or os.environ.get(PASSWORD_VARIABLE)
    return bool(settings.user or settings.imap_host) and not has_source


def set_up(
    computer: Computer, settings: Settings, keys: Collection[str] = (), password: str | None = None
) -> Trial:
    """Try what the `keys` concern, or with none the mail account, and keep the settings if that works."""
    from orbis_cli.exchange.alerts import try_channels
    from orbis_cli.mail.account import try_out
    from orbis_cli.mail.server import PASSWORD_VARIABLE, Login, keep_in_keyring

    named = set(map(setting_named, keys))
    is_about_mail = not named or not named.issubset({*CHANNELS, "language"})
    if is_about_mail and not (settings.address and (settings.can_send or settings.imap_host)):
        raise OrbisError(
            "usage", Message("An account needs an address, and one of sendmail, smtp-host and imap-host.")
        )
    login = None if password is None else Login(settings.user or settings.address, password)
    try:
        worked = try_out(settings, login) if is_about_mail else []
        worked += [line for name in CHANNELS if name in named for line in try_channels(settings, name)]
    except OrbisError as error:
        raise error.followed_by(Message("The settings were not kept.")) from None
    save_settings(computer.machine.home, settings)
    if login and not keep_in_keyring(login):
        advice = Remedy("Set {variable}, or a password-command.", variable=PASSWORD_VARIABLE)
        return Trial(
            worked, [Sentences(Message("This machine has no keyring, so the password was not kept."), advice)]
        )
    return Trial(worked, [])
