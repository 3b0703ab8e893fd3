"""Finding and downloading the mails about games, also where the server's search is unreliable."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email import policy
from email.parser import BytesHeaderParser
from typing import Any

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from orbis_cli.errors import OrbisError
from orbis_cli.mail.imap import OpenFolder
from orbis_cli.mail.unpack.limits import HEADER_BYTES, MAIL_BYTES
from orbis_cli.mail.unpack.pasted_save import find_saves
from orbis_cli.mail.unpack.pieces import Piece, pieces_of
from orbis_cli.mail.write import REPLY_KEY
from orbis_cli.messages import Term
from orbis_cli.record.turn_code import find_codes
from orbis_cli.store.folder import looks_like_save

WORD = "orbis"
BATCH = 200
MOST_PER_SEARCH = 50_000  # the answer is one line, and imaplib reads none of over a million bytes
# A search may lag behind new mail, or not decode it. So the newest are looked into even where it works.
ALWAYS_LOOKED_INTO = 200
START_BYTES = 32 * 1024
WHOLE_BYTES = 512 * 1024
_HEADERS = "BODY.PEEK[HEADER.FIELDS (SUBJECT MESSAGE-ID IN-REPLY-TO REFERENCES)]"
_CONTENT_HEADER = re.compile(rb"(?im)^content-[a-z-]+:.*\n(?:[ \t].*\n)*")
# The id of a mail that orbis wrote, or a guest's reply key.
_OUR_MARK = re.compile(rf"(?ai)@orbis\.invalid|(?<![0-9a-z]){REPLY_KEY}(?![0-9a-z])")
_FOLDED_KEY = re.compile(rf"(?ai){REPLY_KEY}")
_OUR_SUBJECT = re.compile(r"\[Orbis\] .+: ")
_SOURCE = Term("source", "the mailbox")


class WithheldError(Exception):
    """The server refused a mail, or answered with nonsense. The connection is still good."""


def uids_after(client: Any, last: int, folder: OpenFolder, not_from: str = "") -> list[int]:
    wanted = ["UID", f"{last + 1}:*", *(["UNDRAFT", "NOT", "FROM", not_from] if not_from else [])]
    if folder.size <= MOST_PER_SEARCH or 0 < folder.next_uid <= last + MOST_PER_SEARCH:
        found = set(client.search(wanted)) if folder.size else set()
    else:
        # By position, since UIDs may lie far apart. From the top, so that a deletion meanwhile hides none.
        found, top = set(), "*"
        for start in reversed(range(1, folder.size, MOST_PER_SEARCH)):
            found.update(client.search([f"{start}:{top}", *wanted]))
            top = str(start)
    # A range that ends in * always holds the newest mail, even if that lies before its start.
    return sorted(uid for uid in found if uid > last)


def still_there(client: Any, uids: Sequence[int]) -> set[int]:
    return {uid for batch in _batches(uids) for uid in client.search(["UID", ",".join(map(str, batch))])}


def scan(client: Any, uids: Sequence[int]) -> Iterator[tuple[int, bool]]:
    """Each of the UIDs in order, and whether it may be about a game. One that gives no clue may be."""
    newest = set(uids[-ALWAYS_LOOKED_INTO:])
    for batch in _batches(uids):
        headers = {uid: _section(parts) for uid, parts in _fetch_each(client, batch, [_HEADERS]).items()}
        hits = _search_hits(client, batch, headers)
        wanted = {uid for uid in batch if uid not in headers or WORD.encode() in headers[uid].lower()}
        wanted |= hits or set()
        unsure = [uid for uid in batch if uid not in wanted and (hits is None or uid in newest)]
        wanted |= _matches_by_content(client, unsure)
        for uid in batch:
            yield uid, uid in wanted


def download(client: Any, uid: int) -> bytes:
    """A big mail comes without its pictures, sound, films and PDFs, if the server can tell its parts."""
    with suppress(WithheldError, TypeError, IndexError):
        if _fetch(client, [uid], ["RFC822.SIZE"]).get(uid, {}).get(b"RFC822.SIZE", 0) > WHOLE_BYTES:
            structure = _fetch(client, [uid], ["BODYSTRUCTURE"]).get(uid, {}).get(b"BODYSTRUCTURE")
            if structure and isinstance(structure[0], list):
                return _without_media(client, uid, structure)
    return _fetched(client, uid, "")


def is_about_a_game(raw: bytes) -> bool:
    """It has a save, a turn code, a reply key or one of our mails' ids. Only such a mail is kept."""
    subject = _subject(raw)
    if _OUR_MARK.search(raw.decode("latin-1")) or _FOLDED_KEY.search("".join(subject.split())):
        return True
    is_unreadable = False
    try:
        for piece in pieces_of(raw, _SOURCE):
            if isinstance(piece, OrbisError):
                is_unreadable |= piece.code != "no-turn"
            elif looks_like_save(piece.content) or any(
                _OUR_MARK.search(text) or find_codes(text) or find_saves(text) for text in piece.readings
            ):
                return True
    except OrbisError:
        is_unreadable = True
    # It may be a turn, and then the player has to hear why it was passed over.
    return is_unreadable and _OUR_SUBJECT.search(subject) is not None


def _subject(raw: bytes) -> str:
    written = str(BytesHeaderParser().parsebytes(raw[:HEADER_BYTES]).get("Subject", ""))
    with suppress(ValueError, LookupError):
        return str(policy.default.header_factory("Subject", " ".join(written[:4000].split())))
    return written


def _fetch(client: Any, uids: Sequence[int], items: list[str]) -> dict[int, dict[bytes, Any]]:
    try:
        return dict(client.fetch(uids, items))
    except (IMAPClientAbortError, OSError):
        raise
    except Exception as error:  # IMAPClient's parser promises no particular errors.
        # What came before a NO would otherwise be taken for a part of the next answer.
        client._imap.untagged_responses.pop("FETCH", None)
        raise WithheldError(error) from None


def _fetch_each(client: Any, uids: Sequence[int], items: list[str]) -> dict[int, dict[bytes, Any]]:
    """Without the mails that make the server fail."""
    try:
        return _fetch(client, uids, items)
    except WithheldError:
        half = len(uids) // 2
        if not half:
            return {}
        return _fetch_each(client, uids[:half], items) | _fetch_each(client, uids[half:], items)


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
    starts = _fetch_each(client, uids, ["BODYSTRUCTURE", f"BODY.PEEK[]<0.{START_BYTES}>"])
    return {
        uid
        for uid in uids
        if uid not in starts
        or re.search(rf"{WORD}|json", repr(starts[uid].get(b"BODYSTRUCTURE")).lower())
        or _has_word(_section(starts[uid]))
    }


def _has_word(start: bytes) -> bool:
    if WORD.encode() in start.lower():
        return True
    whole_lines = start[: start.rfind(b"\n") + 1] if len(start) == START_BYTES else start
    try:
        found = pieces_of(whole_lines, _SOURCE)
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
    parts = _fetch(client, [uid], [f"BODY.PEEK[{section}]<0.{MAIL_BYTES + 1}>"]).get(uid, {})
    if not any(key.startswith(b"BODY[") and value is not None for key, value in parts.items()):
        # If this counted as an empty mail, it would never be fetched again.
        raise WithheldError("NIL")
    return _section(parts)


def _section(parts: dict[bytes, Any]) -> bytes:
    return next((value for key, value in parts.items() if key.startswith(b"BODY[") and value), b"")


def _batches(uids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (uids[start : start + BATCH] for start in range(0, len(uids), BATCH))
