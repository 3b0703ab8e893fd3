"""Exchanges that a host makes on its guests' behalf. What comes in stays unseen until it is shown."""

import os
from pathlib import Path

from orbis_cli.app.git.incoming import Choices
from orbis_cli.app.git.route import folder_of, send_later
from orbis_cli.app.git.sync import Sync
from orbis_cli.app.report import Collected
from orbis_cli.app.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.transport.git.clone import Clone
from orbis_cli.transport.git.remote import Remotes


def is_played_through_git(save: Path) -> bool:
    """Whether the remote had this file when the clone last heard from it."""
    folder = folder_of(save)
    if not any(os.path.lexists(outer / ".git") for outer in (folder, *folder.parents)):
        return False
    try:
        clone = Clone(folder)
        remotes, name = Remotes(clone), clone.name_of(save)
    except OrbisError:
        return False
    return any(
        name in clone.history.tree(remotes.accepted(place))
        for place in (remotes.upstream, *remotes.played_at())
    )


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
