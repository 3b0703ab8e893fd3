"""The files in a zip, a tar or a compressed file. Word and OpenDocument texts are zips too."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from typing import IO

from orbis_cli.mail.unpack.limits import MAIL_PARTS, Allowance, too_many_parts
from orbis_cli.mail.unpack.refusals import naming_damage, not_opened
from orbis_cli.messages import Term

_DOCUMENT_TEXTS = ("word/document.xml", "content.xml")
_HAS_PASSWORD = 1
_LZMA_MEMORY = 128 << 20


def zipped_files(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    source = allowance.source
    if raw.count(b"PK\1\2") > 10 * MAIL_PARTS:
        raise too_many_parts(source)
    with (
        naming_damage(source, Term("kind of file", "a zip archive")),
        zipfile.ZipFile(BytesIO(raw)) as archive,
    ):
        members = [member for member in archive.infolist() if not member.is_dir()]
        for member in [member for member in members if member.filename in _DOCUMENT_TEXTS] or members:
            if member.flag_bits & _HAS_PASSWORD:
                raise not_opened(source, Term("kind of file", "a zip archive with a password"))
            # zipfile unpacks the other methods with no bound on memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise not_opened(source, Term("kind of file", "a zip archive with a rare compression"))
            with archive.open(member) as stream:
                yield _read(stream, allowance)


def tarred_files(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    kind = Term("kind of file", "a tar archive")
    with naming_damage(allowance.source, kind), tarfile.open(fileobj=BytesIO(raw), mode="r:") as archive:
        for member in archive:
            stream = archive.extractfile(member) if member.isfile() else None
            yield _read(stream, allowance) if stream else b""


def decompressed(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    with naming_damage(allowance.source, Term("kind of file", "a compressed file")):
        if raw.startswith(b"BZh"):
            yield _read(bz2.BZ2File(BytesIO(raw)), allowance)
        elif raw.startswith(b"\x1f\x8b"):
            yield _read(gzip.GzipFile(fileobj=BytesIO(raw)), allowance)
        else:
            content = lzma.LZMADecompressor(memlimit=_LZMA_MEMORY).decompress(raw, allowance.bytes + 1)
            allowance.count_bytes(len(content))
            yield content


def _read(stream: IO[bytes] | BufferedIOBase, allowance: Allowance) -> bytes:
    content = stream.read(allowance.bytes + 1)
    allowance.count_bytes(len(content))
    return content
