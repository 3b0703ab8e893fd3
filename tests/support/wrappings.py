"""Files as mail programs, editors and archivers write them."""

import struct
import tarfile
import zipfile
from html import escape
from io import BytesIO

SECTOR, LAST, NONE, TABLE = 4096, 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def zipped(files):
    with zipfile.ZipFile(out := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(content, compression=""):
    member = tarfile.TarInfo("turn")
    member.size = len(content)
    with tarfile.open(fileobj=(out := BytesIO()), mode=f"w:{compression}") as archive:
        archive.addfile(member, BytesIO(content))
    return out.getvalue()


def word_document(text):
    lines = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in text.splitlines())
    return zipped({"word/document.xml": f'<?xml version="1.0"?><w:document>{lines}</w:document>'})


def rich_text(text):
    def written(unit):
        if unit > 255:
            return f"\\uc0\\u{unit} "
        if unit > 127:
            return f"\\'{unit:x}"
        return "\\" + chr(unit) if chr(unit) in "\\{}\n" else chr(unit)

    body = "".join(written(unit) for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le")))
    return (r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0\fmodern\fcharset0 Menlo;}\f0 " + body + "}").encode()


def winmail(attachment):
    def field(level, name, content):
        checksum = struct.pack("<H", sum(content) % 65536)
        return struct.pack("<BII", level, name, len(content)) + content + checksum

    version, title = field(1, 0x89006, b"\0\0\1\0"), field(2, 0x18010, b"TURN.JSO\0")
    return b"\x78\x9f\x3e\x22\1\0" + version + title + field(2, 0x6800F, attachment)


def outlook_msg(body, attachment=b""):
    """A compound file of version 4. Streams are padded with spaces, so that none needs the small sectors."""
    table, sectors = [TABLE, LAST], b""

    def stored(content):
        nonlocal sectors
        content = content.ljust(SECTOR)
        first, count = len(table), (len(content) + SECTOR - 1) // SECTOR
        table.extend([*range(first + 1, first + count), LAST])
        sectors += content.ljust(count * SECTOR, b"\0")
        return {"first": first, "size": len(content)}

    def entry(name, kind, sibling=NONE, child=NONE, first=LAST, size=0):
        title = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sH2B3I36xIQ", title, len(title), kind, 1, NONE, sibling, child, first, size)

    directory = [
        entry("Root Entry", 5, child=1),
        entry("__substg1.0_1000001F", 2, sibling=2, **stored(body.encode("utf-16-le"))),
        entry("__attach_version1.0_#00000000", 1, child=3),
        entry("__substg1.0_37010102", 2, **stored(attachment)),
    ]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16)
    header += struct.pack("<5H6x10I", 0x3E, 4, 0xFFFE, 12, 6, 1, 1, 1, 0, SECTOR, LAST, 0, LAST, 0, 0)
    return b"".join(
        [
            header.ljust(512, b"\xff").ljust(SECTOR, b"\0"),
            struct.pack(f"<{len(table)}I", *table).ljust(SECTOR, b"\xff"),
            b"".join(directory).ljust(SECTOR, b"\0"),
            sectors,
        ]
    )
