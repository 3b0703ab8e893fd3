"""The mails about Orbis in the player's mailbox. Each is downloaded once, and read here from then on.

The cursor says only what was downloaded. What was done with a mail is for each reader to note, so no
mail is lost to a reader that could not use it yet.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path

from orbis_cli.mail import scan
from orbis_cli.mail.account import imap_server, login_of
from orbis_cli.mail.imap import Connection, imap_session
from orbis_cli.mail.server import Login
from orbis_cli.store.mailbox import Cursor, KeptMail, MailboxFolder
from orbis_cli.store.settings import load_settings

_MAILS_BETWEEN_WRITES = 200


class Mailbox:
    def __init__(self, home: Path, outside: Path) -> None:
        self._outside = outside
        self._settings = load_settings(home)
        self._server = imap_server(self._settings)
        user = self._settings.user or self._settings.address
        self.folder = MailboxFolder(home, self._server.host.lower(), user, self._settings.imap_folder)
        self.mails: list[KeptMail] = []  # the oldest first

    def content(self, mail: KeptMail) -> bytes:
        """Empty if it is neither here nor on the server."""
        raw = self.folder.content(mail)
        if raw is None:
            with self._connected() as connection:
                raw = scan.download(connection.client, mail.uid) or b""
            self.folder.keep(mail.uid, raw)
        return raw

    def catch_up(self) -> None:
        cursor = self.folder.read("cursor", Cursor)
        with self._connected() as (client, validity, next_uid):
            if validity != cursor.validity or not validity or (next_uid and next_uid <= cursor.last):
                cursor = Cursor(validity=validity)
            present = scan.still_there(client, [mail.uid for mail in cursor.mails])
            self.mails, last = [mail for mail in cursor.mails if mail.uid in present], cursor.last
            try:
                for count, (uid, raw) in enumerate(scan.scan(client, scan.uids_after(client, last)), 1):
                    if raw is not None:
                        self.mails.append(self.folder.keep(uid, raw))
                    last = uid
                    if count % _MAILS_BETWEEN_WRITES == 0:
                        self._write_cursor(validity, last)
            finally:
                self._write_cursor(validity, last)
        self.folder.keep_only(self.mails)

    def _write_cursor(self, validity: int, last: int) -> None:
        self.folder.write("cursor", Cursor(validity=validity, last=last, mails=self.mails))

    @cached_property
    def _login(self) -> Login:
        return login_of(self._settings, self._outside)

    def _connected(self) -> AbstractContextManager[Connection]:
        return imap_session(self._server, self._login, self._settings.imap_folder)


@contextmanager
def opened_mailbox(home: Path, outside: Path) -> Iterator[Mailbox]:
    """Up to date, and locked against other commands on this machine. `outside` is the games' folder."""
    mailbox = Mailbox(home, outside)
    with mailbox.folder.locked():
        mailbox.catch_up()
        yield mailbox
