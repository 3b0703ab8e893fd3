"""Handing a mail to an SMTP server or to a sendmail-compatible program."""

import base64
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Names, Remedy, Sentences
from orbis_cli.text import excerpt
from orbis_cli.transport.mail.account import (
    PROVIDER_ADVICE,
    TIMEOUT_SECONDS,
    Login,
    Server,
    require_encryption,
    run_program,
)


def send_by_program(command: str, sender: str, recipients: Sequence[str], mail: bytes) -> None:
    # -i keeps a line with a lone dot from ending the mail.
    done = run_program(command, "-i", "-f", sender, "--", *recipients, feed=mail.replace(b"\r\n", b"\n"))
    if done.returncode:
        said = excerpt(done.stderr.decode(errors="replace").strip(), 500)
        cause = Message(
            "The sendmail program failed with status {status}: {said}", status=done.returncode, said=said
        )
        raise OrbisError("mail-failed", cause)


def send_by_smtp(
    server: Server, login: Login | None, sender: str, recipients: Sequence[str], mail: bytes
) -> None:
    with smtp_session(server, login) as session:
        try:
            refused = session.sendmail(sender, list(recipients), mail)
        except smtplib.SMTPRecipientsRefused as error:
            refused = error.recipients
    if refused:
        named = Names(
            f"{address} ({code} {excerpt(why.decode(errors='replace'), 80)})"
            for address, (code, why) in refused.items()
        )
        cause = Message("The server refused {addresses}.", addresses=named)
        others = Message("The others got the mail.") if len(refused) < len(recipients) else None
        remedy = Remedy("Correct it with: {command}", command=Command("address"))
        raise OrbisError("mail-failed", Sentences(cause, others), remedy=remedy)


@contextmanager
def smtp_session(server: Server, login: Login | None) -> Iterator[smtplib.SMTP]:
    require_encryption(server, login)
    session = None
    try:
        session = _connect(server)
        if server.security == "starttls":
            session.starttls(context=server.tls())
        session.ehlo_or_helo_if_needed()
        if login:
            _log_in(session, login)
        yield session
    except smtplib.SMTPAuthenticationError as error:
        if login and login.is_token:
            cause = Message("{server} refused the token ({code}).", server=server, code=error.smtp_code)
        else:
            cause = Message("{server} refused the password ({code}).", server=server, code=error.smtp_code)
        raise OrbisError("mail-failed", cause, remedy=PROVIDER_ADVICE) from None
    except (OSError, ValueError) as error:
        raise server.failure(error, login.secret if login else "") from None
    finally:
        if session:
            with suppress(OSError):
                session.quit()
            session.close()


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
    elif (login.user + login.secret).isascii():
        session.login(login.user, login.secret)
    else:
        # smtplib encodes as ASCII, while AUTH PLAIN is defined as UTF-8.
        code, reply = session.docmd(
            "AUTH", "PLAIN " + base64.b64encode(f"\0{login.user}\0{login.secret}".encode()).decode()
        )
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
