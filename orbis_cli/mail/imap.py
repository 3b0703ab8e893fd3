"""One login to an IMAP server, which changes nothing there."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from orbis_cli.errors import OrbisError
from orbis_cli.mail.account import imap_server, login_of
from orbis_cli.mail.server import TIMEOUT_SECONDS, Login, Server, require_encryption
from orbis_cli.mail.smtp import LoginRefusedError, refused_login
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.store.settings import Settings, note_refusal, standing_refusal
from orbis_cli.text import excerpt
from orbis_cli.version import RELEASE

_LONGEST_IDLE_SECONDS = 25 * 60  # a server may hang up after 30 minutes
_SERVERS_OWN_TROUBLE = re.compile(r"(?i)\[(?:UNAVAILABLE|INUSE|LIMIT|SERVERBUG)\]")  # RFC 5530
# RFC 6154's flags, each with the names that a server without them uses.
_SPECIAL_USES = {b"\\junk": ("junk", "spam"), b"\\archive": ("archive",)}


class OpenFolder(NamedTuple):
    validity: int  # UIDVALIDITY and UIDNEXT, each 0 if the server does not give it
    next_uid: int
    size: int


class Connection:
    """Logs in when it is first used, and again only if the server has hung up or the settings differ."""

    def __init__(self, home: Path, outside: Path, is_attended: bool = True) -> None:
        self._home, self._outside, self._is_attended = home, outside, is_attended
        self._client: Any = None
        self._settings: Settings | None = None
        self._secret = ""
        self.next_uid = 0  # of the main folder, when it was last read

    @contextmanager
    def used(self, settings: Settings) -> Iterator[Any]:
        server = imap_server(settings)
        if settings != self._settings or not self._answers():
            self.close()
            self._open(server, settings)
        with _explained(server, self._secret):
            yield self._client

    def mail_comes_before(self, end: float) -> bool:
        """By the monotonic clock. False at once with no IDLE or no login; the next use says what is wrong."""
        if self._client and self._settings:
            with suppress(IMAPClientError, OSError, ValueError):
                # A mail that came since the folder was read would not be announced.
                known = self.next_uid
                self.next_uid = open_folder(self._client, self._settings.imap_folder).next_uid
                return known != self.next_uid or _idle_until(self._client, end)
        return False

    def close(self) -> None:
        if self._client:
            _log_out(self._client)
        self._client = self._settings = None

    def _open(self, server: Server, settings: Settings) -> None:
        """Providers lock an account for repeated bad logins, so only a person may try again soon."""
        if not self._is_attended and (said := standing_refusal(self._home, "imap")) is not None:
            raise refused_login(server, said)
        login = login_of(settings, self._outside)
        try:
            self._client = _logged_in(server, login)
        except LoginRefusedError as error:
            note_refusal(self._home, "imap", error.said)
            raise
        note_refusal(self._home, "imap", None)
        self._settings, self._secret = settings, login.secret

    def _answers(self) -> bool:
        try:
            self._client.noop()
        except (IMAPClientError, OSError, ValueError):
            return False
        return True


def try_imap(server: Server, login: Login, folder: str) -> None:
    """A trial of the login and the folder."""
    client = _logged_in(server, login)
    try:
        with _explained(server, login.secret):
            open_main_folder(client, server, folder)
    finally:
        _log_out(client)


def open_folder(client: Any, name: str) -> OpenFolder:
    facts = client.select_folder(name, readonly=True)
    return OpenFolder(*(facts.get(key, 0) for key in (b"UIDVALIDITY", b"UIDNEXT", b"EXISTS")))


def open_main_folder(client: Any, server: Server, name: str) -> OpenFolder:
    try:
        return open_folder(client, name)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        remedy = Remedy(
            "Name another: {command}", command=Command("config", "imap-folder", Term("placeholder", "NAME"))
        )
        raise OrbisError("mail-failed", folder_refused(server, name, error), remedy=remedy) from None


def folder_refused(server: Server, name: str, error: Exception) -> Message:
    return Message(
        "{server} would not open the folder '{folder}': {reason}",
        server=server,
        folder=excerpt(name, 100),
        reason=excerpt(error, 200),
    )


def other_folders(client: Any, main: str) -> dict[str, bool]:
    """Junk and Archive. True for a folder of all mail, which is Gmail's archive and holds sent mail too."""
    listed = {name: {flag.lower() for flag in flags} for flags, _, name in client.list_folders()}
    listed = {name: flags for name, flags in listed.items() if b"\\noselect" not in flags}
    found: dict[str, bool] = {}
    for use, usual in _SPECIAL_USES.items():
        flagged = [name for name, flags in listed.items() if use in flags]
        named = [name for name in listed if re.sub(r"^inbox[./]", "", name.lower()) in usual]
        found |= dict.fromkeys(flagged or named, False)
    if main.upper() == "INBOX" and not any(b"\\archive" in flags for flags in listed.values()):
        found |= {name: True for name, flags in listed.items() if b"\\all" in flags}
    return {name: has_all for name, has_all in found.items() if name != main}


@contextmanager
def _explained(server: Server, secret: str) -> Iterator[None]:
    try:
        yield
    except (IMAPClientAbortError, OSError, ValueError) as error:
        raise server.failure(error, secret) from None
    except IMAPClientError as error:
        raise server.refusal(str(error), secret) from None


def _logged_in(server: Server, login: Login) -> Any:
    require_encryption(server, login)
    with _explained(server, login.secret), ExitStack() as unless_done:
        client = IMAPClient(
            server.host,
            server.port,
            ssl=server.security == "tls",
            ssl_context=server.tls(),
            timeout=TIMEOUT_SECONDS,
        )
        unless_done.callback(_log_out, client)
        if server.security == "starttls":
            client.starttls(server.tls())
        _log_in(client, server, login)
        if client.has_capability("ID"):  # NetEase opens no folder without it
            with suppress(IMAPClientError):
                client.id_({"name": "orbis", "version": RELEASE})
        unless_done.pop_all()
    return client


def _log_in(client: Any, server: Server, login: Login) -> None:
    try:
        if login.is_token:
            client.oauth2_login(login.user, login.secret)
        elif (login.user + login.secret).isascii():
            client.login(_quoted(login.user), login.secret)
        else:
            client.plain_login(login.user, login.secret)
    except LoginError as wrapper:
        # IMAPClient calls every failure here a LoginError, even a dropped connection.
        error = wrapper.__context__ or wrapper
        if isinstance(error, IMAPClientAbortError):
            raise error from None
        said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        if _SERVERS_OWN_TROUBLE.search(said):
            raise server.refusal(said, login.secret) from None
        raise refused_login(server, said.replace(login.secret, "...")) from None


def _quoted(user: str) -> str:
    """imaplib quotes only the password."""
    return user if re.fullmatch(r"[\w.@+-]+", user) else '"' + re.sub(r'["\\]', r"\\\g<0>", user) + '"'


def _log_out(client: Any) -> None:
    try:
        client.logout()
    except (IMAPClientError, OSError, ValueError):
        with suppress(OSError):
            client.shutdown()


def _idle_until(client: Any, end: float) -> bool:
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
