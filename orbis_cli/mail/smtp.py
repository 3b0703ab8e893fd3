"""Handing a mail to an SMTP server or to a sendmail-compatible program."""

import base64
import re
import smtplib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.mail.providers import provider_at
from orbis_cli.mail.server import (
    TIMEOUT_SECONDS,
    Login,
    Server,
    require_encryption,
    run_program,
)
from orbis_cli.messages import Command, Message, Names, Remedy, Sentences
from orbis_cli.text import excerpt

Reply = tuple[int, bytes]
# A server may take mail for its own users from anyone, and want a login only to pass mail on.
_OUTSIDER = "trial@example.com"


class RefusedError(OrbisError):
    """The server took the mail for all but these."""

    addresses: Collection[str] = ()


class ServerDownError(OrbisError):
    """No other mail would fare better."""


class LoginRefusedError(ServerDownError):
    """Asking again with the same password could get the account locked."""

    said = ""


class Account(NamedTuple):
    server: Server
    find_login: Callable[[], Login]
    always_logs_in: bool  # otherwise only when the server asks for that


def send_by_program(
    command: str, sender: str, recipients: Sequence[str], mail: bytes, outside: Path | None = None
) -> None:
    # -i keeps a line with a lone dot from ending the mail.
    done = run_program(
        command, "-i", "-f", sender, "--", *recipients, outside=outside, feed=mail.replace(b"\r\n", b"\n")
    )
    if done.returncode:
        said = excerpt(done.stderr.decode(errors="replace").strip(), 500)
        cause = Message(
            "The sendmail program failed with status {status}: {said}", status=done.returncode, said=said
        )
        remedy = Remedy("Check it in: {command}", command=Command("config"))
        raise OrbisError("mail-failed", cause, remedy=remedy)


def send_by_smtp(account: Account, sender: str, recipients: Sequence[str], mail: bytes) -> None:
    with _dialogue(account) as dialogue:
        refused = dialogue.address(sender, recipients)
        if len(refused) < len(recipients):
            code, said = dialogue.smtp.data(mail)
            if code != 250:
                raise smtplib.SMTPDataError(code, said)
    if refused:
        others = Message("The others got the mail.") if len(refused) < len(recipients) else None
        is_for_good = any(code >= 500 for code, _ in refused.values())
        remedy = Remedy("Correct it with: {command}", command=Command("address")) if is_for_good else None
        error = RefusedError("mail-failed", Sentences(_refusal_of(refused), others), remedy=remedy)
        error.addresses = refused.keys()
        raise error


def try_smtp(account: Account, address: str) -> None:
    """All that a send does, up to the point where the mail itself would go."""
    with _dialogue(account) as dialogue:
        refused = dialogue.address(address, [address] if dialogue.login else [address, _OUTSIDER])
    # The outsider's domain takes no mail, which a server may know. Only a refusal to relay counts.
    if address in refused:
        raise account.server.refusal(_worded(refused[address]))
    if _OUTSIDER in refused and _asks_for_login(refused[_OUTSIDER]):
        raise account.server.refusal(_worded(refused[_OUTSIDER]))


class _Dialogue:
    def __init__(self, account: Account, smtp: smtplib.SMTP) -> None:
        self._account, self.smtp = account, smtp
        self.login: Login | None = None

    def log_in(self, login: Login) -> None:
        self.login = login
        _log_in(self.smtp, login)

    def address(self, sender: str, recipients: Sequence[str]) -> dict[str, Reply]:
        """Name the sender and the recipients, and give the recipients that were refused."""
        of_sender = self.smtp.mail(sender)
        replies = {address: self.smtp.rcpt(address) for address in recipients if of_sender[0] == 250}
        refused = {address: reply for address, reply in replies.items() if reply[0] not in (250, 251)}
        can_log_in = not self.login and self._account.server.security != "none" and self.smtp.has_extn("auth")
        if can_log_in and any(map(_asks_for_login, [of_sender, *refused.values()])):
            self.smtp.rset()
            self.log_in(self._account.find_login())
            return self.address(sender, recipients)
        if of_sender[0] != 250:
            cause = Message(
                "{server} refused mail from {address}: {reason}",
                server=self._account.server,
                address=sender,
                reason=excerpt(_worded(of_sender), 200),
            )
            remedy = Remedy("Check your address and user name: {command}", command=Command("setup"))
            raise OrbisError("mail-failed", cause, remedy=remedy)
        return refused


def _asks_for_login(reply: Reply) -> bool:
    code, said = reply
    return code == 530 or (
        code >= 400 and re.search(rb"(?i)auth|relay|log ?in|access denied", said) is not None
    )


def _worded(reply: tuple[int, bytes | str]) -> str:
    code, said = reply
    return f"{code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"


def _refusal_of(refused: dict[str, Reply]) -> Message:
    named = Names(f"{address} ({excerpt(_worded(reply), 84)})" for address, reply in refused.items())
    return Message("The server refused {addresses}.", addresses=named)


@contextmanager
def _dialogue(account: Account) -> Iterator[_Dialogue]:
    server, dialogue = account.server, None
    login = account.find_login() if account.always_logs_in else None
    require_encryption(server, login)
    try:
        dialogue = _Dialogue(account, _connect(server))
        if server.security == "starttls":
            dialogue.smtp.starttls(context=server.tls())
        dialogue.smtp.ehlo_or_helo_if_needed()
        if login:
            dialogue.log_in(login)
        yield dialogue
    except (OSError, ValueError) as error:
        raise _explained(error, server, dialogue.login if dialogue else None) from None
    finally:
        if dialogue:
            with suppress(OSError):
                dialogue.smtp.quit()
            dialogue.smtp.close()


def _explained(error: Exception, server: Server, login: Login | None) -> OrbisError:
    secret = login.secret if login else ""
    if isinstance(error, smtplib.SMTPResponseException):
        said = _worded((error.smtp_code, error.smtp_error))
        said = said.replace(_plain(login), "...") if login else said
        if isinstance(error, smtplib.SMTPDataError):
            return server.refusal(said, secret)
        if isinstance(error, smtplib.SMTPAuthenticationError) and error.smtp_code >= 500:
            return refused_login(server, said.replace(secret, "..."))
        failure = server.refusal(said, secret)
    elif _is_silence(error) and not login and server.security != "tls":
        cause = Message("{server} took the connection, and then said nothing.", server=server)
        remedy = Remedy(
            "If this port is encrypted from the start: {command}",
            command=Command("config", "smtp-security", "tls"),
        )
        failure = OrbisError("mail-failed", cause, remedy=remedy)
    elif isinstance(error, smtplib.SMTPException) and not isinstance(error, smtplib.SMTPServerDisconnected):
        failure = server.refusal(str(error), secret)
    else:
        failure = server.failure(error, secret)
    return ServerDownError(failure.code, failure.cause, remedy=failure.remedies)


def _is_silence(error: Exception) -> bool:
    return isinstance(error, smtplib.SMTPServerDisconnected) and isinstance(error.__context__, TimeoutError)


def refused_login(server: Server, said: str) -> LoginRefusedError:
    cause = Message(
        "{server} refused the login: {reason}", server=server, reason=excerpt(" ".join(said.split()), 300)
    )
    provider = provider_at(server.host)
    remedy = Remedy(
        "Check the user name, and whether it takes an app password. Then: {command}", command=Command("setup")
    )
    error = LoginRefusedError("mail-failed", cause, remedy=[provider.advice if provider else None, remedy])
    error.said = said
    return error


def _connect(server: Server) -> smtplib.SMTP:
    # A fixed name in the greeting spares a slow look-up, and keeps this machine's name out of the mail.
    greeting = "[127.0.0.1]"
    if server.security == "tls":
        return smtplib.SMTP_SSL(
            server.host, server.port, greeting, timeout=TIMEOUT_SECONDS, context=server.tls()
        )
    return smtplib.SMTP(server.host, server.port, greeting, timeout=TIMEOUT_SECONDS)


def _log_in(session: smtplib.SMTP, login: Login) -> None:
    if login.is_token:
        answer = f"user={login.user}\1auth=Bearer {login.secret}\1\1"
        # A refusal comes as a challenge, which must be answered with an empty line.
        session.auth("XOAUTH2", lambda challenge=None: answer if challenge is None else "")
    elif "PLAIN" in session.esmtp_features.get("auth", "").upper().split():
        # smtplib encodes as ASCII, where PLAIN is UTF-8. After a refusal it also tries each other mechanism,
        # which counts as more failed logins, and loses the reason if the server has hung up.
        code, reply = session.docmd("AUTH", f"PLAIN {_plain(login)}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
    else:
        session.login(login.user, login.secret)


def _plain(login: Login) -> str:
    return base64.b64encode(f"\0{login.user}\0{login.secret}".encode()).decode()
