"""The wait between two rounds. New mail ends it early, where the server offers that."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.mail.account import imap_server, login_of
from orbis_cli.store.settings import load_settings

LONGEST_BACK_OFF_SECONDS = 300
_SHORTEST_SECONDS = 1


class Pauses:
    def __init__(self, home: Path, folder: Path, seconds: int) -> None:
        self._home, self._folder, self._usual = home, folder, seconds
        self._seconds = seconds
        self._next_uid: int | None = None

    def wait(self, errors: Sequence[OrbisError]) -> None:
        """Ever longer while something is out of reach, and then with no further login to be refused."""
        if any(error.status == TRANSPORT for error in errors):
            sleep(self._seconds)
            self._seconds = max(self._usual, min(self._seconds * 2, LONGEST_BACK_OFF_SECONDS))
            return
        self._seconds = self._usual
        end = monotonic() + self._seconds
        sleep(_SHORTEST_SECONDS)
        with suppress(OrbisError):  # the next round says what is wrong
            if self._mail_comes_before(end):
                return
        sleep(max(0.0, end - monotonic()))

    def _mail_comes_before(self, end: float) -> bool:
        settings = load_settings(self._home)
        if not settings.imap_host:
            return False
        from orbis_cli.mail.imap import idle_until, imap_session

        login = login_of(settings, self._folder)
        with imap_session(imap_server(settings), login, settings.imap_folder) as connection:
            # A mail that came since the last wait began may have come too late for the round.
            known, self._next_uid = self._next_uid, connection.next_uid
            return known != connection.next_uid or idle_until(connection, end)
