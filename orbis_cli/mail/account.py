"""From the settings to a server and a login, and trying them out."""

from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.mail.passwords import find_login
from orbis_cli.mail.server import Login, Security, Server
from orbis_cli.mail.smtp import Account, send_by_program, try_smtp
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.store.settings import IMAP_PORTS, SMTP_PORTS, Settings


def _security_at(port: int, chosen: Security) -> Security:
    """A standard port has one way to encrypt, and the other would fail or hang."""
    if port in (465, 993):
        return "tls"
    return "starttls" if chosen == "tls" and port in (25, 143, 587) else chosen


def smtp_server(settings: Settings) -> Server:
    port = settings.smtp_port or SMTP_PORTS[settings.smtp_security]
    return Server(settings.smtp_host, port, _security_at(port, settings.smtp_security), settings.ca_file)


def imap_server(settings: Settings) -> Server:
    if not settings.imap_host:
        raise OrbisError(
            "mail-setup",
            Message("No mailbox is set up."),
            remedy=Remedy(
                "Run '{setup}', or save the mail and use: {receive}",
                setup=Command("setup"),
                receive=Command("receive", Term("placeholder", "FILE")),
            ),
        )
    port = settings.imap_port or IMAP_PORTS[settings.imap_security]
    return Server(settings.imap_host, port, _security_at(port, settings.imap_security), settings.ca_file)


def login_of(settings: Settings, outside: Path | None = None) -> Login:
    """For the mailbox."""
    return find_login(settings, settings.imap_host, outside)


def smtp_account(settings: Settings, typed: Login | None = None, outside: Path | None = None) -> Account:
    """With no user name, the server is taken for a relay until it asks for a login."""
    return Account(
        smtp_server(settings),
        lambda: typed or find_login(settings, settings.smtp_host, outside),
        bool(settings.user),
    )


def try_out(settings: Settings, typed: Login | None = None) -> list[Message]:
    """Log in to each server, and say what worked. A sendmail program can only be tried with a mail."""
    worked = []
    if settings.sendmail:
        send_by_program(
            settings.sendmail, settings.address, [settings.address], _trial_mail(settings.address)
        )
        worked.append(
            Message("The sendmail program took a trial mail to {address}.", address=settings.address)
        )
    elif settings.smtp_host:
        try_smtp(smtp_account(settings, typed), settings.address)
        worked.append(Message("Sending through {server} works.", server=smtp_server(settings)))
    if settings.imap_host:
        from orbis_cli.mail.imap import try_imap

        try_imap(imap_server(settings), typed or login_of(settings), settings.imap_folder)
        worked.append(Message("Fetching from {server} works.", server=imap_server(settings)))
    return worked


def _trial_mail(address: str) -> bytes:
    mail = EmailMessage()
    mail["From"] = mail["To"] = address
    mail["Subject"] = str(Message("Your mail set-up works"))
    mail["Date"] = formatdate(localtime=True)
    mail["Message-ID"] = make_msgid(domain="orbis.invalid")
    mail.set_content(str(Message("Nothing to do.")))
    return mail.as_bytes()
