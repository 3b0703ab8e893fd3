"""What sending and fetching share: a server, its encryption, a login, and the player's own programs."""

import os
import ssl
import subprocess
from pathlib import Path
from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.programs import command_words, environment
from orbis_cli.text import excerpt

TIMEOUT_SECONDS = 60

Security = Literal["tls", "starttls", "none"]


class Server(NamedTuple):
    host: str
    port: int
    security: Security
    ca_file: str = ""

    def __str__(self) -> str:
        return f"{excerpt(self.host, 100)}:{self.port}"

    def tls(self) -> ssl.SSLContext:
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if self.ca_file:
            try:
                context.load_verify_locations(os.path.expanduser(self.ca_file))
            except OSError:
                cause = Message("No certificate could be read from {file}.", file=Path(self.ca_file))
                remedy = Remedy(
                    "Name a PEM file: {command}",
                    command=Command("config", "ca-file", Term("placeholder", "FILE")),
                )
                raise OrbisError("mail-setup", cause, remedy=remedy) from None
        return context

    def refusal(self, said: str, secret: str = "") -> OrbisError:
        """The server was reached, and said no."""
        cause = Message("{server} refused: {reason}", server=self, reason=_without(secret, said))
        remedy = Remedy(
            "Try again later, or check the account's settings: {command}", command=Command("setup")
        )
        return OrbisError("mail-failed", cause, remedy=remedy)

    def failure(self, error: Exception, secret: str = "") -> OrbisError:
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = Message(
                "The certificate of {server} is not trusted: {reason}.",
                server=self,
                reason=error.verify_message,
            )
            remedy = Remedy(
                "If the server has an authority of its own, name its file: {command}",
                command=Command("config", "ca-file", Term("placeholder", "FILE")),
            )
            return OrbisError("mail-failed", cause, remedy=remedy)
        cause = Message("{server} failed: {reason}.", server=self, reason=_without(secret, str(error)))
        if isinstance(error, ssl.SSLError):
            remedy = Remedy(
                "Check that its port and its encryption match: {command}", command=Command("setup")
            )
        else:
            remedy = Remedy("Check the network, and: {command}", command=Command("config"))
        return OrbisError("mail-failed", cause, remedy=remedy)


def _without(secret: str, said: str) -> str:
    return excerpt(said.replace(secret, "...") if secret else said, 200)


class Login(NamedTuple):
    user: str
    secret: str
    is_token: bool = False

    def __repr__(self) -> str:
        return f"Login(user={self.user!r})"


def require_encryption(server: Server, login: Login | None) -> None:
    if login and server.security == "none":
        cause = Message("No password is sent to {server} without encryption.", server=server)
        remedy = Remedy("Choose tls or starttls with: {command}", command=Command("setup"))
        raise OrbisError("mail-setup", cause, remedy=remedy)


def run_program(
    command: str, *args: str, outside: Path | None, feed: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Run a command from this machine's settings, split into words but never given to a shell.

    `outside` is the game's folder. None stands for the current one.
    """
    try:
        words = command_words(command, *args, outside=outside)
        return subprocess.run(
            words,
            env=environment(),
            input=feed,
            capture_output=True,
            timeout=2 * TIMEOUT_SECONDS,
            check=False,
        )
    except OSError as error:
        cause = Message(
            "'{program}' could not be run: {reason}.", program=program_of(command), reason=error.strerror
        )
    except ValueError as error:
        cause = Message(
            "'{program}' could not be run: {reason}.",
            program=program_of(command),
            reason=excerpt(error, 200),
        )
    except subprocess.TimeoutExpired:
        cause = Message("'{program}' did not finish.", program=program_of(command))
    raise OrbisError("mail-setup", cause, remedy=Remedy("Check it in: {command}", command=Command("config")))


def program_of(command: str) -> str:
    # Only the first word is ever shown: the rest might hold a secret.
    return excerpt(command.strip().partition(" ")[0], 100)
