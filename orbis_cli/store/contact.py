"""How this machine's last contact with a game's other copies went. No play depends on it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model
from orbis_cli.store.files import locked
from orbis_cli.store.home import make_private_folder_for, read_private, write_private
from orbis_cli.store.machine import Machine

Time = Annotated[str, Field(pattern=r"^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)?$")]
ForkSource = Literal["", "git", "copy"]


class Contact(Model):
    checked: Time = ""  # when the remote or the mailbox last answered
    by_git: bool = False  # a remote has had the game
    fork: ForkSource = ""  # where the other side of an unsettled fork was met
    forks: int = 0  # how many there have been, which tells one from the next
    to_push: str = ""  # the hash of the save that the player tried to push, until it is pushed


class ContactFile:
    """A failure to read or write it is passed over, since it must never fail an exchange."""

    def __init__(self, machine: Machine, game_id: str) -> None:
        self._machine, self._game_id = machine, game_id

    @property
    def _path(self) -> Path:
        return self._machine.home / "contacts" / f"{self._game_id}.json"

    def read(self) -> Contact:
        with suppress(OrbisError, OSError):
            if self._path.is_file():
                return read_private(self._path, Contact)
        return Contact.model_construct()

    def note_check(self, by_git: bool = False) -> None:
        self._change(lambda old: {"checked": self._machine.now(), "by_git": by_git or old.by_git})

    def note_push_tried(self, game_hash: str) -> None:
        self._change(lambda _: {"to_push": game_hash})

    def note_fork(self, source: ForkSource) -> None:
        """A fork in git stays one in git, whatever copies come by other ways."""
        self._change(
            lambda old: {"fork": "git" if old.fork == "git" else source, "forks": old.forks + (not old.fork)}
        )

    def settle_fork(self, *sources: ForkSource) -> None:
        self._change(lambda old: {"fork": ""} if old.fork in sources else {})

    def _change(self, changes: Callable[[Contact], dict[str, object]]) -> None:
        known = self.read()
        if all(getattr(known, field) == value for field, value in changes(known).items()):
            return
        with suppress(OrbisError, OSError):
            make_private_folder_for(self._path)
            with locked(self._path):
                known = self.read()
                write_private(self._path, known.model_copy(update=changes(known)))
