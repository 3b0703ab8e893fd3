"""The mails about games in the player's mailbox. Each is downloaded once, and read here from then on.

A cursor says only what was downloaded. What was done with a mail is for each reader to note, so no
mail is lost to a reader that could not use it yet.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from orbis_cli.mail import scan
from orbis_cli.mail.account import imap_server
from orbis_cli.mail.imap import (
    Connection,
    OpenFolder,
    folder_refused,
    open_folder,
    open_main_folder,
    other_folders,
)
from orbis_cli.messages import Message, Words
from orbis_cli.record.digest import digest
from orbis_cli.store.mailbox import Cursor, KeptMail, MailboxFolder, sift_once
from orbis_cli.store.settings import load_settings
from orbis_cli.text import excerpt

_MAILS_BETWEEN_WRITES = 200


class Mailbox:
    def __init__(self, home: Path, connection: Connection) -> None:
        self._connection = connection
        self._settings = load_settings(home)
        self._server = imap_server(self._settings)
        user = self._settings.login_name
        self.folder = MailboxFolder(home, self._server.host.lower(), user, self._settings.imap_folder)
        self.mails: list[KeptMail] = []  # the main folder's first, and in each folder the oldest first
        self.passed_over: dict[str, Words] = {}  # what the server withheld, by a key that lasts
        self._lies_in: dict[str, str] = {}  # each mail's folder on the server, by digest

    def content(self, mail: KeptMail) -> bytes:
        """Empty if it is neither here nor to be had from the server."""
        raw = self.folder.content(mail)
        if raw is None:
            self.folder.drop(mail)  # so that the next fetch asks for it, if this one gets nothing
            with self._connection.used(self._settings) as client, suppress(scan.WithheldError):
                open_folder(client, self._lies_in[mail.digest])
                raw = scan.download(client, mail.uid)
            if raw and scan.is_about_a_game(raw):
                self.folder.keep(mail.uid, raw)
        return raw or b""

    def catch_up(self) -> None:
        main = self._settings.imap_folder
        with self._connection.used(self._settings) as client:
            opened = open_main_folder(client, self._server, main)
            self._connection.next_uid = opened.next_uid
            self._read(client, main, opened)
            for name, has_all in other_folders(client, main).items():
                try:
                    self._read(client, name, open_folder(client, name), has_all)
                except IMAPClientAbortError:
                    raise
                except IMAPClientError as error:
                    self.passed_over[f"folder {name}"] = folder_refused(self._server, name, error)
        self.folder.keep_only(self.mails)

    def _read(self, client: Any, name: str, opened: OpenFolder, has_all: bool = False) -> None:
        file = "cursor" if name == self._settings.imap_folder else f"cursor-{digest('folder', name)[:16]}"
        cursor, validity = self.folder.read(file, Cursor), opened.validity
        if validity != cursor.validity or not validity or 0 < opened.next_uid <= cursor.last:
            cursor = Cursor(validity=validity)
        present = scan.still_there(client, [*(mail.uid for mail in cursor.mails), *cursor.owed])
        mails = {mail.uid: mail for mail in cursor.mails if mail.uid in present and self.folder.has(mail)}
        owed, last = present - mails.keys(), cursor.last
        sender = self._settings.address if has_all else ""
        new = scan.uids_after(client, last, opened, not_from=sender)

        def write() -> None:
            kept = [mails[uid] for uid in sorted(mails)]
            self.folder.write(file, Cursor(validity=validity, last=last, mails=kept, owed=sorted(owed)))

        try:
            found = chain(((uid, True) for uid in sorted(owed)), scan.scan(client, new))
            for count, (uid, is_wanted) in enumerate(found, 1):
                try:
                    if is_wanted and (raw := scan.download(client, uid)) and scan.is_about_a_game(raw):
                        mails[uid] = self.folder.keep(uid, raw)
                    owed.discard(uid)
                except scan.WithheldError as error:
                    owed.add(uid)
                    self.passed_over[f"mail {name} {validity} {uid}"] = self._withheld(name, uid, error)
                last = max(last, uid)
                if count % _MAILS_BETWEEN_WRITES == 0:
                    write()
        finally:
            write()
        for _, mail in sorted(mails.items()):
            if mail.digest not in self._lies_in:
                self._lies_in[mail.digest] = name
                self.mails.append(mail)

    def _withheld(self, name: str, uid: int, error: Exception) -> Message:
        return Message(
            "{server} would not hand over mail {number} of '{folder}', so each fetch asks again: {reason}",
            server=self._server,
            number=uid,
            folder=excerpt(name, 100),
            reason=excerpt(error, 200),
        )


@contextmanager
def opened_mailbox(
    home: Path, outside: Path, kept: Connection | None = None, is_attended: bool = True
) -> Iterator[Mailbox]:
    """Up to date, and locked against other commands on this machine. `outside` is the games' folder."""
    sift_once(home, scan.is_about_a_game)
    with nullcontext(kept) if kept else closing(Connection(home, outside, is_attended)) as connection:
        mailbox = Mailbox(home, connection)
        with mailbox.folder.locked():
            mailbox.catch_up()
            yield mailbox
