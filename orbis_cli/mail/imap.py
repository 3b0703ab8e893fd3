"""Reading an IMAP mailbox without changing anything in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from orbis_cli.errors import OrbisError
from orbis_cli.mail.server import PROVIDER_ADVICE, TIMEOUT_SECONDS, Login, Server, require_encryption
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.text import excerpt

_LONGEST_IDLE_SECONDS = 25 * 60  # a server may hang up after 30 minutes


class Connection(NamedTuple):
    client: Any
    validity: int  # UIDVALIDITY and UIDNEXT, each 0 if the server does not give it
    next_uid: int


@contextmanager
def imap_session(server: Server, login: Login, folder: str) -> Iterator[Connection]:
    require_encryption(server, login)
    client = None
    try:
        client = IMAPClient(
            server.host,
            server.port,
            ssl=server.security == "tls",
            ssl_context=server.tls(),
            timeout=TIMEOUT_SECONDS,
        )
        if server.security == "starttls":
            client.starttls(server.tls())
        _log_in(client, server, login)
        yield _select(client, server, folder)
    except (IMAPClientAbortError, OSError, ValueError) as error:
        raise server.failure(error, login.secret) from None
    except IMAPClientError as error:
        raise server.refusal(str(error), login.secret) from None
    finally:
        if client:
            with suppress(IMAPClientError, OSError):
                client.logout()


def idle_until(connection: Connection, end: float) -> bool:
    """Whether a mail came before that time of the monotonic clock. False at once with no IDLE."""
    client = connection.client
    if not client.has_capability("IDLE"):
        return False
    end = min(end, monotonic() + _LONGEST_IDLE_SECONDS)
    client.idle()
    heard: list[Any] = []
    while not _tell_of_mail(heard) and (left := end - monotonic()) > 0:
        heard = client.idle_check(timeout=left)
        if not heard:  # the time is up, or the server has hung up
            break
    return _tell_of_mail([*heard, *client.idle_done()[1]])


def _tell_of_mail(responses: list[Any]) -> bool:
    return any(b"EXISTS" in response for response in responses)


def _log_in(client: Any, server: Server, login: Login) -> None:
    try:
        if login.is_token:
            client.oauth2_login(login.user, login.secret)
        elif (login.user + login.secret).isascii():
            client.login(login.user, login.secret)
        else:
            client.plain_login(login.user, login.secret)
    except LoginError:
        if login.is_token:
            cause = Message("{server} refused the token.", server=server)
        else:
            cause = Message("{server} refused the password.", server=server)
        raise OrbisError("mail-failed", cause, remedy=PROVIDER_ADVICE) from None


def _select(client: Any, server: Server, folder: str) -> Connection:
    try:
        facts = client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        cause = Message(
            "{server} would not open the folder '{folder}': {reason}",
            server=server,
            folder=excerpt(folder, 100),
            reason=excerpt(error, 200),
        )
        remedy = Remedy(
            "Name another: {command}", command=Command("config", "imap-folder", Term("placeholder", "NAME"))
        )
        raise OrbisError("mail-failed", cause, remedy=remedy) from None
    return Connection(client, facts.get(b"UIDVALIDITY", 0), facts.get(b"UIDNEXT", 0))
