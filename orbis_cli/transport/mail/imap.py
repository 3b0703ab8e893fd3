"""Reading an IMAP mailbox without changing anything in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.transport.mail.account import (
    PROVIDER_ADVICE,
    TIMEOUT_SECONDS,
    Login,
    Server,
    require_encryption,
)
from orbis_cli.transport.mail.read import MAIL_BYTES

NEWEST_MAILS = 300


@contextmanager
def imap_session(server: Server, login: Login, folder: str) -> Iterator[Any]:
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
        client.select_folder(folder, readonly=True)
        yield client
    except (IMAPClientError, OSError, ValueError) as error:
        raise server.failure(error, login.secret) from None
    finally:
        if client:
            with suppress(IMAPClientError, OSError):
                client.logout()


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


def mails_about(word: str, server: Server, login: Login, folder: str) -> Iterator[tuple[int, bytes]]:
    """The newest mails that hold the word, each cut one byte past the size limit."""
    with imap_session(server, login, folder) as client:
        for uid in sorted(client.search(["TEXT", word]))[-NEWEST_MAILS:]:
            parts = client.fetch([uid], [f"BODY.PEEK[]<0.{MAIL_BYTES + 1}>"]).get(uid, {})
            yield (
                uid,
                next((value for key, value in parts.items() if key.startswith(b"BODY[]") and value), b""),
            )
