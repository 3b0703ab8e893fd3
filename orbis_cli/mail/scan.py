"""Finding and downloading the mails about Orbis, also where the server's search is unreliable."""

import re
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from orbis_cli.errors import OrbisError
from orbis_cli.mail.unpack.limits import MAIL_BYTES
from orbis_cli.mail.unpack.pieces import Piece, pieces_of
from orbis_cli.messages import Term

WORD = "orbis"
BATCH = 200
# A search may lag behind new mail, or not decode it. So the newest are looked into even where it works.
ALWAYS_LOOKED_INTO = 200
START_BYTES = 32 * 1024
WHOLE_BYTES = 512 * 1024
_HEADERS = "BODY.PEEK[HEADER.FIELDS (SUBJECT MESSAGE-ID IN-REPLY-TO REFERENCES)]"
_CONTENT_HEADER = re.compile(rb"(?im)^content-[a-z-]+:.*\n(?:[ \t].*\n)*")


def uids_after(client: Any, last: int) -> list[int]:
    # A range that ends in * always holds the newest mail, even if that lies before its start.
    return sorted(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last)


def still_there(client: Any, uids: Sequence[int]) -> set[int]:
    return {uid for batch in _batches(uids) for uid in client.search(["UID", ",".join(map(str, batch))])}


def scan(client: Any, uids: Sequence[int]) -> Iterator[tuple[int, bytes | None]]:
    """Each of the UIDs in order, with its mail if that is about Orbis."""
    newest = set(uids[-ALWAYS_LOOKED_INTO:])
    for batch in _batches(uids):
        headers = {uid: _section(parts) for uid, parts in client.fetch(batch, [_HEADERS]).items()}
        hits = _search_hits(client, batch, headers)
        wanted = {uid for uid in batch if WORD.encode() in headers.get(uid, b"").lower()} | (hits or set())
        unsure = [uid for uid in batch if uid not in wanted and (hits is None or uid in newest)]
        wanted |= _matches_by_content(client, unsure)
        for uid in batch:
            yield uid, download(client, uid) if uid in wanted else None


def download(client: Any, uid: int) -> bytes | None:
    """The mail, or None if it is gone. A big one comes without its pictures, sound, films and PDFs."""
    facts = client.fetch([uid], ["RFC822.SIZE"]).get(uid)
    if not facts:
        return None
    if facts.get(b"RFC822.SIZE", 0) > WHOLE_BYTES:
        structure = client.fetch([uid], ["BODYSTRUCTURE"]).get(uid, {}).get(b"BODYSTRUCTURE")
        if structure and isinstance(structure[0], list):
            return _without_media(client, uid, structure)
    return _fetched(client, uid, "")


def _search_hits(client: Any, batch: Sequence[int], headers: dict[int, bytes]) -> set[int] | None:
    """None if the server's search fails a check: it must find a word that is there, and no random one."""

    def found(word: str) -> set[int]:
        return set(client.search(["UID", f"{batch[0]}:{batch[-1]}", "TEXT", word]))

    subjects = (
        (uid, re.search(rb"(?im)^subject:(?:.* )?([a-z]{5,30})(?=\s)", headers[uid])) for uid in headers
    )
    control = next(((uid, word[1].decode()) for uid, word in subjects if word), None)
    try:
        if found("x" + secrets.token_hex(8)) or (control and control[0] not in found(control[1])):
            return None
        hits = found(WORD)
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        return None
    return hits if hits or control else None


def _matches_by_content(client: Any, uids: Sequence[int]) -> set[int]:
    """Those that have the word near their start, or an attachment that is named like a save."""
    starts = client.fetch(uids, ["BODYSTRUCTURE", f"BODY.PEEK[]<0.{START_BYTES}>"]) if uids else {}
    return {
        uid
        for uid, parts in starts.items()
        if re.search(rf"{WORD}|json", repr(parts.get(b"BODYSTRUCTURE")).lower()) or _has_word(_section(parts))
    }


def _has_word(start: bytes) -> bool:
    if WORD.encode() in start.lower():
        return True
    whole_lines = start[: start.rfind(b"\n") + 1] if len(start) == START_BYTES else start
    try:
        found = pieces_of(whole_lines, Term("source", "the mailbox"))
        pieces = [piece for piece in found if isinstance(piece, Piece)]
    except OrbisError:
        return False
    return any(WORD in reading.lower() for piece in pieces for reading in piece.readings)


def _without_media(client: Any, uid: int, structure: Any) -> bytes:
    boundary = b"orbis-part-boundary"  # fixed, so that a second download gives the same bytes
    mail = bytearray(_CONTENT_HEADER.sub(b"", _fetched(client, uid, "HEADER")).rstrip())
    mail += b"\r\nContent-Type: multipart/mixed; boundary=%s\r\n" % boundary
    for number in _parts_worth_reading(structure):
        if len(mail) <= MAIL_BYTES:
            mail += b"\r\n--%s\r\n" % boundary
            mail += _fetched(client, uid, f"{number}.MIME") + _fetched(client, uid, number)
    return bytes(mail + b"\r\n--%s--\r\n" % boundary)


def _parts_worth_reading(structure: Any, prefix: str = "") -> Iterator[str]:
    for number, part in enumerate(structure[0], 1):
        if isinstance(part[0], list):
            yield from _parts_worth_reading(part, f"{prefix}{number}.")
        elif not re.match(rb"(?i)image/|audio/|video/|application/pdf", b"%s/%s" % tuple(part[:2])):
            yield f"{prefix}{number}"


def _fetched(client: Any, uid: int, section: str) -> bytes:
    """Cut one byte past the size limit, which is enough to tell that a mail is too big."""
    parts = client.fetch([uid], [f"BODY.PEEK[{section}]<0.{MAIL_BYTES + 1}>"]).get(uid, {})
    if not any(key.startswith(b"BODY[") and value is not None for key, value in parts.items()):
        # If this counted as an empty mail, it would never be fetched again.
        raise IMAPClientError(f"UID FETCH {uid}: NIL")
    return _section(parts)


def _section(parts: dict[bytes, Any]) -> bytes:
    return next((value for key, value in parts.items() if key.startswith(b"BODY[") and value), b"")


def _batches(uids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (uids[start : start + BATCH] for start in range(0, len(uids), BATCH))
