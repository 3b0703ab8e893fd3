"""Real mail servers on loopback: aiosmtpd for sending, Dovecot for fetching."""

import base64
import os
import re
import select
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.support.machine import require_program

grp, pwd = (pytest.importorskip(name, reason="needs POSIX users") for name in ("grp", "pwd"))

PASSWORD, TOKEN = "correct-horse", "token-123"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Authority:
    def __init__(self, folder):
        self.ca = trustme.CA()
        self.file, self.server_file = folder / "ca.pem", folder / "server.pem"
        self.ca.cert_pem.write_to_path(self.file)
        self.ca.issue_cert("127.0.0.1", "localhost").private_key_and_cert_chain_pem.write_to_path(
            self.server_file
        )

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.server_file)
        return context


class Postman:
    local_domain = None  # if set, mail for any other needs a login
    refusal = None  # if set, the answer to every password
    verdict = None  # if set, the answer to every mail

    def __init__(self):
        self.envelopes, self.logins, self.deliver = [], [], lambda address, raw: None
        self.mails = []  # no property, since aiosmtpd reads every attribute at each connection

    def check_password(self, server, session, envelope, mechanism, data):
        self.logins.append(data.password)
        if self.refusal:
            return AuthResult(success=False, handled=False, message=self.refusal)
        return AuthResult(success=data.password.decode().startswith(PASSWORD), handled=False)

    async def auth_XOAUTH2(self, server, args):
        if f"auth=Bearer {TOKEN}\1\1" in base64.b64decode(args[1]).decode():
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if address.startswith("banned"):
            return "553 not your address"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 no such user"
        if self.local_domain and not session.authenticated and not address.endswith(self.local_domain):
            return "554 5.7.1 Relay access denied"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.verdict:
            return self.verdict
        self.envelopes.append(envelope)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        for address in envelope.rcpt_tos:
            self.deliver(address, envelope.content)
        return "250 OK"


@contextmanager
def smtp_server(authority, security="starttls"):
    postman = Postman()
    options = {
        "starttls": {
            "tls_context": authority.server_context(),
            "require_starttls": True,
            "auth_required": True,
        },
        "tls": {"ssl_context": authority.server_context(), "auth_require_tls": False},
        "none": {"auth_require_tls": False},
    }[security]
    controller = Controller(
        postman,
        "127.0.0.1",
        free_port(),
        server_hostname="test",
        authenticator=postman.check_password,
        **options,
    )
    controller.start()
    postman.port = controller.port
    try:
        yield postman
    finally:
        controller.stop()


class Mailboxes:
    def __init__(self, authority, port):
        self.authority, self.port = authority, port

    @contextmanager
    def opened(self, address):
        context = ssl.create_default_context(cafile=self.authority.file)
        with IMAPClient("127.0.0.1", self.port, ssl_context=context, timeout=30) as client:
            client.login(address, PASSWORD)
            client.select_folder("INBOX")
            yield client

    def deliver(self, address, raw):
        with self.opened(address) as client:
            client.append("INBOX", raw)

    def empty(self, address):
        with self.opened(address) as client:
            client.delete_messages(client.search())
            client.expunge()

    def flags(self, address):
        with self.opened(address) as client:
            return [set(flags) - {b"\\Recent"} for flags in client.get_flags(client.search()).values()]


class Proxy:
    """Stands before Dovecot, notes what passes, and can spoil the search as some providers do."""

    SEARCHES = {"works": rb"\g<0>", "refused": b"NONSENSE", "finds-all": b"ALL", "finds-none": b"NOT ALL"}

    def __init__(self, mailboxes):
        self.mailboxes, self.search, self.validity = mailboxes, "works", None
        self.asked, self.downloaded = b"", 0
        self.answer = lambda line: None  # what to say in the server's place; TAG stands for the tag
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]

    def serve(self):
        authority = self.mailboxes.authority
        inward, outward = authority.server_context(), ssl.create_default_context(cafile=authority.file)
        with suppress(OSError):
            while True:
                with (
                    inward.wrap_socket(self.listener.accept()[0], server_side=True) as client,
                    outward.wrap_socket(
                        socket.create_connection(("127.0.0.1", self.mailboxes.port)),
                        server_hostname="127.0.0.1",
                    ) as server,
                    suppress(OSError),
                ):
                    self.relay(client, server)

    def relay(self, client, server):
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            end.setblocking(False)
        line = b""
        while True:
            for end in select.select([client, server], [], [])[0]:
                try:
                    data = end.recv(1 << 16)
                except ssl.SSLWantReadError:
                    continue
                if not data:
                    return
                if end is server:
                    self.downloaded += len(data)
                    if self.validity:
                        data = re.sub(rb"UIDVALIDITY \d+", b"UIDVALIDITY %d" % self.validity, data)
                    self.pass_on(data, client)
                elif (line := line + data).endswith(b"\n"):
                    self.asked += line
                    if answer := self.answer(line):
                        self.pass_on(answer.replace(b"TAG", line.split()[0]) + b"\r\n", client)
                        if answer.startswith(b"* BYE"):
                            return
                    else:
                        self.pass_on(re.sub(rb"TEXT \S+", self.SEARCHES[self.search], line), server)
                    line = b""

    def pass_on(self, data, end):
        end.setblocking(True)
        end.sendall(data)
        end.setblocking(False)


@contextmanager
def imap_proxy(mailboxes):
    proxy = Proxy(mailboxes)
    threading.Thread(target=proxy.serve, daemon=True).start()
    with proxy.listener:
        yield proxy
        proxy.listener.shutdown(socket.SHUT_RDWR)


@contextmanager
def dovecot(authority):
    program, port = require_program("dovecot"), free_port()
    # Not under pytest's folder, which Dovecot's own users could not enter.
    folder = Path(tempfile.mkdtemp(prefix="dovecot"))
    folder.chmod(0o755)
    (folder / "mail").mkdir()
    (folder / "mail").chmod(0o777)
    user = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
    as_myself = (
        f"default_internal_user = {user.pw_name}\ndefault_login_user = {user.pw_name}\n"
        f"default_internal_group = {grp.getgrgid(user.pw_gid).gr_name}\n"
    )
    (folder / "dovecot.conf").write_text(f"""
{as_myself if os.geteuid() else ""}
protocols = imap
listen = 127.0.0.1
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
ssl = required
ssl_cert = <{authority.server_file}
ssl_key = <{authority.server_file}
auth_failure_delay = 0
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
  }}
  mailbox Kept {{
    special_use = \\Archive
  }}
  mailbox Everything {{
    special_use = \\All
  }}
}}
passdb {{
  driver = static
  args = password={PASSWORD}
}}
userdb {{
  driver = static
  args = uid={user.pw_uid} gid={user.pw_gid} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
""")
    process = subprocess.Popen([program, "-F", "-c", folder / "dovecot.conf"])
    try:
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, "Dovecot did not start"
            time.sleep(0.05)
        yield Mailboxes(authority, port)
    finally:
        process.terminate()
        process.wait()
        shutil.rmtree(folder, ignore_errors=True)
