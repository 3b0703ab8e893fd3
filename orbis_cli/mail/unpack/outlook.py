"""The bodies and attachments in Outlook's own formats: a .msg file, and winmail.dat (TNEF)."""

import struct
from collections.abc import Iterator
from io import BytesIO

from orbis_cli.mail.unpack.limits import MAIL_PARTS, Allowance, too_many_parts
from orbis_cli.mail.unpack.refusals import naming_damage, not_opened
from orbis_cli.messages import Term

_PROPERTY = "__substg1.0_"
_BODY, _HTML_BODY, _ATTACHMENT = "1000", "1013", "3701"
_UTF_16 = "001F"
_FIELDS = 50 * MAIL_PARTS

_TNEF_START = 6
_TNEF_FIELD = struct.Struct("<BHHI")  # level, name, type, length
_TNEF_CHECKSUM = 2
# The body, an attachment, and the two lists of properties, in which either may stand instead.
_TNEF_CONTENTS = (0x800C, 0x800F, 0x9003, 0x9005)


def msg_contents(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    import olefile

    source = allowance.source
    with naming_damage(source, Term("kind of file", "an Outlook .msg file")):
        _check_tables(raw, allowance)
        with olefile.OleFileIO(BytesIO(raw)) as file:
            if file.root.size > len(raw):
                raise ValueError("the small streams are larger than the file")
            paths = [path for path in file.listdir() if path[-1].startswith(_PROPERTY)]
            if not paths:
                raise not_opened(source, Term("kind of file", "an old or protected Office document"))
            for path in paths:
                tag = path[-1].removeprefix(_PROPERTY).upper()
                if tag.startswith((_BODY, _HTML_BODY, _ATTACHMENT)):
                    allowance.count_bytes(file.get_size(path))
                    content = file.openstream(path).read()
                    yield content.decode("utf-16-le", "replace").encode() if tag[4:] == _UTF_16 else content


def _check_tables(raw: bytes, allowance: Allowance) -> None:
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
    with naming_damage(allowance.source, Term("kind of file", "Outlook's winmail.dat")):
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
