"""When a remote or a mailbox last answered for each game. One file, since one exchange checks them all."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.jsonfile.read import read_json
from orbis_cli.record.save import Time
from orbis_cli.store.home import read_private, read_private_bytes, write_private


class Checks(Model):
    times: dict[str, Time] = {}


def last_checked(home: Path) -> dict[str, str]:
    """By the game's id. No play depends on it, so a damaged file counts as none."""
    with suppress(OrbisError):
        return read_private(home / "checks.json", Checks).times
    return checked_by_older_release(home)


def note_checked(home: Path, game_ids: Collection[str], now: str) -> None:
    if game_ids:
        with suppress(OrbisError, ValidationError):
            times = last_checked(home)
            times |= {game_id: max(now, times.get(game_id, "")) for game_id in game_ids}
            write_private(home / "checks.json", Checks(times=times))


def checked_by_older_release(home: Path) -> dict[str, str]:
    times: dict[str, str] = {}
    for file in home.glob("contacts/*.json"):
        with suppress(OrbisError, ValidationError):
            if checked := read_json(read_private_bytes(file), file).get("checked"):
                times |= Checks(times={file.stem: checked}).times
    return times


def keep_older_checks(home: Path) -> None:
    with suppress(OrbisError):
        write_private(home / "checks.json", Checks(times=last_checked(home)))
