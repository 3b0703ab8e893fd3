"""Collecting the turns of a folder's games from a mailbox."""

import os
from pathlib import Path

from orbis_cli.app.copies.gate import Offer, take_in
from orbis_cli.app.copies.inbox import Inbox, merged_offer
from orbis_cli.app.copies.judge import Rival
from orbis_cli.app.copies.refusals import fork_error
from orbis_cli.app.mail.account import imap_server, login_of
from orbis_cli.app.report import Collected, Report
from orbis_cli.app.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.formats.turn_code import damaged_code
from orbis_cli.messages import Command, Message, Remedy, Term, Words
from orbis_cli.record.compare import compare, extends, extent
from orbis_cli.record.game import Game
from orbis_cli.store.aside import aside, set_aside
from orbis_cli.store.folder import saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import load_settings
from orbis_cli.text import excerpt
from orbis_cli.transport.mail.imap import mails_about

_SOURCE = Term("source", "the mailbox")


def fetch(machine: Machine, folder: Path, accept: str | None = None, into: Path | None = None) -> Collected:
    paths = saves_in(folder)
    inbox = _inbox(machine)
    reports: list[Report] = []
    errors: list[OrbisError] = []
    warnings, known = _passed_over(inbox), set()
    for path in paths:
        try:
            ours = machine.load(path)
            known.add(ours.id)
            offers, faults = inbox.offers_for(ours)
            warnings += [_for_file(path, fault) for fault in faults if fault.code != "damaged-code"]
            if news := merged_offer(ours, offers, _SOURCE, path):
                reports.append(_take_in(Session(machine, path), news))
                ours = reports[-1].game
            _report_new_fork(machine, path, ours, offers)
        except OrbisError as error:
            errors.append(error)
    newest = {game.id: game for game in sorted(inbox.games.values(), key=extent) if game.id not in known}
    invitations = [game for game in newest.values() if not game.over]
    if accept is not None:
        try:
            game = _invitation(invitations, accept)
            invitations.remove(game)
            path = into or folder / f"orbis-{game.id[:8]}.json"
            game = merged_offer(game, inbox.offers_for(game)[0], _SOURCE, path) or game
            reports.append(_take_in(Session(machine, path), game))
        except OrbisError as error:
            errors.append(error)
    return Collected(tuple(reports), tuple(errors), tuple(warnings), tuple(invitations))


def _inbox(machine: Machine) -> Inbox:
    settings, inbox = load_settings(machine.home), Inbox(machine.reader)
    for uid, raw in mails_about("orbis", imap_server(settings), login_of(settings), settings.imap_folder):
        inbox.add(raw, Term("source", "mail {number}", number=uid))
    return inbox


def _passed_over(inbox: Inbox) -> list[Words]:
    damaged = [mail for code, mail in inbox.codes.items() if not code.payload]
    return [
        *(fault.cause for fault in inbox.faults),
        *(Message("In {mail}: {fault}", mail=mail, fault=damaged_code().advice) for mail in damaged),
    ]


def _for_file(path: Path, fault: OrbisError) -> Words:
    return Message("For {file}: {fault}", file=path, fault=fault.advice)


def _invitation(invitations: list[Game], id_start: str) -> Game:
    chosen = [game for game in invitations if game.id.startswith(id_start.lower())]
    if len(chosen) != 1:
        cause = Message("No single invitation has the id '{id}'.", id=excerpt(id_start))
        raise OrbisError("no-turn", cause, remedy=Remedy("List them: {command}", command=Command("fetch")))
    return chosen[0]


def _take_in(session: Session, game: Game) -> Report:
    again = Command("receive", "MAIL", "--into", session.path, "--theirs")
    return session.show(take_in(session, Offer(game, _SOURCE, again, fetched=True)))


def _report_new_fork(machine: Machine, path: Path, ours: Game, offers: list[Game]) -> None:
    for offer in offers:
        fork = compare(ours, offer)
        if fork.verdict == "fork" and not _is_known_side(machine, offer, path):
            # The mail stays in the mailbox, so the file also marks this fork as reported.
            kept = set_aside(offer, path, "rival")
            raise fork_error(
                Rival(ours, fork), offer, _SOURCE, Command("receive", kept, "--into", path, "--theirs")
            )


def _is_known_side(machine: Machine, rival: Game, path: Path) -> bool:
    prefixes = (aside(path, "lost", "").stem, aside(path, "rival", "").stem)
    names = [name for name in os.listdir(path.parent) if name.startswith(prefixes) and name.endswith(".json")]
    return any(extends(machine.load(path.with_name(name)), rival) for name in names)
