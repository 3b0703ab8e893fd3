"""What is said of a file whose kind is known, and which cannot be opened."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Message, Remedy, Term, Words

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avi)|II\*\0|MM\0\*|BM....\0{4}",
    re.DOTALL,
)
_CLOSED_KINDS = [
    (_PICTURE, Term("kind of file", "a picture")),
    (re.compile(rb"%PDF-"), Term("kind of file", "a PDF")),
    (re.compile(rb"7z\xbc\xaf"), Term("kind of file", "a 7z archive")),
    (re.compile(rb"Rar!\x1a"), Term("kind of file", "a RAR archive")),
    (re.compile(rb"\x28\xb5\x2f\xfd"), Term("kind of file", "a Zstandard archive")),
    (re.compile(rb"!BDN"), Term("kind of file", "an Outlook data file (.pst or .ost)")),
    (re.compile(rb"L\0\0\0\x01\x14\x02\0|book\0{4}mark"), Term("kind of file", "a shortcut to another file")),
    (re.compile(rb"\s*-----BEGIN PGP MESSAGE"), Term("kind of file", "an encrypted mail")),
]


def closed_kind(raw: bytes) -> Words | None:
    return next((kind for mark, kind in _CLOSED_KINDS if mark.match(raw)), None)


def not_opened(source: Source, kind: Words) -> OrbisError:
    cause = Message("Found {kind} in {source}, and Orbis cannot read that.", kind=kind, source=source)
    return OrbisError("no-turn", cause, remedy=_take_it_out())


@contextmanager
def naming_damage(source: Source, kind: Words) -> Iterator[None]:
    try:
        yield
    except OrbisError:
        raise
    except Exception:  # The libraries promise no particular errors for a damaged file.
        cause = Message("Found {kind} in {source}, but it is damaged or cut off.", kind=kind, source=source)
        remedy = Remedy("Save it again, or ask its sender for the save or the turn code.")
        raise OrbisError("unreadable", cause, remedy=remedy) from None


def _take_it_out() -> list[Remedy]:
    return [
        Remedy(
            "Open it, or the mail that it came from, take out the .json save, and type: {command}",
            command=Command("receive", Term("placeholder", "FILE")),
        ),
        Remedy("Or copy the turn code, and paste it into: {command}", command=Command("receive", "-")),
    ]
