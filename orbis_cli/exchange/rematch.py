"""Another game for the same table."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.exchange.passing_on import PassingOn, ways_of
from orbis_cli.facts import GuestNotHosted, HostNeeded, JoinsLater
from orbis_cli.guests.host import take_on_guests
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.report import Report
from orbis_cli.saves.actions.joining import join
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.saves.start import game_of, start


def rematch(old: SavedGame, path: Path | None = None, push: bool = False, send: bool = False) -> Report:
    """The second player takes the first seat, and a study starts from its own position again.

    With neither `push` nor `send`, it travels as the old game did.
    """
    machine = old.machine
    saved = SavedGame(machine, path or old.path.with_name(_numbered(old.path.stem, "-") + old.path.suffix))
    with old.locked() as save:
        game, earlier = save.game, save.state
    push, send = (push, send) if push or send else ways_of(old)
    passing = PassingOn(saved, push, send)
    if os.path.lexists(saved.path):
        another = Command("rematch", old.path, Term("placeholder", "FILE"))
        remedy = Remedy("If that is not the rematch, choose another name: {command}", command=another)
        raise OrbisError("exists", Message("{file} is already there.", file=saved.path), remedy=remedy)
    hosts = {each.player: each.host for seat in game.people if (each := hosting_of(game, seat)) and each.host}
    fresh = _moved_on(earlier.addressed(game), machine.now(), hosts)
    guests = [hosting.player for hosting in earlier.held.hostings_in(game) if hosting.player in hosts]
    passing.admit(fresh)
    with suppress(OrbisError), machine.memory(fresh.id).changing() as state:
        state.addresses, state.languages = dict(earlier.addresses), dict(earlier.languages)
        state.carry_over(earlier, game, guests)
    report = _seated(saved, start(saved, fresh), game.names(earlier.held.seats_in(game)), hosts, guests)
    return passing.finish(report)


def _moved_on(game: Game, now: str, guests: Collection[str]) -> Game:
    """A guest's address stays out, or the others would mail them how to install orbis."""
    setup = game.setup
    name = _numbered(re.sub(r", \d{4}-\d\d-\d\d$", "", setup.name)[: limits.TITLE_LENGTH - 5], " #")
    addresses = {each.name: game.addresses.get(each.name) or each.email for each in setup.players}
    players = [
        player.model_copy(update={"email": None if player.name in guests else addresses[player.name]})
        for player in (*setup.players[1:], setup.players[0])
    ]
    return game_of(
        now, players, name, None, setup.edition, setup.sealed, setup.pace, game.language, setup.origin
    )


def _numbered(name: str, separator: str) -> str:
    counted = re.fullmatch(rf"(.*){separator}([1-9][0-9]{{0,2}})", name)
    return f"{counted[1]}{separator}{int(counted[2]) + 1}" if counted else f"{name}{separator}2"


def _seated(
    saved: SavedGame, report: Report, own: list[str], hosts: dict[str, str], guests: list[str]
) -> Report:
    """The same seats and guests as before. In a sealed game that may have to wait for the first join."""
    facts = list(report.facts)
    for name in report.game.names(report.game.people):
        game, is_guest = report.game, name in guests
        if name in hosts and not is_guest:
            facts.append(HostNeeded(name, hosts[name]))
        if name in game.names(report.seats) or not (is_guest or name in own):
            continue
        if game.draws.needs_keys and game.seat_named(name) not in game.awaited:
            facts.append(JoinsLater(name, game.seats[game.people[0]].name, is_guest))
            continue
        if is_guest:
            report = take_on_guests(saved, [name], None if report.seats else hosts[name])
        else:
            report = saved.change(partial(join, name=name), Guards(must_know="nothing"))
        facts += report.facts
    # Each step's report tells of the guests that it had yet to come to.
    return report._replace(facts=tuple(fact for fact in facts if not isinstance(fact, GuestNotHosted)))
