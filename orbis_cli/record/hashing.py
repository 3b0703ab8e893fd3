"""The hash of a log entry, and what is signed for it."""

from orbis_cli.record.digest import digest
from orbis_cli.record.game import Seat
from orbis_cli.record.save import Entry, GrantEntry, RekeyEntry


def hash_of(entry: Entry, head: str, author: Seat) -> str:
    content = entry.model_dump(exclude_defaults=True, exclude={"hash", "signature"})
    # A new key's entries cover the consents to it, so none can be swapped once its links are out.
    grant = "" if isinstance(entry, RekeyEntry | GrantEntry) else author.grant
    return digest("entry", head, content, grant)


def signed_for(entry_hash: str) -> str:
    return digest("signed-entry", entry_hash)
