"""Bringing turns in, and sending only what the player has chosen to send or a guest is owed."""

import os
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.exchange import head_to_push, is_played_through_git, shared_among
from orbis_cli.git.incoming import Choices
from orbis_cli.git.play import copies_in
from orbis_cli.git.plumbing.remote import Remotes
from orbis_cli.git.progress import Progress
from orbis_cli.git.sync import Sync
from orbis_cli.guests.fetch import fetch, hosted_among, is_settled
from orbis_cli.guests.service import serve
from orbis_cli.messages import Command, Remedy, Words
from orbis_cli.saves.report import Collected
from orbis_cli.saves.session import Session
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.ledger import LedgerFile
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import Settings


def shared_games(machine: Machine, folder: Path) -> Sync | None:
    """The exchange for the folder's games in git. None if it only happens to lie in some repository."""
    real = Path(os.path.realpath(folder))
    if not any(os.path.lexists(outer / ".git") for outer in (real, *real.parents)):
        return None
    try:
        exchange = Sync(machine, folder, Choices(whole_folder=True))
    except OrbisError:
        if os.path.lexists(real / ".git") and _was_ever_checked(machine, folder):
            raise
        return None
    played_at = Remotes(exchange.clone).played_at()
    copies = copies_in(machine, folder, exchange)
    for path in shared_among(machine, exchange.clone, [paths[0] for paths in copies]):
        exchange.ask_for(path)
    awaits_first_game = not copies and exchange.clone.root == real
    return exchange if exchange.games or played_at or awaits_first_game else None


def _was_ever_checked(machine: Machine, folder: Path) -> bool:
    game_ids = filter(None, map(game_id_of, saves_in(folder)))
    return any(ContactFile(machine, game_id).read().by_git for game_id in game_ids)


def collect_by_git(machine: Machine, exchange: Sync) -> Collected:
    """A push that failed is made again. No other is made."""
    chosen = {each.game_id: head_to_push(machine, each.path) for each in exchange.games}
    exchange.pull()
    for progress in exchange.games:
        progress.asked_for = _is_still_at(machine, progress, chosen.get(progress.game_id))
    if any(progress.asked_for for progress in exchange.games):
        exchange.push()
    errors = tuple(progress.error for progress in exchange.games if progress.error)
    remarks = (remark for progress in exchange.games for remark in progress.remarks)
    return Collected(errors=errors, warnings=(*exchange.warnings, *remarks))


def _is_still_at(machine: Machine, progress: Progress, head: str | None) -> bool:
    return head is not None and not progress.error and machine.load(progress.path).head == head


def collect_by_mail(machine: Machine, folder: Path, settings: Settings) -> Collected:
    """With no mailbox to read, guests still get the mails that they are owed."""
    held_back: list[Words] = []

    def may_serve(path: Path) -> bool:
        if not _has_change_kept_back(machine, path):
            return True
        held_back.append(
            Remedy(
                "The guests of {file} wait until you push your change: {command}",
                file=path,
                command=Command("sync", path),
            )
        )
        return False

    collected = Collected()
    if settings.imap_host:
        collected = fetch(machine, folder, may_serve=may_serve)
    elif settings.can_send:
        for game_id, path in hosted_among(machine, saves_in(folder)).items():
            ledger = LedgerFile(machine.home, game_id).glance()
            try:
                if not is_settled(ledger, path) and may_serve(path):
                    collected = collected.and_then(serve(Session(machine, path), []))
            except OrbisError as error:
                collected = collected.and_then(Collected(errors=(error,)))
    return collected.and_then(Collected(warnings=tuple(held_back)))


def _has_change_kept_back(machine: Machine, path: Path) -> bool:
    """Serving guests pushes the whole game, and so the host's own move with it."""
    game = machine.load(path)
    if machine.memory(game.id).notes.unsent != game.hash or head_to_push(machine, path):
        return False
    ledger = LedgerFile(machine.home, game.id).glance()
    return not (ledger and ledger.owes_push) and is_played_through_git(path)
