"""Handing a mail to an SMTP server or to a sendmail-compatible program."""

import base64
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from orbis_cli.errors import OrbisError
from orbis_cli.text import excerpt, listed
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
        raise OrbisError("mail-failed", f"The sendmail program failed with status {done.returncode}: {said}")


def send_by_smtp(
    server: Server, login: Login | None, sender: str, recipients: Sequence[str], mail: bytes
) -> None:
    with smtp_session(server, login) as session:
        try:
            refused = session.sendmail(sender, list(recipients), mail)
        except smtplib.SMTPRecipientsRefused as error:
            refused = error.recipients
    if refused:
        named = listed(
            f"{address} ({code} {excerpt(why.decode(errors='replace'), 80)})"
            for address, (code, why) in refused.items()
        )
        others = " The others got the mail." if len(refused) < len(recipients) else ""
        raise OrbisError("mail-failed", f"The server refused {named}.{others} Correct it with: orbis address")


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
        what = "token" if login and login.is_token else "password"
        raise OrbisError(
            "mail-failed", f"{server} refused the {what} ({error.smtp_code}). {PROVIDER_ADVICE}"
        ) from None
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
