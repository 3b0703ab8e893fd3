"""A busy host, for the benchmark: real Dovecot, and a sendmail that keeps what it is given."""

import os
from contextlib import ExitStack
from pathlib import Path

from tests.support.guests import read_mail, tap_first_move
from tests.support.machine import Machine
from tests.support.mail_servers import PASSWORD, Authority, dovecot


def hosted_games_with_one_new_reply(folder: Path, games: int, servers: ExitStack) -> list[str]:
    """Each game has had one reply already. Gives the environment in which to fetch the new one."""
    folder.mkdir()
    host, authority, address = Machine(folder, "host"), Authority(folder), "host@example.org"
    mailboxes, last_mail = servers.enter_context(dovecot(authority)), folder / "last.eml"
    sendmail = folder / "sendmail"
    sendmail.write_text(f'#!/bin/sh\ncat >"{last_mail}"\n')
    sendmail.chmod(0o755)
    os.environ["ORBIS_MAIL_PASSWORD"] = PASSWORD
    imap = f"imap-host=127.0.0.1 imap-port={mailboxes.port}"
    host.ok(f"setup address={address} {imap}", f"ca-file={authority.file}", f"sendmail={sendmail}")
    for number in range(games):
        host.ok(f"new {number}.json --seed {number} --players", "Bo <bo@example.org>,Cy <cy@example.org>")
        host.ok(f"host {number}.json Bo Cy")
        last_mail.unlink(missing_ok=True)
        host.ok(f"send {number}.json --out", last_mail)
        mailboxes.deliver(address, tap_first_move(read_mail(last_mail.read_bytes())))
    assert len(host.json("fetch")["games"]) == games
    last_mail.unlink()
    host.ok("send 0.json --out", last_mail)
    mailboxes.deliver(address, tap_first_move(read_mail(last_mail.read_bytes())))
    return [f"ORBIS_HOME={host.home}"]
