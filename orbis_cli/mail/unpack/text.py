"""A text, in each way that it may have been meant."""

import codecs
import json
import quopri
import re
from contextlib import suppress
from html import unescape

from orbis_cli.jsonfile.read import text_of

# Python knows these as codecs, and some of them take quadratic time.
_NO_CHARACTER_SETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")
_QUOTED_PRINTABLE = re.compile(r"=\r?\n|=[C-E][0-9A-F]=[89AB][0-9A-F]|=[23A]0")
_MARKUP = re.compile(
    r"(?i)<(?:html|br|div|p|pre|span|wbr|td|font|blockquote|\?xml)\b|&(?:nbsp|gt|quot|#[0-9]+|#x[0-9a-f]+);"
)
_LINE_TAG = re.compile(r"(?i)<(?:br|w:br|text:line-break|/div|/p|/tr|/w:p|/text:p)\b[^<>]*+>")
_TAG = re.compile(r"</?[A-Za-z!][^<>]*+>")
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{20,}")


def as_plain_bytes(raw: bytes) -> bytes:
    """With the encoding and the line ends that a mail's parser expects."""
    if json.detect_encoding(raw) != "utf-8":
        raw = text_of(raw, errors="replace").encode()
    if re.search(rb"\r[^\n]", raw[:4096]):
        raw = raw.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return raw


def readings_of(content: bytes, charset: str | None) -> tuple[str, ...]:
    readings = [decoded(content, charset)]
    if _QUOTED_PRINTABLE.search(readings[0]):
        readings.append(decoded(quopri.decodestring(content), charset))
    readings += [_without_markup(reading) for reading in readings if _MARKUP.search(reading)]
    return tuple(readings)


def _without_markup(text: str) -> str:
    return unescape(_ENDLESS_NUMBER.sub("", _TAG.sub("", _LINE_TAG.sub("\n", text))))


def decoded(content: bytes, charset: str | None) -> str:
    if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        charset = "utf-16"
    with suppress(LookupError, ValueError):
        if charset and codecs.lookup(charset).name not in _NO_CHARACTER_SETS:
            return content.decode(charset, errors="replace")
    with suppress(UnicodeError):
        return content.decode()
    # Saved as "ANSI". A wrong guess does no harm: only what passes its hashes is taken.
    text = content.decode(errors="replace")
    has_utf_8 = re.search("[^\0-\x7f\ufffd]", text)
    return text if has_utf_8 else content.decode("cp1252", errors="replace")
