"""The limits on what one received file may unpack to, and the errors for one that cannot be opened."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.limits import MAIL_BYTES as MAIL_BYTES
from orbis_cli.limits import MIB
from orbis_cli.messages import Command, Message, Remedy, Sentences, Term, Words

MAIL_LINES = 300_000
HEADER_BYTES = 256 * 1024
MAIL_PARTS = 200
MAIL_NESTING = 20
RICH_TEXT_BYTES = 2 * MIB
MARKUP_TAGS = 50_000

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avi)|II\*\0|MM\0\*|BM....\0{4}",
    re.DOTALL,
)
_UNSUPPORTED_KINDS = [
    (_PICTURE, Term("kind of file", "a picture")),
    (re.compile(rb"%PDF-"), Term("kind of file", "a PDF")),
    (re.compile(rb"7z\xbc\xaf"), Term("kind of file", "a 7z archive")),
    (re.compile(rb"Rar!\x1a"), Term("kind of file", "a RAR archive")),
    (re.compile(rb"\x28\xb5\x2f\xfd"), Term("kind of file", "a Zstandard archive")),
    (re.compile(rb"!BDN"), Term("kind of file", "an Outlook data file (.pst or .ost)")),
    (re.compile(rb"L\0\0\0\x01\x14\x02\0|book\0{4}mark"), Term("kind of file", "a shortcut to another file")),
    (re.compile(rb"\s*-----BEGIN PGP MESSAGE"), Term("kind of file", "an encrypted mail")),
]


class Allowance:
    """What is left for all the layers of one file, so that small archives in archives cannot add up."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.bytes = MAIL_BYTES
        self._parts = MAIL_PARTS
        self._tags = MARKUP_TAGS
        self._in_all_layers = 3 * MAIL_BYTES  # each layer of a mail in a mail is parsed anew

    def count_part(self, size: int) -> None:
        self._parts -= 1
        if self._parts < 0:
            raise too_many_parts(self.source)
        self._in_all_layers -= size
        if self._in_all_layers < 0:
            raise self._too_much()

    def count_bytes(self, size: int) -> None:
        self.bytes -= size
        if self.bytes < 0:
            raise self._too_much()

    def take_tags(self, count: int) -> bool:
        """Whether a page of so many tags may be parsed. One that may not must not hide a save after it."""
        if count > self._tags:
            return False
        self._tags -= count
        return True

    def _too_much(self) -> OrbisError:
        return too_big(
            Message(
                "Cannot read {source}: it unpacks to more than {size} MiB.",
                source=self.source,
                size=MAIL_BYTES // MIB,
            )
        )


def check_size(raw: bytes, source: Source) -> None:
    if len(raw) > MAIL_BYTES or raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAIL_LINES:
        raise too_big(
            Message(
                "Cannot read {source}: it is larger than {size} MiB or {lines:,} lines.",
                source=source,
                size=MAIL_BYTES // MIB,
                lines=MAIL_LINES,
            )
        )


def too_many_parts(source: Source) -> OrbisError:
    return too_big(
        Message("Cannot read {source}: it has more than {most} parts.", source=source, most=MAIL_PARTS)
    )


def too_deep(source: Source) -> OrbisError:
    return too_big(
        Message("Cannot read {source}: it is nested more than {most} deep.", source=source, most=MAIL_NESTING)
    )


def too_big(cause: Message) -> OrbisError:
    return OrbisError(
        "too-big",
        Sentences(cause, Message("That is far beyond any turn mail.")),
        remedy=Remedy("Paste just its turn code instead."),
    )


def unsupported_kind(raw: bytes) -> Words | None:
    return next((kind for mark, kind in _UNSUPPORTED_KINDS if mark.match(raw)), None)


def unsupported(source: Source, kind: Words) -> OrbisError:
    cause = Message("Found {kind} in {source}, and Orbis cannot read that.", kind=kind, source=source)
    return OrbisError("no-turn", cause, remedy=_extract_by_hand())


@contextmanager
def reporting_damage(source: Source, kind: Words) -> Iterator[None]:
    try:
        yield
    except OrbisError:
        raise
    except Exception:  # The libraries promise no particular errors for a damaged file.
        cause = Message("Found {kind} in {source}, but it is damaged or cut off.", kind=kind, source=source)
        remedy = Remedy("Save it again, or ask its sender for the save or the turn code.")
        raise OrbisError("unreadable", cause, remedy=remedy) from None


def _extract_by_hand() -> list[Remedy]:
    return [
        Remedy(
            "Open it, or the mail that it came from, take out the .json save, and type: {command}",
            command=Command("receive", Term("placeholder", "FILE")),
        ),
        Remedy("Or copy the turn code, and paste it into: {command}", command=Command("receive", "-")),
    ]
