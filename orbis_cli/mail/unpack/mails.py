"""The parts of a mail, and the mails of a mailbox."""

import codecs
import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes
from email.message import Message as Mime
from pathlib import Path
from typing import NamedTuple

from orbis_cli.decoding import decoded
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.mail.unpack.limits import (
    HEADER_BYTES,
    MAIL_NESTING,
    MAIL_PARTS,
    too_big,
    too_deep,
    too_many_parts,
    unsupported,
)
from orbis_cli.mail.unpack.limits import MAIL_BYTES as MAIL_BYTES
from orbis_cli.messages import Message, Remedy, Term

_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]++:.*\n(?:[ \t].*\n)*+)++")
_CONTENT_HEADER = re.compile(rb"(?im)^content-(?:type|transfer-encoding):")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


class Part(NamedTuple):
    content: bytes
    charset: str | None  # None unless it is declared as text
    depth: int


def normalised(raw: bytes) -> bytes:
    """A mail as its parser needs it, though an editor saved it as UTF-16 or with odd line ends."""
    if raw.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        raw = decoded(raw).encode()
    if re.search(rb"\r[^\n]", raw[:4096]):
        raw = raw.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return raw


def mail_start(raw: bytes) -> int | None:
    """Where the headers that matter begin. Mail programs put all kinds of things before them."""
    header = _CONTENT_HEADER.search(raw)
    return header.start() if header else None


def parts_of(raw: bytes, source: Source, depth: int) -> list[Part]:
    check_limits(raw, source)
    try:
        return list(_parts(message_from_bytes(raw), source, depth))
    except (LookupError, RecursionError, TypeError, ValueError):
        cause = Message("Cannot read {source}: it is not a well-formed mail.", source=source)
        raise OrbisError("unreadable", cause, remedy=Remedy("Paste its turn code instead.")) from None


def check_limits(raw: bytes, source: Source) -> None:
    """Counted before parsing, whose time grows with the product of depth and length."""
    lowered, headers = raw.lower(), _HEADERS.match(raw)
    if lowered.count(b"boundary=") + lowered.count(b"message/") > 2 * MAIL_NESTING:
        raise too_deep(source)
    if lowered.count(b"content-type:") > MAIL_PARTS or raw.count(b"\n--") > 25 * MAIL_PARTS:
        raise too_many_parts(source)
    long_header = re.search(rb"(?m)^content-[a-z-]+:(?:.|\n[ \t]){4000}", lowered)
    if long_header or (headers and headers.end() > HEADER_BYTES):
        raise too_big(Message("Cannot read {source}: it has headers of an absurd length.", source=source))


def _parts(part: Mime, source: Source, depth: int) -> Iterator[Part]:
    if depth > MAIL_NESTING:
        raise too_deep(source)
    inner, kind = part.get_payload(), part.get_content_maintype()
    if depth == 0 and part.get_content_type() in _ENCRYPTED and part.get_param("smime-type") != "signed-data":
        raise unsupported(source, Term("kind of file", "an encrypted mail"))
    if isinstance(inner, list):
        encoded_mail = kind == "message" and "base64" in str(part["Content-Transfer-Encoding"]).lower()
        for child in inner:
            if encoded_mail and isinstance(child, Mime):
                child["Content-Transfer-Encoding"] = "base64"
                yield Part(_content(child), None, depth)
            elif isinstance(child, Mime):
                yield from _parts(child, source, depth + 1)
        if part.epilogue and part.epilogue.strip():  # whatever was pasted after the mail
            yield Part(part.epilogue.encode(errors="surrogateescape"), None, depth)
    elif kind == "text":
        yield Part(_content(part), part.get_content_charset() or "utf-8", depth)
    elif kind not in ("image", "audio", "video"):
        yield Part(_content(part), None, depth)


def _content(part: Mime) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def is_maildir(path: Path) -> bool:
    return (path / "cur").is_dir() or (path / "new").is_dir()


def maildir_files(path: Path) -> list[Path]:
    return sorted(file for box in ("cur", "new") for file in (path / box).glob("[!.]*") if file.is_file())


def bundle_files(path: Path) -> list[Path]:
    """macOS shows these folders as one file: rich text with attachments, and an exported mailbox."""
    if path.suffix.lower() not in (".rtfd", ".mbox"):
        return []
    return sorted(file for file in path.glob("[!.]*") if file.is_file())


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
