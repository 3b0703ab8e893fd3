"""What can still be read in a damaged file of this machine's folder."""

import json
import re
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import text_of
from orbis_cli.store.files import read_file
from orbis_cli.text import is_plain

_STRING = r'"(?:[^"\\\n]|\\.){0,4000}"'


def legible_seats(path: Path) -> dict[str, list[str]]:
    """In a game's notes, only a seat is followed by a list."""
    seats = {}
    for quoted, secrets in re.findall(rf"({_STRING})\s*:\s*\[([^\]:]*)", _text_in(path)):
        with suppress(ValueError):
            if is_plain(name := json.loads(quoted)):
                seats[name] = re.findall(r"\b[0-9a-f]{64}\b", secrets)
    return seats


def legible_fields(path: Path) -> dict[str, str | int]:
    """Each text or number that is there to its end."""
    fields = {}
    for key, value in re.findall(rf'"(\w+)"\s*:\s*({_STRING}|\d+(?=[\s,}}]))', _text_in(path)):
        with suppress(ValueError):
            fields[key] = json.loads(value)
    return fields


def _text_in(path: Path) -> str:
    try:
        return text_of(read_file(path), errors="replace")
    except OrbisError:
        return ""
