"""Refusing what a later release wrote, and saying which release reads it."""

import re
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Message, Remedy, Sentences
from orbis_cli.rules import RULES_VERSION
from orbis_cli.text import excerpt
from orbis_cli.version import RELEASE

_RELEASE_NUMBER = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,4}){1,3}")


def check_save_version(data: dict[str, Any], source: Source, newest: int) -> None:
    if found := _beyond(data.get("version"), newest):
        cause = Message(
            "Cannot read {source}: it has save format {found}, "
            "and the newest that this program reads is {newest}.",
            source=source,
            found=found,
            newest=newest,
        )
        raise _upgrade(cause, data)
    if found := _beyond(data.get("rules"), RULES_VERSION):
        cause = Message(
            "Cannot read {source}: it has rules version {found}, "
            "and the newest that this program reads is {newest}.",
            source=source,
            found=found,
            newest=RULES_VERSION,
        )
        raise _upgrade(cause, data)


def check_edition_version(data: dict[str, Any], source: Source, newest: int) -> None:
    if found := _beyond(data.get("version"), newest):
        cause = Message(
            "Cannot read {source}: it has edition format {found}, "
            "and the newest that this program reads is {newest}.",
            source=source,
            found=found,
            newest=newest,
        )
        raise _upgrade(cause, data)


def _beyond(found: object, newest: int) -> str | None:
    return excerpt(found) if isinstance(found, int) and found > newest else None


def _upgrade(cause: Message, data: dict[str, Any]) -> OrbisError:
    needed = data.get("needs")
    if _numbers(needed) > _numbers(RELEASE):
        releases = Message(
            "It needs orbis {needed} or later, and you have {installed}.", needed=needed, installed=RELEASE
        )
    else:
        releases = Message("It needs a later orbis than the {installed} that you have.", installed=RELEASE)
    remedy = Remedy("Upgrade orbis from the place where you installed it, then try again.")
    return OrbisError("newer-format", Sentences(cause, releases), remedy=remedy)


def _numbers(release: object) -> list[int]:
    if isinstance(release, str) and _RELEASE_NUMBER.fullmatch(release):
        return [int(number) for number in release.split(".")]
    return []
