"""A mail that answers one of ours: who sent it, the keys that it bears, and what was typed in it."""

import hashlib
import json
import re
from contextlib import suppress
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message as Mime
from email.utils import getaddresses
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading.body import body_lines, text_of_part
from orbis_cli.guests.reading.quotes import fresh_lines
from orbis_cli.guests.reading.reply_kind import ReplyKind, kind_of
from orbis_cli.mail.unpack.limits import check_size
from orbis_cli.mail.unpack.mails import check_limits
from orbis_cli.mail.unpack.text import as_plain_bytes, decoded
from orbis_cli.messages import Term

_KEY = re.compile(r"(?ai)(?<![0-9a-z])[0-9a-f]{8}-[a-z2-7]{16}(?![0-9a-z])")
_BROKEN_KEY = re.compile(r"(?ai)[0-9a-f]{8}-[a-z2-7]{16}")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_ADDRESS = re.compile(r"[^\s@\0-\x1f\x7f]+@[^\s@\0-\x1f\x7f]+")
_LONGEST_HEADER = 4000
_MOST_KEYS = 100
_MOST_LINES = 20_000
_SOURCE = Term("source", "the reply")


class Reply(NamedTuple):
    sender: str | None  # None unless From has exactly one address
    identity: str  # the same for the same mail, however it came here
    message_id: str | None
    keys: tuple[str, ...]  # of the mail that it answers
    older_keys: tuple[str, ...]  # of that mail's thread
    kind: ReplyKind
    lines: tuple[str, ...]


def read_reply(raw: bytes) -> Reply | None:
    """None for anything that is no mail, or has no key."""
    try:
        check_size(raw, _SOURCE)
        raw = as_plain_bytes(raw).removeprefix(b"\xef\xbb\xbf").lstrip()
        check_limits(raw, _SOURCE)
        return _reply(message_from_bytes(raw))
    except (OrbisError, MessageError, LookupError, RecursionError, TypeError, ValueError):
        return None


def _reply(mail: Mime) -> Reply | None:
    subject, sender = _subject(mail), _sender(mail)
    kind = kind_of(mail, subject, sender)
    # Folding may put a space inside a key.
    in_subject = _KEY.findall(subject) or _BROKEN_KEY.findall("".join(subject.split()))
    found = [*in_subject, *_KEY.findall(_header(mail, "In-Reply-To"))]
    keys = _distinct(found + _returned_keys(mail) if kind == "bounce" else found)
    older_keys = _distinct(_KEY.findall(_header(mail, "References"))[::-1])
    if not keys and not older_keys:
        return None
    body = body_lines(mail)
    lines = fresh_lines(body) if len(body) <= _MOST_LINES else ()
    own_id = _header(mail, "Message-ID")
    facts = [own_id or [_header(mail, "Date"), keys], (sender or "").casefold(), " ".join(lines).split()]
    identity = hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]
    # A program that writes the header would decode an encoded word in it, line breaks and all.
    is_safe = _MESSAGE_ID.fullmatch(own_id) and "=?" not in own_id
    return Reply(sender, identity, own_id if is_safe else None, keys, older_keys, kind, lines)


def _headers(mail: Mime, name: str) -> list[str]:
    values = (str(value) for key, value in mail.raw_items() if key.lower() == name.lower())
    return [" ".join(decoded(value.encode(errors="surrogateescape"), None).split()) for value in values]


def _header(mail: Mime, name: str) -> str:
    return next(iter(_headers(mail, name)), "")


def _subject(mail: Mime) -> str:
    subject = _header(mail, "Subject")[:_LONGEST_HEADER]
    with suppress(MessageError, ValueError):
        pieces = decode_header(subject)
        return "".join(text if isinstance(text, str) else decoded(text, charset) for text, charset in pieces)
    return subject


def _sender(mail: Mime) -> str | None:
    values = _headers(mail, "From")
    if len(values) != 1 or len(values[0]) > _LONGEST_HEADER:
        return None
    addresses = [address for _, address in getaddresses(values) if "@" in address]
    return addresses[0] if len(addresses) == 1 and _ADDRESS.fullmatch(addresses[0]) else None


def _returned_keys(bounce: Mime) -> list[str]:
    texts = []
    for part in bounce.walk():
        texts += [_subject(part), _header(part, "Message-ID")]
        if part.get_content_maintype() == "text":
            texts.append(text_of_part(part))
    return _KEY.findall("\n".join(texts))


def _distinct(keys: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key.lower() for key in keys))[:_MOST_KEYS]
