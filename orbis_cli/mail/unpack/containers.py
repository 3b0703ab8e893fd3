"""Opening archives, compressed files, Word texts (which are zips), Outlook's files and rich text."""

import bz2
import gzip
import lzma
import re
import struct
import tarfile
import zipfile
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from typing import IO

from orbis_cli.limits import MIB
from orbis_cli.mail.unpack.limits import (
    MAIL_BYTES,
    MAIL_PARTS,
    RICH_TEXT_BYTES,
    Allowance,
    reporting_damage,
    too_big,
    too_many_parts,
    unsupported,
)
from orbis_cli.messages import Message, Term

_DOCUMENT_TEXTS = ("word/document.xml", "content.xml")
_HAS_PASSWORD = 1
_LZMA_MEMORY = 128 << 20

_PROPERTY = "__substg1.0_"
_BODY, _HTML_BODY, _ATTACHMENT = "1000", "1013", "3701"
_UTF_16 = "001F"
_FIELDS = 50 * MAIL_PARTS

_TNEF_START = 6
_TNEF_FIELD = struct.Struct("<BHHI")  # level, name, type, length
_TNEF_CHECKSUM = 2
# The body, an attachment, and the two lists of properties, in which either may stand instead.
_TNEF_CONTENTS = (0x800C, 0x800F, 0x9003, 0x9005)

_FONT = re.compile(r"\\f([0-9]{1,6})(?:\\(?!fcharset)[a-z]++[0-9]*+ ?){0,4}\\fcharset([0-9]{1,3})")


def zipped_files(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    source = allowance.source
    if raw.count(b"PK\1\2") > 10 * MAIL_PARTS:
        raise too_many_parts(source)
    with (
        reporting_damage(source, Term("kind of file", "a zip archive")),
        zipfile.ZipFile(BytesIO(raw)) as archive,
    ):
        members = [member for member in archive.infolist() if not member.is_dir()]
        for member in [member for member in members if member.filename in _DOCUMENT_TEXTS] or members:
            if member.flag_bits & _HAS_PASSWORD:
                raise unsupported(source, Term("kind of file", "a zip archive with a password"))
            # zipfile unpacks the other methods with no bound on memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise unsupported(source, Term("kind of file", "a zip archive with a rare compression"))
            with archive.open(member) as stream:
                yield _read_member(stream, allowance)


def tarred_files(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    kind = Term("kind of file", "a tar archive")
    with reporting_damage(allowance.source, kind), tarfile.open(fileobj=BytesIO(raw), mode="r:") as archive:
        for member in archive:
            stream = archive.extractfile(member) if member.isfile() else None
            yield _read_member(stream, allowance) if stream else b""


def decompressed(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    with reporting_damage(allowance.source, Term("kind of file", "a compressed file")):
        if raw.startswith(b"BZh"):
            yield _read_member(bz2.BZ2File(BytesIO(raw)), allowance)
        elif raw.startswith(b"\x1f\x8b"):
            yield _read_member(gzip.GzipFile(fileobj=BytesIO(raw)), allowance)
        else:
            content = lzma.LZMADecompressor(memlimit=_LZMA_MEMORY).decompress(raw, allowance.bytes + 1)
            allowance.count_bytes(len(content))
            yield content


def _read_member(stream: IO[bytes] | BufferedIOBase, allowance: Allowance) -> bytes:
    content = stream.read(allowance.bytes + 1)
    allowance.count_bytes(len(content))
    return content


def msg_contents(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    import olefile

    source = allowance.source
    with reporting_damage(source, Term("kind of file", "an Outlook .msg file")):
        _check_msg_tables(raw, allowance)
        with olefile.OleFileIO(BytesIO(raw)) as file:
            if file.root.size > len(raw):
                raise ValueError("the small streams are larger than the file")
            paths = [path for path in file.listdir() if path[-1].startswith(_PROPERTY)]
            if not paths:
                raise unsupported(source, Term("kind of file", "an old or protected Office document"))
            for path in paths:
                tag = path[-1].removeprefix(_PROPERTY).upper()
                if tag.startswith((_BODY, _HTML_BODY, _ATTACHMENT)):
                    allowance.count_bytes(file.get_size(path))
                    content = file.openstream(path).read()
                    yield content.decode("utf-16-le", "replace").encode() if tag[4:] == _UTF_16 else content


def _check_msg_tables(raw: bytes, allowance: Allowance) -> None:
    """olefile believes the header's counts, and would follow a loop for as long as they say."""
    shift, small_shift, tables, small_tables, more_tables = struct.unpack_from("<30xHH10xI16xI4xI", raw)
    if shift not in (9, 12) or small_shift != 6:
        raise ValueError("no such sector size")
    sectors = len(raw) >> shift
    if tables > sectors // 64 + 8 or small_tables > sectors or more_tables > sectors // 4096 + 1:
        raise ValueError("the tables are larger than the file")
    # A directory entry is 128 bytes, with a 2 at this offset if it is a stream.
    if raw[66::128].count(2) > _FIELDS:
        raise too_many_parts(allowance.source)


def winmail_contents(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    with reporting_damage(allowance.source, Term("kind of file", "Outlook's winmail.dat")):
        at = _TNEF_START
        for _ in range(_FIELDS):
            if at + _TNEF_FIELD.size > len(raw):
                return
            level, name, _, length = _TNEF_FIELD.unpack_from(raw, at)
            start = at + _TNEF_FIELD.size
            if level not in (1, 2) or start + length > len(raw):
                raise ValueError("no whole field")
            if name in _TNEF_CONTENTS:
                yield raw[start : start + length]
            at = start + length + _TNEF_CHECKSUM
        raise too_many_parts(allowance.source)


def rtf_text(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    from striprtf.striprtf import rtf_to_text

    source = allowance.source
    if len(raw) > RICH_TEXT_BYTES:
        size = RICH_TEXT_BYTES // MIB
        raise too_big(
            Message(
                "Cannot read {source}: it has more than {size} MiB of rich text.", source=source, size=size
            )
        )
    # Rich text is slow to read, so it counts for more than its size.
    allowance.count_bytes(len(raw) * (MAIL_BYTES // RICH_TEXT_BYTES) // 2)
    with reporting_damage(source, Term("kind of file", "rich text (RTF)")):
        text = rtf_to_text(_simplified_rtf(raw.decode("latin-1")), errors="replace")  # type: ignore[no-untyped-call]
        # RTF writes a character such as an emoji as its two UTF-16 halves.
        yield text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _simplified_rtf(rtf: str) -> str:
    """striprtf adds a link's address to its text, and can take minutes over odd links and font tables."""
    fonts = "".join(rf"\f{number}\fcharset{charset} x;" for number, charset in _FONT.findall(rtf))
    body = rtf[rtf.index("{") + 1 :]
    body = re.sub(r"(?i)\\field(?=\{)", r"\\field ", body)
    return r"{{\fonttbl" + fonts + "}" + body
