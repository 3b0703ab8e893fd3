"""What this machine keeps of one mailbox: how far it was read, and its mails about games.

All of it can be had from the server again, so a damaged file counts as an absent one.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.record.digest import digest
from orbis_cli.store.files import locked, opened
from orbis_cli.store.home import M, write_private

Uid = Annotated[int, Field(ge=0, lt=1 << 32)]


class KeptMail(Model):
    uid: Uid
    digest: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]  # of its bytes, so it outlasts a renumbering


class Cursor(Model):
    validity: int = 0  # the mailbox's UIDVALIDITY
    last: Uid = 0  # every mail up to this UID was looked at
    mails: list[KeptMail] = []
    owed: list[Uid] = []  # those that the server would not hand over


class MailboxFolder:
    def __init__(self, home: Path, *identity: str) -> None:
        self._folder = home / "mail" / digest("mailbox", *identity)[:16]
        self._unwritten: dict[str, bytes] = {}
        self.fault: OrbisError | None = None  # why nothing could be kept, which stops no fetch

    @contextmanager
    def locked(self) -> Iterator[None]:
        if not os.path.isdir(self._folder):
            self.write("cursor", Cursor())
        with locked(self._folder / "cursor.json"):
            yield

    def read(self, name: str, model: type[M]) -> M:
        try:
            return model.model_validate_json(self._bytes_of(f"{name}.json"))
        except ValueError:
            return model()

    def write(self, name: str, content: Model) -> None:
        raw = content.model_dump_json(exclude_defaults=True).encode()
        if raw != self._bytes_of(f"{name}.json"):
            self._write(f"{name}.json", raw)

    def keep(self, uid: int, raw: bytes) -> KeptMail:
        mail = KeptMail(uid=uid, digest=_digest_of(raw))
        self._write(f"{mail.digest}.eml", raw)
        return mail

    def content(self, mail: KeptMail) -> bytes | None:
        raw = self._bytes_of(f"{mail.digest}.eml")
        return raw if _digest_of(raw) == mail.digest else None

    def has(self, mail: KeptMail) -> bool:
        return os.path.exists(self._folder / f"{mail.digest}.eml")

    def drop(self, mail: KeptMail) -> None:
        with suppress(OSError):
            (self._folder / f"{mail.digest}.eml").unlink()

    def keep_only(self, mails: list[KeptMail]) -> None:
        wanted = {mail.digest for mail in mails}
        with suppress(OSError):
            for file in self._folder.glob("*.eml"):
                if file.stem not in wanted:
                    file.unlink()

    def _bytes_of(self, name: str) -> bytes:
        if name in self._unwritten:
            return self._unwritten[name]
        try:
            with opened(self._folder / name) as file:
                return file.read()
        except OrbisError:
            return b""

    def _write(self, name: str, raw: bytes) -> None:
        try:
            write_private(self._folder / name, raw)
        except OrbisError as fault:
            self._unwritten[name], self.fault = raw, fault


def sift_once(home: Path, is_wanted: Callable[[bytes], bool]) -> None:
    """Release 0.2 kept strangers' mail too, also of mailboxes that are no longer set up."""
    done = home / "mail" / "sifted"
    if not os.path.exists(done):
        with suppress(OSError, OrbisError):
            for file in home.glob("mail/*/*.eml"):
                if not is_wanted(file.read_bytes()):
                    file.unlink()
            write_private(done, b"")


def _digest_of(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:32]
