"""What has been alerted or announced from this machine, so that nothing is told twice."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.store.files import locked
from orbis_cli.store.home import make_private_folder_for, read_private, write_private

Kind = Literal["notify", "announce", "warnings"]


class Alerted(Model):
    done: list[str] = []  # the keys of what every channel has had
    partly: dict[str, list[str]] = {}  # by key, digests of the channels that have had it


class AlertedFile:
    """A damaged file counts as none. That costs one repeated alert at most."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.alerted, self.is_new = Alerted(), True
        with suppress(OrbisError):
            self.alerted, self.is_new = read_private(path, Alerted), False

    def write(self, alerted: Alerted) -> None:
        if self.is_new or alerted != self.alerted:
            write_private(self._path, alerted)
            self.alerted, self.is_new = alerted, False


@contextmanager
def opened_alerted(home: Path, subject: str, kind: Kind) -> Iterator[AlertedFile]:
    """Locked while alerts go out, so that two watchers do not both give one. Take no other lock inside."""
    path = home / "alerts" / subject / f"{kind}.json"
    make_private_folder_for(path)
    with locked(path):
        yield AlertedFile(path)
