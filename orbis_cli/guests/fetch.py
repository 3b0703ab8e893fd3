"""`fetch`: the installed players' turns, and then the guests' replies."""

from collections.abc import Callable, Iterator
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading.reply import Reply, read_reply
from orbis_cli.jsonfile.model import Model
from orbis_cli.mail.fetch import collect_turns
from orbis_cli.mail.mailbox import Mailbox, opened_mailbox
from orbis_cli.saves.report import Collected
from orbis_cli.saves.session import Session
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.ledger import Ledger, LedgerFile
from orbis_cli.store.machine import Machine
from orbis_cli.store.mailbox import KeptMail


class Keyed(Model):
    identity: str
    keys: list[str]


class ReplyIndex(Model):
    mails: dict[str, Keyed | None] = {}  # by digest, so that old mail is not parsed again


def fetch(
    machine: Machine,
    folder: Path,
    accept: str | None = None,
    into: Path | None = None,
    may_serve: Callable[[Path], bool] = lambda _: True,
) -> Collected:
    paths = saves_in(folder)
    with opened_mailbox(machine.home, outside=folder) as mailbox:
        collected = collect_turns(machine, mailbox, paths, folder, accept, into)
        if hosted := hosted_among(machine, paths):
            collected = collected.and_then(_serve_all(machine, mailbox, hosted, may_serve))
    return collected


def hosted_among(machine: Machine, paths: list[Path]) -> dict[str, Path]:
    """By id. Of several files of one game, its own is served."""
    files: dict[str, list[Path]] = {}
    for path in paths:
        game_id = game_id_of(path)
        if game_id and LedgerFile(machine.home, game_id).exists:
            files.setdefault(game_id, []).append(path)
    for game_id, copies in files.items():
        if len(copies) > 1:
            copies.sort(key=machine.memory(game_id).is_own_file)
    return {game_id: copies[-1] for game_id, copies in files.items()}


def is_settled(ledger: Ledger | None, path: Path) -> bool:
    """Whether the guests are owed nothing for the save as it is now."""
    from orbis_cli.guests.service import bytes_digest

    return ledger is not None and ledger.is_at_rest and ledger.settled == bytes_digest(path)


def _serve_all(
    machine: Machine, mailbox: Mailbox, hosted: dict[str, Path], may_serve: Callable[[Path], bool]
) -> Collected:
    from orbis_cli.git.exchange import pull_quietly
    from orbis_cli.guests.service import serve

    keyed, collected, pulled = _keyed_mails(mailbox), Collected(), False
    for game_id, path in hosted.items():
        ledger = LedgerFile(machine.home, game_id).glance()
        try:
            if ledger and ledger.is_in_git and not pulled:
                pulled = True
                collected = collected.and_then(pull_quietly(Session(machine, path)))
            mails = [
                mail
                for mail, found in keyed.get(game_id[:8], [])
                if ledger
                and found.identity not in ledger.handled
                and any(key in ledger.keys for key in found.keys)
            ]
            if (mails or not is_settled(ledger, path)) and may_serve(path):
                collected = collected.and_then(serve(Session(machine, path), _replies(mailbox, mails)))
        except OrbisError as error:
            collected = collected.and_then(Collected(errors=(error,)))
    return collected


def _keyed_mails(mailbox: Mailbox) -> dict[str, list[tuple[KeptMail, Keyed]]]:
    """By the start of the game's id, the oldest first."""
    known = mailbox.folder.read("replies", ReplyIndex).mails
    index = {
        mail.digest: known[mail.digest] if mail.digest in known else _keyed(mailbox, mail)
        for mail in mailbox.mails
    }
    if index != known:
        mailbox.folder.write("replies", ReplyIndex(mails=index))
    by_game: dict[str, list[tuple[KeptMail, Keyed]]] = {}
    for mail in mailbox.mails:
        if found := index[mail.digest]:
            for game in {key[:8] for key in found.keys}:
                by_game.setdefault(game, []).append((mail, found))
    return by_game


def _keyed(mailbox: Mailbox, mail: KeptMail) -> Keyed | None:
    reply = read_reply(mailbox.content(mail))
    return Keyed(identity=reply.identity, keys=[*reply.keys, *reply.older_keys]) if reply else None


def _replies(mailbox: Mailbox, mails: list[KeptMail]) -> Iterator[Reply]:
    return filter(None, (read_reply(mailbox.content(mail)) for mail in mails))
