"""Reading a mail that answers one of ours: its sender, its reply keys and the lines typed in it."""

import hashlib
import json
import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message as Mime
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from typing import Literal, NamedTuple

from orbis_cli.decoding import decoded
from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading.body import body_lines, text_of_part
from orbis_cli.guests.reading.quotes import Line, own_lines
from orbis_cli.mail.unpack.limits import HEADER_BYTES, MAIL_BYTES, check_size
from orbis_cli.mail.unpack.mails import check_limits, normalised
from orbis_cli.mail.write import REPLY_KEY
from orbis_cli.messages import Term

_KEY = re.compile(rf"(?ai)(?<![0-9a-z]){REPLY_KEY}(?![0-9a-z])")
_FOLDED_KEY = re.compile(rf"(?ai){REPLY_KEY}")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_ADDRESS = re.compile(r"[^\s@\0-\x1f\x7f]+@[^\s@\0-\x1f\x7f]+")
_LONGEST_HEADER = 4000
_MOST_KEYS = 100
_MOST_LINES = 5_000
# Base64 that is longer than any text which is read.
_LARGE_ATTACHMENT = re.compile(rb"\n\r?\n(?:[A-Za-z0-9+/]{60,}+\r?\n){24000,}+")
_PARSER_ERRORS = (MessageError, LookupError, RecursionError, TypeError, ValueError)
_SOURCE = Term("source", "the reply")

ReplyKind = Literal["person", "bulk", "automatic", "bounce", "ours"]

_DAEMON = re.compile(r"(?i)(?:^|[\s<\"])mail(?:er)?-daemon(?:[@>\s\"]|$)")
_ROBOT = re.compile(r"(?i)(?:no|do-?not)[-_.]?reply@")
_AUTOMATIC_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vacation")
_AUTOMATIC_SUBJECT = re.compile(
    r"(?i)\W*+(?:auto(?:matic|mated)?[ -]?(?:reply|response)|auto:|out of (?:the )?office|(?:not )?read:|"
    r"automatische antwort|abwesenheit|réponse automatique|respuesta automática|"
    r"자동 ?(?:회신|응답|답장)|부재중|읽음:|自動応答|自动回复)"
)


class Reply(NamedTuple):
    sender: str | None  # None unless From has exactly one address
    identity: str  # the same for the same mail, however it came here
    message_id: str | None
    keys: tuple[str, ...]  # of the mail that it answers
    older_keys: tuple[str, ...]  # of that mail's thread
    kind: ReplyKind
    lines: tuple[Line, ...]
    is_whole: bool = True  # False if it is beyond the limits, and some text may be missing


def read_reply(raw: bytes) -> Reply | None:
    """None for anything that is no mail, or has no key."""
    is_whole = len(raw) <= MAIL_BYTES
    raw = _LARGE_ATTACHMENT.sub(b"\n\n", normalised(raw[:MAIL_BYTES]).lstrip())
    with suppress(OrbisError, *_PARSER_ERRORS):
        check_size(raw, _SOURCE)
        check_limits(raw, _SOURCE)
        return _reply(message_from_bytes(raw), is_whole)
    with suppress(*_PARSER_ERRORS):
        headers = BytesHeaderParser().parsebytes(re.split(rb"\n\r?\n", raw[:HEADER_BYTES])[0])
        return _reply(headers, is_whole=False)
    return None


def _reply(mail: Mime, is_whole: bool) -> Reply | None:
    subject, sender = _subject(mail), _sender(mail)
    kind = kind_of(mail, subject, sender)
    # Folding may put a space inside a key.
    in_subject = _KEY.findall(subject) or _FOLDED_KEY.findall("".join(subject.split()))
    found = [*in_subject, *_KEY.findall(_header(mail, "In-Reply-To"))]
    keys = _distinct(found + _returned_keys(mail) if kind == "bounce" else found)
    older_keys = _distinct(_KEY.findall(_header(mail, "References"))[::-1])
    if not keys and not older_keys:
        return None
    body = body_lines(mail)
    lines = own_lines(body[:_MOST_LINES])
    typed = " ".join(line.text for line in lines if line.place == "typed")
    own_id = _header(mail, "Message-ID")
    facts = [own_id or [_header(mail, "Date"), keys], (sender or "").casefold(), typed.split()]
    identity = hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]
    # A program that writes the header would decode an encoded word in it, line breaks and all.
    is_safe = _MESSAGE_ID.fullmatch(own_id) and "=?" not in own_id
    return Reply(sender, identity, own_id if is_safe else None, keys, older_keys, kind, lines, is_whole)


def _headers(mail: Mime, name: str) -> list[str]:
    values = (str(value) for key, value in mail.raw_items() if key.lower() == name.lower())
    return [" ".join(decoded(value.encode(errors="surrogateescape")).split()) for value in values]


def _header(mail: Mime, name: str) -> str:
    return next(iter(_headers(mail, name)), "")


def _subject(mail: Mime) -> str:
    return str(policy.default.header_factory("Subject", _header(mail, "Subject")[:_LONGEST_HEADER]))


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


def kind_of(mail: Mime, subject: str, sender: str | None) -> ReplyKind:
    """Only a mail that a person wrote is acted on or answered (RFC 3834)."""
    if "@orbis.invalid" in _value(mail, "Message-ID"):
        return "ours"
    if _is_bounce(mail):
        return "bounce"
    if _is_marked_automatic(mail) or _AUTOMATIC_SUBJECT.match(subject):
        return "automatic"
    return "bulk" if _is_marked_bulk(mail) or _ROBOT.match(sender or "") else "person"


def _value(mail: Mime, name: str) -> str:
    return str(mail.get(name, "")).strip().lower()


def _is_bounce(mail: Mime) -> bool:
    if mail.get_content_type() == "multipart/report":
        report = str(mail.get_param("report-type", "delivery-status")).lower()
        return report.endswith("delivery-status") and not _reports_no_failure(mail)
    if "postmaster@" in _value(mail, "From"):
        return _is_marked_automatic(mail) or _is_marked_bulk(mail)
    return "X-Failed-Recipients" in mail or _DAEMON.search(_value(mail, "From")) is not None


def _reports_no_failure(mail: Mime) -> bool:
    """A report may also say that a mail is late, or has arrived."""
    actions = [_value(part, "Action") for part in mail.walk() if "Action" in part]
    return bool(actions) and not any(action.startswith("failed") for action in actions)


def _is_marked_automatic(mail: Mime) -> bool:
    submitted = [str(value).strip().lower() for value in mail.get_all("Auto-Submitted", [])]
    return (
        any(not re.match(r"no\b", value) for value in submitted)
        or any(name in mail for name in _AUTOMATIC_HEADERS)
        or _value(mail, "Precedence") == "auto_reply"
        or mail.get_content_type() == "multipart/report"
    )


def _is_marked_bulk(mail: Mime) -> bool:
    """Robots set these marks, and so do some relays on a person's mail."""
    return (
        _value(mail, "Precedence") in ("bulk", "junk")
        or _value(mail, "Return-Path").replace(" ", "") == "<>"
        or _value(mail, "X-Auto-Response-Suppress") == "all"
    )
