"""Collecting the turns of a folder's games from a mailbox."""

import os
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.mail.inbox import merged_offer
from orbis_cli.mail.mailbox import Mailbox
from orbis_cli.mail.sorted_mail import SortedMail
from orbis_cli.mail.thread import was_mailed
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.saves.gate.judge import Rival
from orbis_cli.saves.gate.refusals import fork_error
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.report import Collected, Report
from orbis_cli.saves.session import Session
from orbis_cli.store.aside import aside, set_aside
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.folder import game_id_of
from orbis_cli.store.machine import Machine
from orbis_cli.text import excerpt

_SOURCE = Term("source", "the mailbox")


def collect_turns(
    machine: Machine, mailbox: Mailbox, paths: list[Path], folder: Path, accept: str | None, into: Path | None
) -> Collected:
    mail = SortedMail(mailbox, machine.reader)
    collected = _collect(machine, mail, paths, folder, accept, into)
    mail.write()
    if fault := mailbox.folder.fault:
        slow = Message("The next fetch will download this mail again. {fault}", fault=fault.advice)
        return collected._replace(warnings=(*collected.warnings, slow))
    return collected


def _collect(
    machine: Machine, mail: SortedMail, paths: list[Path], folder: Path, accept: str | None, into: Path | None
) -> Collected:
    reports: list[Report] = []
    errors: list[OrbisError] = []
    known = set()
    for path in paths:
        game_id = game_id_of(path)
        if game_id and (mail.mentions(game_id) or was_mailed(machine.home, game_id)):
            ContactFile(machine, game_id).note_check()
        if game_id and not mail.mentions(game_id):
            continue
        try:
            ours = machine.load(path)
            known.add(ours.id)
            if mail.is_done(ours):
                continue
            offers, faults = mail.inbox_for(ours).offers_for(ours)
            faults = [fault for fault in faults if fault.code != "damaged-code"]
            _warn_of(mail, faults, ours, path)
            if news := _news(mail, ours, offers, path):
                reports.append(_take_in(Session(machine, path), news))
                ours = reports[-1].game
            _report_new_fork(machine, mail, path, ours, offers)
            if not faults and not news:
                mail.mark_done(ours)
        except OrbisError as error:
            errors.append(error)
            if game_id and error.code == "fork":
                ContactFile(machine, game_id).note_fork("copy")
    invitations = mail.running_games(other_than=known)
    if accept is not None:
        try:
            game = _invitation(invitations, accept)
            invitations.remove(game)
            path = into or folder / f"orbis-{game.id[:8]}.json"
            game = _news(mail, game, mail.inbox_for(game).offers_for(game)[0], path) or game
            reports.append(_take_in(Session(machine, path), game))
        except OrbisError as error:
            errors.append(error)
    return Collected(tuple(reports), tuple(errors), tuple(mail.warnings), tuple(invitations))


def _warn_of(mail: SortedMail, faults: list[OrbisError], ours: Game, path: Path) -> None:
    # Numbered, so that a further mail with the same fault is news.
    for number, fault in enumerate(faults):
        warning = Message("For {file}: {fault}", file=path, fault=fault.advice)
        mail.warn_once(f"{ours.hash[:16]} {fault.code} {number}", warning)


def _news(mail: SortedMail, ours: Game, offers: list[Game], path: Path) -> Game | None:
    with suppress(OrbisError):
        return merged_offer(ours, offers, _SOURCE, path)
    # The mails fork. A save from before a settled fork takes the side that was chosen then.
    try:
        return merged_offer(ours, [offer for offer in offers if offer.hash not in mail.left], _SOURCE, path)
    except OrbisError:
        mail.sides |= {offer.hash for offer in offers}
        raise


def _invitation(invitations: list[Game], id_start: str) -> Game:
    chosen = [game for game in invitations if game.id.startswith(id_start.lower())]
    if len(chosen) != 1:
        cause = Message("No single invitation has the id '{id}'.", id=excerpt(id_start))
        raise OrbisError("no-turn", cause, remedy=Remedy("List them: {command}", command=Command("fetch")))
    return chosen[0]


def _take_in(session: Session, game: Game) -> Report:
    again = Command("receive", "MAIL", "--into", session.path, "--theirs")
    return session.show(take_in(session, Offer(game, _SOURCE, again, fetched=True)))


def _report_new_fork(machine: Machine, mail: SortedMail, path: Path, ours: Game, offers: list[Game]) -> None:
    our_side = {ours.hash} | {offer.hash for offer in offers if extends(ours, offer)}
    rivals = [offer for offer in offers if compare(ours, offer).verdict == "fork"]
    mail.left = mail.left - our_side | {rival.hash for rival in rivals}
    for rival in rivals:
        if rival.hash in mail.sides:
            continue
        kept = None if _is_known_side(machine, rival, path) else set_aside(rival, path, "rival")
        mail.sides |= our_side | {offer.hash for offer in rivals if extends(rival, offer)}
        if kept:
            take_theirs = Command("receive", kept, "--into", path, "--theirs")
            raise fork_error(Rival(ours, compare(ours, rival)), rival, _SOURCE, take_theirs)


def _is_known_side(machine: Machine, rival: Game, path: Path) -> bool:
    prefixes = (aside(path, "lost", "").stem, aside(path, "rival", "").stem)
    names = [name for name in os.listdir(path.parent) if name.startswith(prefixes) and name.endswith(".json")]
    for name in names:
        with suppress(OrbisError):
            if extends(machine.load(path.with_name(name)), rival):
                return True
    return False
