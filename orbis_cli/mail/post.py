"""Getting a mail on its way: through the account, or with none, as a file to send by hand."""

from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.mail.account import smtp_account
from orbis_cli.mail.smtp import (
    LoginRefusedError,
    ServerDownError,
    refused_login,
    send_by_program,
    send_by_smtp,
)
from orbis_cli.mail.write import Letter, mail_bytes
from orbis_cli.messages.sentences import Command, Message, Remedy, Term
from orbis_cli.store.machine import Machine
from orbis_cli.store.outputs import write_output
from orbis_cli.store.settings import load_settings, note_refusal, standing_refusal


class Post:
    """It serves one exchange, in which a server that is down is not tried again for each further mail."""

    def __init__(self, machine: Machine, games_folder: Path) -> None:
        self._machine, self._games_folder = machine, games_folder
        self.settings = load_settings(machine.home)
        self._down: OrbisError | None = None

    def deliver(self, mail: Letter) -> f.Mailed:
        if mail.sender is None:
            own_address = Command("config", "address", Term("placeholder", "ADDRESS"))
            cause = Message("This machine has no address to send from.")
            raise OrbisError("mail-setup", cause, remedy=Remedy("Set it: {command}", command=own_address))
        if self._down:
            raise self._down
        sender, raw, outside = mail.sender.address, mail_bytes(mail), self._games_folder
        try:
            if self.settings.sendmail:
                send_by_program(self.settings.sendmail, sender, mail.recipients, raw, outside=outside)
            else:
                self._send_by_smtp(sender, mail, raw)
        except ServerDownError as error:
            self._down = error
            raise
        return f.Mailed(tuple(mail.recipients))

    def _send_by_smtp(self, sender: str, mail: Letter, raw: bytes) -> None:
        """Providers lock an account for repeated bad logins, so only a person may try again soon."""
        account, home = smtp_account(self.settings, outside=self._games_folder), self._machine.home
        if not self._machine.is_attended and (said := standing_refusal(home, "smtp")):
            raise refused_login(account.server, said)
        try:
            send_by_smtp(account, sender, mail.recipients, raw)
        except LoginRefusedError as error:
            note_refusal(home, "smtp", error.said)
            raise
        note_refusal(home, "smtp", None)


def write_draft(mail: Letter, file: Path, is_for_mover: bool, guest: str | None = None) -> f.MailWritten:
    write_output(file, mail_bytes(mail, draft=True), private=True)
    return f.MailWritten(file, tuple(mail.recipients), is_for_mover, guest)


def no_address(save: Path, name: str) -> OrbisError:
    add = Command("address", save, name, Term("placeholder", "ADDRESS"))
    cause = Message("There is no address for {names}.", names=name)
    return OrbisError("mail-setup", cause, remedy=Remedy("Add it: {command}", command=add))
