"""Message-IDs. Each mail has its own, and all of a game's mails name one root, which makes them a thread."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Game
from orbis_cli.store.files import read_file
from orbis_cli.store.home import write_private

_OURS = r"<([0-9a-f]{12})\.[0-9a-z]{1,20}@orbis\.invalid>"
_HEADER = re.compile(rf"(?im)^message-id:\s*({_OURS})".encode())


def new_message_id(game: Game) -> str:
    # Short, because Python's email package would encode an id that does not fit on one line.
    return f"<{game.id[:12]}.{secrets.token_hex(6)}@orbis.invalid>"


def references(home: Path, game: Game) -> list[str]:
    """The root, and the game's last mail that was sent or fetched here."""
    thread = [f"<{game.id[:12]}.start@orbis.invalid>"]
    with suppress(OrbisError):
        last = read_file(_file_for(home, game.id[:12]), 100).decode(errors="replace")
        if re.fullmatch(_OURS, last) and last not in thread:
            thread.append(last)
    return thread


def was_mailed(home: Path, game_id: str) -> bool:
    """Whether a mail of the game was ever made or fetched here."""
    return _file_for(home, game_id[:12]).is_file()


def note_message_id(home: Path, message_id: str) -> None:
    if found := re.fullmatch(_OURS, message_id):
        with suppress(OrbisError):  # the root alone still makes a thread
            write_private(_file_for(home, found[1]), message_id.encode())


def note_mail(home: Path, raw: bytes) -> None:
    if found := _HEADER.search(raw.partition(b"\r\n\r\n")[0]):
        note_message_id(home, found[1].decode())


def _file_for(home: Path, id_start: str) -> Path:
    return home / "mail" / "threads" / id_start
