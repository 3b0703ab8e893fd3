"""All the texts and files inside one received file. A kind is known by its content, never by a name."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.mail.unpack import archives, outlook, rich_text
from orbis_cli.mail.unpack.limits import MAIL_NESTING, Allowance, check_size, too_deep
from orbis_cli.mail.unpack.mails import is_mbox, mail_start, mbox_mails, parts_of
from orbis_cli.mail.unpack.refusals import closed_kind, not_opened
from orbis_cli.mail.unpack.text import as_plain_bytes, readings_of

Opener = Callable[[bytes, Allowance], Iterator[bytes]]

_OPENERS: list[tuple[bytes, Opener]] = [
    (rb"PK\x03\x04", archives.zipped_files),
    (rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ", archives.decompressed),
    (rb".{257}ustar(?:\0|  \0)", archives.tarred_files),
    (rb"\xd0\xcf\x11\xe0", outlook.msg_contents),
    (rb"\x78\x9f\x3e\x22", outlook.winmail_contents),
    (rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", rich_text.plain_text),
]


class Piece(NamedTuple):
    content: bytes
    readings: tuple[str, ...]  # its text, in each way that it may have been meant


def pieces_of(raw: bytes, source: Source) -> Iterator[Piece | OrbisError]:
    """A part that cannot be opened is given as its fault, and hides no other. Only a limit is raised."""
    return _pieces(raw, Allowance(source), 0)


def _pieces(
    raw: bytes, allowance: Allowance, depth: int, charset: str | None = None
) -> Iterator[Piece | OrbisError]:
    """`charset` is given for what a mail declares as text."""
    source = allowance.source
    if depth > MAIL_NESTING:
        raise too_deep(source)
    allowance.count_part(len(raw))
    check_size(raw, source)
    try:
        if opener := next((opener for mark, opener in _OPENERS if re.match(mark, raw, re.DOTALL)), None):
            for content in opener(raw, allowance):
                yield from _pieces(content, allowance, depth + 1)
        elif kind := closed_kind(raw):
            yield not_opened(source, kind)
        elif charset:
            yield Piece(raw, readings_of(raw, charset))
        else:
            yield from _in_text(as_plain_bytes(raw), allowance, depth)
    except OrbisError as fault:
        if fault.code == "too-big":
            raise
        yield fault


def _in_text(raw: bytes, allowance: Allowance, depth: int) -> Iterator[Piece | OrbisError]:
    if is_mbox(raw.lstrip()[:8192]):
        for mail in mbox_mails(BytesIO(raw.lstrip())):
            yield from _pieces(mail, allowance, depth + 1)
        return
    start = mail_start(raw)
    yield Piece(raw[:start], readings_of(raw[:start], None))
    if start is not None:
        for part in parts_of(raw[start:], allowance.source, depth):
            yield from _pieces(part.content, allowance, part.depth + 1, part.charset)
