"""Which games travel through git, and the exchanges that a host makes on its guests' behalf."""

import os
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.incoming import Choices
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.git.plumbing.remote import Remotes
from orbis_cli.git.route import folder_of, send_later
from orbis_cli.git.sync import Sync
from orbis_cli.messages import Words
from orbis_cli.saves.report import Collected
from orbis_cli.saves.session import Session
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.machine import Machine


def is_played_through_git(save: Path) -> bool:
    """Whether the remote had this file when the clone last heard from it."""
    with suppress(OrbisError):
        if clone := _clone_around(save):
            return clone.name_of(save) in _names_at_remote(clone)
    return False


def is_shared(machine: Machine, save: Path) -> bool:
    with suppress(OrbisError):
        if clone := _clone_around(save):
            return bool(shared_among(machine, clone, [save]))
    return False


def shared_among(machine: Machine, clone: Clone, saves: list[Path]) -> list[Path]:
    """The saves that the remote has, and those that the player has tried to push there."""
    names = _names_at_remote(clone)
    return [save for save in saves if clone.name_of(save) in names or _awaits_first_push(machine, save)]


def head_to_push(machine: Machine, path: Path) -> str | None:
    """The log's head, if the save is as it was when a push of it failed."""
    with suppress(OrbisError):
        game = machine.load(path)
        if ContactFile(machine, game.id).read().to_push == game.hash:
            return game.head
    return None


def _awaits_first_push(machine: Machine, save: Path) -> bool:
    """A copy of such a save is as it was too, but nobody chose to publish that."""
    return bool(head_to_push(machine, save)) and machine.memory(machine.load(save).id).is_own_file(save)


def _clone_around(save: Path) -> Clone | None:
    folder = folder_of(save)
    is_in_clone = any(os.path.lexists(outer / ".git") for outer in (folder, *folder.parents))
    return Clone(folder) if is_in_clone else None


def _names_at_remote(clone: Clone) -> set[str]:
    remotes = Remotes(clone)
    places = (remotes.upstream, *remotes.played_at())
    return {name for place in places for name in clone.history.tree(remotes.accepted(place))}


def exchange_quietly(session: Session) -> tuple[Words, ...]:
    """The result is any warning."""
    exchange = Sync(session.machine, folder_of(session.path), Choices())
    progress = exchange.ask_for(session.path)
    try:
        exchange.pull()
        exchange.push()
    except OrbisError as error:
        raise error.followed_by(send_later(error, session.path)) from None
    if progress.error:
        raise progress.error
    return exchange.warnings


def pull_quietly(session: Session) -> Collected:
    """One fetch serves all the games of the clone. Those that came in are reported."""
    try:
        exchange = Sync(session.machine, folder_of(session.path), Choices())
        exchange.ask_for(session.path)
        exchange.pull()
        arrived = [
            each.session.show(each.arrival) for each in exchange.games if each.arrival and each.arrived
        ]
    except OrbisError as error:
        return Collected(errors=(error,))
    return Collected(
        tuple(arrived), tuple(each.error for each in exchange.games if each.error), exchange.warnings
    )
