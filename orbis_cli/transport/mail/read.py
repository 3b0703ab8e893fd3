"""The texts and attachments in a mail, a mailbox or a paste, however they were encoded."""

import codecs
import quopri
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message as Part
from html import unescape
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import Source
from orbis_cli.messages import Message, Remedy, Sentences

MIB = 1 << 20
MAIL_BYTES = 16 * MIB
MAIL_LINES = 300_000
HEADER_BYTES = 256 * 1024
MAIL_PARTS = 200
MAIL_NESTING = 20
# Python knows these as codecs, and some of them take quadratic time.
_NO_CHARACTER_SETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")
_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]++:.*\n(?:[ \t].*\n)*+)++")
_KNOWN_HEADER = re.compile(
    rb"(?im)^(?:content-type|content-transfer-encoding|mime-version|message-id|received|from):"
)
_TAG = re.compile(r"</?[A-Za-z!][^<>]*+>")
_MARKUP = re.compile(
    r"(?i)<(?:html|br|div|p|pre|span|wbr|td|font|blockquote)\b|&(?:nbsp|gt|#[0-9]+|#x[0-9a-f]+);"
)


class Piece(NamedTuple):
    content: bytes
    readings: tuple[str, ...]  # its text, in each way that it may have been meant


def pieces_of(raw: bytes, source: Source) -> list[Piece]:
    if len(raw) > MAIL_BYTES or raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAIL_LINES:
        raise _too_big(
            Message(
                "Cannot read {source}: it is larger than {size} MiB or {lines:,} lines.",
                source=source,
                size=MAIL_BYTES // MIB,
                lines=MAIL_LINES,
            )
        )
    return list(_pieces(raw.removeprefix(codecs.BOM_UTF8), source, 0))


def _pieces(raw: bytes, source: Source, depth: int) -> Iterator[Piece]:
    headers = _HEADERS.match(raw)
    if not headers or not _KNOWN_HEADER.search(headers[0]):
        yield _piece(raw, None)
        return
    # Counted before parsing, whose time grows with the product of depth and length.
    lowered = raw.lower()
    if lowered.count(b"boundary=") + lowered.count(b"message/") > 2 * MAIL_NESTING:
        raise _too_deep(source)
    if lowered.count(b"content-type:") > MAIL_PARTS or raw.count(b"\n--") > 25 * MAIL_PARTS:
        raise _too_big(
            Message("Cannot read {source}: it has more than {most} parts.", source=source, most=MAIL_PARTS)
        )
    if headers.end() > HEADER_BYTES or re.search(rb"(?m)^content-[a-z-]+:(?:.|\n[ \t]){4000}", lowered):
        raise _too_big(Message("Cannot read {source}: it has headers of an absurd length.", source=source))
    try:
        yield from _parts(message_from_bytes(raw), source, depth)
    except (LookupError, RecursionError, TypeError, ValueError):
        cause = Message("Cannot read {source}: it is not a well-formed mail.", source=source)
        raise OrbisError("unreadable", cause, remedy=Remedy("Paste its turn code instead.")) from None


def _parts(part: Part, source: Source, depth: int) -> Iterator[Piece]:
    if depth > MAIL_NESTING:
        raise _too_deep(source)
    inner = part.get_payload()
    if isinstance(inner, list):
        encoded_mail = (
            part.get_content_maintype() == "message"
            and "base64" in str(part["Content-Transfer-Encoding"]).lower()
        )
        for child in inner:
            if encoded_mail and isinstance(child, Part):
                child["Content-Transfer-Encoding"] = "base64"
                yield from _pieces(_content(child), source, depth + 1)
            elif isinstance(child, Part):
                yield from _parts(child, source, depth + 1)
    elif part.get_content_maintype() == "text":
        yield _piece(_content(part), part.get_content_charset())
    elif (
        part.get_content_maintype() not in ("image", "audio", "video")
        and "tnef" not in part.get_content_type()
    ):
        yield from _pieces(_content(part), source, depth + 1)


def _content(part: Part) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _piece(content: bytes, charset: str | None) -> Piece:
    text = _decoded(content, charset)
    readings = [text]
    if re.search(r"=\r?\n|=[C-E][0-9A-F]=[89AB][0-9A-F]|=[23A]0", text):
        readings.append(_decoded(quopri.decodestring(content), charset))
    readings += [unescape(_TAG.sub("", reading)) for reading in readings if _MARKUP.search(reading)]
    return Piece(content, tuple(readings))


def _decoded(content: bytes, charset: str | None) -> str:
    if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        charset = "utf-16"
    with suppress(LookupError, ValueError):
        if codecs.lookup(charset or "utf-8").name not in _NO_CHARACTER_SETS:
            return content.decode(charset or "utf-8", errors="replace")
    return content.decode(errors="replace")


def is_maildir(path: Path) -> bool:
    return (path / "cur").is_dir() or (path / "new").is_dir()


def maildir_files(path: Path) -> list[Path]:
    return sorted(file for box in ("cur", "new") for file in (path / box).glob("[!.]*") if file.is_file())


def is_mbox(start: bytes) -> bool:
    return start.startswith(b"From ") and _HEADERS.match(start) is not None


def mbox_mails(lines: Iterable[bytes]) -> Iterator[bytes]:
    """One mail at a time, from a stream, which `mailbox.mbox` cannot read. An outsize mail is cut short."""
    mail = bytearray()
    for line in lines:
        if line.startswith(b"From "):
            if mail:
                yield bytes(mail)
            mail = bytearray()
        elif len(mail) <= MAIL_BYTES:
            mail += line
    yield bytes(mail)


def _too_deep(source: Source) -> OrbisError:
    return _too_big(
        Message("Cannot read {source}: it is nested more than {most} deep.", source=source, most=MAIL_NESTING)
    )


def _too_big(cause: Message) -> OrbisError:
    return OrbisError(
        "too-big",
        Sentences(cause, Message("That is far beyond any turn mail.")),
        remedy=Remedy("Paste just its turn code instead."),
    )
