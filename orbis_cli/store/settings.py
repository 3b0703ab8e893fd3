"""This machine's settings. No mail password is ever among them."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError
from pydantic_core import from_json

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import PLAIN_TEXT, Model, in_words
from orbis_cli.messages import Command, Message, Remedy, Sentences, did_you_mean
from orbis_cli.notation.values import read_language
from orbis_cli.record.save import checked_address
from orbis_cli.store.home import (
    move_aside,
    read_private,
    read_private_bytes,
    require_searchable,
    write_private,
)
from orbis_cli.text import excerpt, without_urls

Line = Annotated[str, Field(pattern=PLAIN_TEXT, max_length=2000)]
Secret = Annotated[Line, Field(repr=False)]
Port = Annotated[int, Field(ge=0, le=65535, strict=False)]
SMTP_PORTS = {"starttls": 587, "tls": 465, "none": 25}
IMAP_PORTS = {"starttls": 143, "tls": 993}
CHANNELS = ("notify", "announce")  # settings that hold Apprise URLs, which are secrets
ACCOUNT = frozenset(  # what `setup` asks about
    {"address", "sendmail", "user", "password_command", "token_command"}
    | {f"{protocol}_{part}" for protocol in ("smtp", "imap") for part in ("host", "port", "security")}
)
_ANSWERS = "setup-answers.json"
# After a refused login. A mailbox is tried sooner, since nothing else would show that a turn is waiting.
_REFUSAL_STANDS_SECONDS = {"smtp": 6 * 3600, "imap": 3600}


class Settings(Model):
    language: Line = ""
    name: Line = ""
    address: Line = ""
    sendmail: Secret = ""
    smtp_host: Line = ""
    smtp_port: Port = 0
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    imap_host: Line = ""
    imap_port: Port = 0
    imap_security: Literal["starttls", "tls"] = "tls"
    imap_folder: Line = "INBOX"
    user: Line = ""
    password_command: Secret = ""
    token_command: Secret = ""
    password_for: Line = ""  # the servers that may get the stored password; if empty, those named above
    ca_file: Line = ""
    install_url: Secret = ""
    site: Line = ""
    turn_mail: Literal["auto", "always"] = "auto"
    notify: Secret = ""
    announce: Secret = ""

    @property
    def can_send(self) -> bool:
        return bool(self.sendmail or self.smtp_host)

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(host for host in (self.smtp_host, self.imap_host) if host))

    @property
    def login_name(self) -> str:
        return self.user or self.address

    @property
    def login_command(self) -> str:
        return self.token_command or self.password_command

    def changed(self, changes: dict[str, str | int]) -> "Settings":
        """With keys as a player types them. An empty value brings the default back."""
        data = self.model_dump()
        for typed, value in changes.items():
            key = setting_named(typed)
            if key == "language" and value != "":
                value = read_language(str(value))
            if key == "site" and value != "":
                from orbis_cli.record.link import checked_site

                value = checked_site(str(value))
            data[key] = Settings.model_fields[key].default if value == "" else value
        try:
            settings = Settings.model_validate(data)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            key = str(error["loc"][0]).replace("_", "-")
            fault = Message("{setting}: {problem}", setting=key, problem=in_words(error))
            raise OrbisError("usage", fault) from None
        if settings.address:
            checked_address(settings.address)
        return settings


def urls_in(setting: str) -> list[str]:
    """As Apprise parts them: a comma ends a URL only where another begins, since one may list recipients."""
    parts = re.split(r"[,;]*\s[\s,;]*|[,;]+(?=[A-Za-z0-9]+://|$)", setting)
    return [url for url in parts if url]


def as_shown(key: str, value: str) -> str:
    """Without the parts that may be secret."""
    if key in CHANNELS:
        return masked(value)
    if key in ("sendmail", "password_command", "token_command"):
        return re.sub(r"\s.*", " ****", value.strip())
    if key == "install_url":
        return re.sub(r"\?.*", "?****", re.sub(r"^(.*?://|)(?!git@|.*://)[^?]*@", r"\1****@", value))
    return value


def masked(urls: str) -> str:
    """Only the service of each."""
    services = (re.match("[A-Za-z0-9]{1,20}://", url) for url in urls_in(urls))
    return " ".join(f"{service[0] if service else ''}****" for service in services)


def setting_named(typed: str) -> str:
    key = typed.lower().replace("-", "_")
    if key not in Settings.model_fields:
        known = [name.replace("_", "-") for name in Settings.model_fields]
        raise OrbisError(
            "usage",
            Sentences(
                Message(
                    "There is no setting '{key}'.", key=excerpt(re.sub("=.+", "=****", without_urls(typed)))
                ),
                did_you_mean(typed, known),
            ),
            remedy=Remedy("See them all: {command}", command=Command("config")),
        )
    return key


def load_settings(home: Path) -> Settings:
    path = home / "settings.json"
    require_searchable(home)
    try:
        return read_private(path, Settings) if os.path.lexists(path) else Settings()
    except OrbisError as fault:
        repair = Remedy(
            "To set it aside and keep what can be read: {command}", command=Command("config", "--repair")
        )
        raise fault.followed_by(repair) from None


def repair_settings(home: Path) -> Path | None:
    """Where the damaged file is kept, or None if there was nothing to repair."""
    with suppress(OrbisError):
        load_settings(home)
        return None
    path, settings = home / "settings.json", Settings()
    with suppress(OrbisError, ValueError, AttributeError):
        for key, value in from_json(read_private_bytes(path), allow_partial=True).items():
            with suppress(OrbisError):
                settings = settings.changed({key: value})
    kept = move_aside(path)
    save_settings(home, settings)
    return kept


def save_settings(home: Path, settings: Settings) -> None:
    write_private(home / "settings.json", settings)
    for protocol in _REFUSAL_STANDS_SECONDS:
        note_refusal(home, protocol, None)


def note_refusal(home: Path, protocol: str, said: str | None) -> None:
    """What the server said to a login that it refused. None once there is reason to try again."""
    file = home / f"{protocol}-refusal.txt"
    with suppress(OSError, OrbisError):
        if said is None:
            file.unlink()
        else:
            write_private(file, said.encode())


def standing_refusal(home: Path, protocol: str) -> str | None:
    file = home / f"{protocol}-refusal.txt"
    with suppress(OSError):
        if 0 <= time.time() - int(file.stat().st_mtime) < _REFUSAL_STANDS_SECONDS[protocol]:
            return file.read_text(encoding="utf-8", errors="replace")
    return None


def keep_answers(home: Path, settings: Settings) -> None:
    """Beside the settings, so that an account that works is not replaced by one that may not."""
    write_private(home / _ANSWERS, Settings(**settings.model_dump(include=set(ACCOUNT))))


def with_kept_answers(home: Path, settings: Settings) -> Settings:
    with suppress(OrbisError):
        return settings.changed(read_private(home / _ANSWERS, Settings).model_dump(include=set(ACCOUNT)))
    return settings


def forget_answers(home: Path) -> None:
    with suppress(OSError):
        (home / _ANSWERS).unlink()


def settings_if_readable(home: Path) -> Settings:
    """For what goes on without them. A command that needs damaged settings says what is wrong."""
    with suppress(OrbisError):
        return load_settings(home)
    return Settings()
