"""Refusing what a later release wrote, and saying which release reads it."""

import re
from typing import Any

from orbis_cli.editions.model import EDITION_VERSION
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Message, Remedy, Sentences
from orbis_cli.record.game import Game
from orbis_cli.record.versions import FIRST_RELEASE_THAT_READS, FIRST_VERSION, NEWEST_VERSION, version_of
from orbis_cli.rules import RULES_VERSION
from orbis_cli.text import excerpt
from orbis_cli.version import RELEASE

_RELEASE_NUMBER = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,4}){1,3}")


def version_fields(game: Game) -> dict[str, Any]:
    """What a save or a turn code says of its own format."""
    version = version_of(game)
    if version == FIRST_VERSION:
        return {"version": version}
    return {"version": version, "needs": FIRST_RELEASE_THAT_READS[version]}


def check_claimed_version(data: dict[str, Any], game: Game) -> None:
    """An older release would call such a file damaged, where it should say "upgrade"."""
    claimed = data.get("version")
    held = max(version_of(game), FIRST_VERSION + 1 if "needs" in data else FIRST_VERSION)
    if isinstance(claimed, int) and claimed < held:
        cause = Message(
            "It claims save format {claimed}, but holds something of format {held}.",
            claimed=excerpt(claimed),
            held=held,
        )
        raise OrbisError("invalid", cause)


def check_save_version(data: dict[str, Any], source: Source) -> None:
    if found := _beyond(data.get("version"), NEWEST_VERSION):
        cause = Message(
            "Cannot read {source}: it has save format {found}, "
            "and the newest that this program reads is {newest}.",
            source=source,
            found=found,
            newest=NEWEST_VERSION,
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


def check_edition_version(data: dict[str, Any], source: Source) -> None:
    if found := _beyond(data.get("version"), EDITION_VERSION):
        cause = Message(
            "Cannot read {source}: it has edition format {found}, "
            "and the newest that this program reads is {newest}.",
            source=source,
            found=found,
            newest=EDITION_VERSION,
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
