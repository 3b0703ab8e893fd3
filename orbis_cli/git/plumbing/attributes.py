"""Adding and merging lines of .gitattributes, which several players may add to at once."""

import os
from pathlib import PurePosixPath

from orbis_cli.git.plumbing.history import Blob, History

ATTRIBUTES = ".gitattributes"
_LIMIT = 1 << 24


def is_attributes(path: str) -> bool:
    return PurePosixPath(path).name == ATTRIBUTES


def attribute_line(name: str, attributes: str) -> bytes:
    pattern = b"/" + b"".join(b"\\" + bytes([c]) if c in b"*?[\\" else bytes([c]) for c in os.fsencode(name))
    if any(c <= 32 or c == ord('"') for c in pattern):
        pattern = (
            b'"' + b"".join(b"\\%03o" % c if c < 32 or c in b'"\\' else bytes([c]) for c in pattern) + b'"'
        )
    return pattern + b" " + attributes.encode()


def with_lines(content: bytes, lines: list[bytes]) -> bytes:
    missing = [line + b"\n" for line in lines if line not in content.splitlines()]
    return content + (b"\n" if missing and content[-1:] not in (b"", b"\n") else b"") + b"".join(missing)


def with_last_word(content: bytes, lines: list[bytes]) -> bytes:
    """The later line wins, and `git lfs track` adds its own at the end."""
    before, mark, after = content.rpartition(b"filter=")
    return before + mark + with_lines(after, lines)


def attributes_in(history: History, blob: Blob | None) -> bytes:
    return history.content(blob, _LIMIT)


def added_lines(history: History, old: Blob | None, new: Blob | None) -> list[bytes]:
    before = attributes_in(history, old).splitlines()
    return [line for line in attributes_in(history, new).splitlines() if line not in before]
