"""All the texts and files inside one received file. A kind is known by its content, never by a name."""

import quopri
import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple

from orbis_cli.decoding import decoded, parsed_html
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.mail.unpack import containers
from orbis_cli.mail.unpack.limits import (
    MAIL_NESTING,
    Allowance,
    check_size,
    too_deep,
    unsupported,
    unsupported_kind,
)
from orbis_cli.mail.unpack.mails import is_mbox, mail_start, mbox_mails, normalised, parts_of

Opener = Callable[[bytes, Allowance], Iterator[bytes]]

_OPENERS: list[tuple[bytes, Opener]] = [
    (rb"PK\x03\x04", containers.zipped_files),
    (rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ", containers.decompressed),
    (rb".{257}ustar(?:\0|  \0)", containers.tarred_files),
    (rb"\xd0\xcf\x11\xe0", containers.msg_contents),
    (rb"\x78\x9f\x3e\x22", containers.winmail_contents),
    (rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", containers.rtf_text),
]
_QUOTED_PRINTABLE = re.compile(r"=\r?\n|=[C-E][0-9A-F]=[89AB][0-9A-F]|=[23A]0")
_MARKUP = re.compile(
    r"(?i)<(?:html|br|div|p|pre|span|wbr|td|font|blockquote|\?xml)\b|&(?:nbsp|gt|quot|#[0-9]+|#x[0-9a-f]+);"
)
_BEFORE_LINE_END = re.compile(r"(?i)(?=<(?:br|w:br|text:line-break|/div|/p|/tr|/w:p|/text:p)\b)")


class Piece(NamedTuple):
    content: bytes
    readings: tuple[str, ...]  # its text as it stands, and without any quoted-printable or markup


def pieces_of(raw: bytes, source: Source) -> Iterator[Piece | OrbisError]:
    """The error of a part that cannot be opened is yielded, so the rest are read. A limit's is raised."""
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
        elif kind := unsupported_kind(raw):
            yield unsupported(source, kind)
        elif charset:
            yield Piece(raw, _readings(raw, charset, allowance))
        else:
            yield from _in_text(normalised(raw), allowance, depth)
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
    yield Piece(raw[:start], _readings(raw[:start], None, allowance))
    if start is not None:
        for part in parts_of(raw[start:], allowance.source, depth):
            yield from _pieces(part.content, allowance, part.depth + 1, part.charset)


def _readings(content: bytes, charset: str | None, allowance: Allowance) -> tuple[str, ...]:
    readings = [decoded(content, charset)]
    if _QUOTED_PRINTABLE.search(readings[0]):
        readings.append(decoded(quopri.decodestring(content), charset))
    pages = [text for text in readings if _MARKUP.search(text) and allowance.take_tags(text.count("<"))]
    readings += [parsed_html(_BEFORE_LINE_END.sub("\n", page), text_only=True).get_text() for page in pages]
    return tuple(readings)
