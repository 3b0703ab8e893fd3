"""Collecting the turns of a folder's games from a mailbox."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.mail.inbox import merged_offer
from orbis_cli.mail.mailbox import Mailbox
from orbis_cli.mail.sorted_mail import SortedMail
from orbis_cli.messages.sentences import Command, Message, Remedy, Term
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.saves.gate.judge import Rival
from orbis_cli.saves.gate.refusals import fork_error
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.news import News, noting_failure
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.aside import aside, set_aside
from orbis_cli.store.checks import note_checked
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.summaries import Summaries
from orbis_cli.text import excerpt

_SOURCE = Term("source", "the mailbox")


class Acceptance(NamedTuple):
    """An invitation to take, by the start of its game's id."""

    id_start: str
    into: Path | None


def collect_turns(
    machine: Machine,
    mailbox: Mailbox,
    folder: Path,
    summaries: Summaries,
    accept: Acceptance | None,
    news: News,
) -> None:
    mail, known, checked = SortedMail(mailbox, machine.reader), set(), []
    for path in saves_in(folder):
        game_id = game_id_of(path)
        if game_id and (mail.mentions(game_id) or machine.memory(game_id).state.thread):
            checked.append(game_id)
        if game_id is None or mail.mentions(game_id):
            with noting_failure(news.of(path)):
                summary = summaries.of(path)
                known.add(summary.id)
                if not mail.is_done(summary):
                    _collect(SavedGame(machine, path), mail, news.of(path))
    invitations = mail.running_games(other_than=known)
    if accept:
        with noting_failure(news.general):
            game = _invitation(invitations, accept.id_start)
            invitations.remove(game)
            saved = SavedGame(machine, accept.into or folder / f"orbis-{game.id[:8]}.json")
            game = _news(game, mail.inbox_for(game).offers_for(game)[0], saved) or game
            news.of(saved.path).extend(_take_in(saved, game))
            _note_thread(saved, mail, game)
    for key, warning in mailbox.passed_over.items():
        mail.warn_once(key, warning)
    mail.write()
    note_checked(machine.home, checked, machine.now())
    news.general += [*map(f.Invited, invitations), *map(f.Notice, mail.warnings)]
    if fault := mailbox.folder.fault:
        slow = Message("The next fetch will download this mail again. {fault}", fault=fault.advice)
        news.general.append(f.Notice(slow))


def _collect(saved: SavedGame, mail: SortedMail, facts: list[f.Fact]) -> None:
    ours = saved.load()
    _note_thread(saved, mail, ours)
    offers, faults = mail.inbox_for(ours).offers_for(ours)
    faults = [fault for fault in faults if fault.code != "damaged-code"]
    # Numbered, so that a further mail with the same fault is news.
    for number, fault in enumerate(faults):
        warning = Message("For {file}: {fault}", file=saved.path, fault=fault.advice)
        mail.warn_once(f"{ours.hash[:16]} {fault.code} {number}", warning)
    if news := _news(ours, offers, saved):
        facts += _take_in(saved, news)
        ours = saved.load()
    _report_new_fork(saved, ours, offers)
    if not faults and not news:
        mail.mark_done(ours)


def _note_thread(saved: SavedGame, mail: SortedMail, game: Game) -> None:
    with suppress(OrbisError), saved.machine.memory(game.id).changing() as state:
        state.thread = mail.last_message_id(game) or state.thread


def _news(ours: Game, offers: list[Game], saved: SavedGame) -> Game | None:
    with suppress(OrbisError):
        return merged_offer(ours, offers, _SOURCE, saved.path)
    # The mails fork. A save from before a settled fork takes the side that was chosen then.
    memory = saved.machine.memory(ours.id)
    chosen = [offer for offer in offers if offer.hash not in memory.state.mailed_rivals]
    try:
        return merged_offer(ours, chosen, _SOURCE, saved.path)
    except OrbisError:
        with memory.changing() as state:
            state.mailed_sides = sorted({*state.mailed_sides, *(offer.hash for offer in offers)})
            state.note_fork("copy")
        raise


def _invitation(invitations: list[Game], id_start: str) -> Game:
    chosen = [game for game in invitations if game.id.startswith(id_start.lower())]
    if len(chosen) != 1:
        cause = Message("No single invitation has the id '{id}'.", id=excerpt(id_start))
        raise OrbisError("no-turn", cause, remedy=Remedy("List them: {command}", command=Command("fetch")))
    return chosen[0]


def _take_in(saved: SavedGame, game: Game) -> list[f.Fact]:
    again = Command("receive", "MAIL", "--into", saved.path, "--theirs")
    return take_in(saved, Offer(game, _SOURCE, again, fetched=True))


def _report_new_fork(saved: SavedGame, ours: Game, offers: list[Game]) -> None:
    machine, path, memory = saved.machine, saved.path, saved.machine.memory(ours.id)
    rivals = [offer for offer in offers if compare(ours, offer).verdict == "fork"]
    if not rivals and not memory.state.mailed_rivals:
        return
    our_side = {ours.hash} | {offer.hash for offer in offers if extends(ours, offer)}
    with memory.changing() as state:
        state.mailed_rivals = sorted(set(state.mailed_rivals) - our_side | {rival.hash for rival in rivals})
    for rival in rivals:
        if rival.hash in memory.state.mailed_sides:
            continue
        kept = None if _is_known_side(machine, rival, path) else set_aside(rival, path, "rival")
        with memory.changing() as state:
            their_side = {offer.hash for offer in rivals if extends(rival, offer)}
            state.mailed_sides = sorted({*state.mailed_sides, *our_side, *their_side})
            if kept:
                state.note_fork("copy")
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
