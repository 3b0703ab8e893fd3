"""Another game for the same table."""

import os
import re
from pathlib import Path

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.exchange.routes import routes_of
from orbis_cli.guests.host import host
from orbis_cli.mail.addresses import addresses_at
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.saves.actions.joining import Join
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session
from orbis_cli.saves.start import game_of, start


def rematch(old: Session, path: Path | None = None) -> Report:
    """The second player takes the first seat, and a study starts from its own position again.

    It travels by `old.via`, or as before.
    """
    machine = old.machine
    path = path or old.path.with_name(_numbered(old.path.stem, "-") + old.path.suffix)
    passing = Session(machine, path, old.via or routes_of(machine, old.path))
    with old.opened() as table:
        game, held, addresses = table.game, table.held, addresses_at(table)
        languages = table.memory.notes.languages
    passing.fetch()
    if os.path.lexists(path):
        another = Command("rematch", old.path, Term("placeholder", "FILE"))
        remedy = Remedy("If that is not the rematch, choose another name: {command}", command=another)
        raise OrbisError("exists", Message("{file} is already there.", file=path), remedy=remedy)
    fresh = _moved_on(game, machine.now())
    for route in passing.via:
        route.admit(passing, fresh)
    session = Session(machine, path)
    report = start(session, fresh)
    with session.opened() as table, table.only_warning():
        known = {game.seats[seat].name: address for seat, address in addresses.items()}
        table.memory.update(addresses={name: known[name] for name in known if _is_private(game, name, known)})
        table.memory.update(languages=languages)
    hosts = {each.player: each.host for seat in held.guests_in(game) if (each := hosting_of(game, seat))}
    report = _seated(session, report, game.names(held.seats_in(game)), hosts)
    return passing.pass_on(report)


def _is_private(game: Game, name: str, known: dict[str, str]) -> bool:
    """An address that was set on this machine stays out of the save."""
    return all(player.email != known[name] for player in game.setup.players if player.name == name)


def _moved_on(game: Game, now: str) -> Game:
    setup = game.setup
    name = _numbered(re.sub(r", \d{4}-\d\d-\d\d$", "", setup.name)[: limits.TITLE_LENGTH - 5], " #")
    players = [*setup.players[1:], setup.players[0]]
    return game_of(
        now, players, name, None, setup.edition, setup.sealed, setup.pace, game.language, setup.origin
    )


def _numbered(name: str, separator: str) -> str:
    counted = re.fullmatch(rf"(.*){separator}([1-9][0-9]{{0,2}})", name)
    return f"{counted[1]}{separator}{int(counted[2]) + 1}" if counted else f"{name}{separator}2"


def _seated(session: Session, report: Report, own: list[str], hosts: dict[str, str | None]) -> Report:
    """The same seats and guests as before. In a sealed game that may have to wait for the first join."""
    remarks = list(report.remarks)
    for name in report.game.names(report.game.people):
        game = report.game
        if name in game.names(report.seats) or (name not in own and name not in hosts):
            continue
        if game.sealed and game.seat_named(name) not in game.awaited:
            words = ("host", session.path, name) if name in hosts else ("join", session.path, "--as", name)
            first = game.seats[game.people[0]].name
            remarks.append(Remedy("Once {name} has joined: {command}", name=first, command=Command(*words)))
            continue
        report = (
            host(session, [name], hosts[name], advises=False) if name in hosts else session.do(Join(name))
        )
        remarks += report.remarks
    return report._replace(remarks=tuple(dict.fromkeys(remarks)))
