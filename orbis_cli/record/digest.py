"""Labelled hashes of canonical content: of log entries, and as chance that is the same on every system."""

import json
from hashlib import sha256
from itertools import count

from orbis_cli.record.save import Entry, GrantEntry, RekeyEntry
from orbis_cli.rules.position import Chance

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def digest(label: str, *parts: object) -> str:
    """Each use has a label of its own, so that no hash can stand in for another."""
    return sha256(_canonical([f"orbis/1/{label}", *parts]).encode()).hexdigest()


def chance_from(*source: object) -> Chance:
    draws = count()
    # The remainder of a 256-bit number is uniform to within 2**-248.
    return lambda choices: int(digest("draw", source, next(draws)), 16) % choices


def hash_of(entry: Entry, head: str, grant: str) -> str:
    """`head` is the hash of the entry before, and `grant` that of the author's seat."""
    content = entry.model_dump(exclude_defaults=True, exclude={"hash", "signature"})
    # A new key's entries cover the consents to it, so none can be swapped once its links are out.
    return digest("entry", head, content, "" if isinstance(entry, RekeyEntry | GrantEntry) else grant)


def signed_for(entry_hash: str) -> str:
    return digest("signed-entry", entry_hash)
