"""The ways of passing a change on. Each is imported only if it is asked for."""

from pathlib import Path

from orbis_cli.saves.session import Route, Session
from orbis_cli.store.machine import Machine


def routes(push: bool, send: bool) -> list[Route]:
    chosen: list[Route] = []
    if push:
        from orbis_cli.git.route import Git

        chosen.append(Git())
    if send:
        from orbis_cli.guests.send import Mail

        chosen.append(Mail())
    return chosen


def routes_of(machine: Machine, save: Path) -> list[Route]:
    """The ways that the game is known to travel. One that is passed on by hand has none."""
    from orbis_cli.git.exchange import is_shared
    from orbis_cli.guests.desk import has_guests
    from orbis_cli.mail.send import has_readers
    from orbis_cli.mail.thread import was_mailed

    session, by_git = Session(machine, save), is_shared(machine, save)
    by_mail = has_readers(session) and (not by_git or was_mailed(machine.home, machine.load(save).id))
    return routes(by_git, by_mail or has_guests(session))
