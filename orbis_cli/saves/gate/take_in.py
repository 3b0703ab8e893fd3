"""The one gate for every incoming game, whether it comes as a file, by git or by mail."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, assert_never

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Lines, Message, Remedy, Words
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.sentences.story import news_beside_the_log
from orbis_cli.saves.cautions import disputed
from orbis_cli.saves.gate.judge import Decision, judge
from orbis_cli.saves.gate.refusals import fork_error, older_error, other_game_error
from orbis_cli.saves.gate.switching import closed_to_rejoining, is_side_shown, note_side_shown, other_side
from orbis_cli.saves.grants import with_agreed_requests_granted
from orbis_cli.saves.own_seat import take_own_seat
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session, report_of
from orbis_cli.store.aside import set_aside, set_bytes_aside
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.files import locked
from orbis_cli.store.table import Table, seated

_MOST_TOLD = 10
_MENDABLE = (
    "empty",
    "cut-off",
    "git-conflict",
    "syntax",
    "duplicate-key",
    "invalid",
    "altered",
    "illegal-entry",
    "bad-signature",
)


class Offer(NamedTuple):
    game: Game
    source: Source
    to_take_theirs: Command  # the command that does the same with `theirs`
    theirs: bool = False  # at a fork, or over a broken save, take it all the same
    older_is_fine: bool = False
    fetched: bool = False  # orbis brought it, so it counts as seen only once it is shown


def take_in(session: Session, offer: Offer) -> Report:
    with locked(session.path):
        ours, remarks = _ours(session, offer)
        with seated(session.machine, session.path, ours or offer.game, remember=ours is not None) as table:
            decision = judge(ours, table.seen, offer.game, table.held)
            with _noting_forks(table, decision):
                report = _carry_out(table, ours, offer, decision)
    return report._replace(remarks=(*remarks, *report.remarks))


@contextmanager
def _noting_forks(table: Table, decision: Decision) -> Iterator[None]:
    """A fork is settled once the other side is taken, or a copy shows that the others are on this one."""
    contact = ContactFile(table.machine, table.game.id)
    try:
        yield
    except OrbisError as error:
        if error.code in ("fork", "disputed"):
            contact.note_fork("copy")
        raise
    if decision.verdict in ("fork", "disputed"):
        contact.settle_fork("copy", "git")
    elif decision.verdict == "further" and decision.shared < len(decision.game.events):
        contact.settle_fork("copy")


def _carry_out(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    match decision.verdict:
        case "other-game":
            raise other_game_error(decision.rivals[0].game, offer.game, offer.source, table.path)
        case "fork":
            return _at_a_fork(table, ours, offer, decision)
        case "disputed":
            return _at_a_dispute(table, ours, offer, decision)
        case "older" if offer.older_is_fine:
            return report_of(table, "older")
        case "older":
            raise older_error(table.game, offer.game, offer.source, table.path)
        case "same":
            table.rebuild_board()
            return report_of(table, "same")
        case "new":
            _store(table, ours, offer, decision, made_here=False)
            return report_of(table, "new", remarks=take_own_seat(table))
        case "further":
            return _go_further(table, ours, offer, decision)
        case _:
            assert_never(decision.verdict)


def _go_further(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    before, game = table.game, with_agreed_requests_granted(decision.game, table.held)
    still_unsent = table.memory.notes.unsent == before.hash and game.hash != offer.game.hash
    is_granted_here = game is not decision.game
    _store(table, ours, offer, decision._replace(game=game), made_here=still_unsent or is_granted_here)
    news = news_beside_the_log(before, game) + ([Remedy("Pass the save on.")] if is_granted_here else [])
    return report_of(table, "further", game.events[decision.shared :], news)


def _at_a_fork(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    if closed := closed_to_rejoining(decision, table.held):
        raise closed
    if not offer.theirs or not is_side_shown(table, offer.game):
        note_side_shown(table, offer.game)
        fork = fork_error(decision.rivals[0], offer.game, offer.source, offer.to_take_theirs, decision.alarms)
        replaced = Message("The other side is no longer the one that you were shown, so it was not taken.")
        raise fork.retold(replaced, fork.remedies) if offer.theirs else fork
    game, remarks = other_side(table, decision)
    game = with_agreed_requests_granted(game, table.held)
    table.seen = None
    _store(table, ours, offer, decision._replace(game=game), made_here=game.hash != offer.game.hash)
    return report_of(table, "switched", game.events[decision.shared :], [*decision.alarms, *remarks])


def _at_a_dispute(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    trusted, game = decision.rivals[0].game, decision.game
    if not offer.theirs or not is_side_shown(table, game):
        note_side_shown(table, game)
        entries = [told(event) for event in game.events[decision.shared :] if not event.turn][:_MOST_TOLD]
        kept = Message(
            "Nothing changed. That copy is kept as {file}.", file=set_aside(game, table.path, "rival")
        )
        take = Remedy("Ask the others. If it is right, take it: {command}", command=offer.to_take_theirs)
        cause = Lines(
            disputed(offer.source, decision.alarms), Lines(*entries, indent=2) if entries else None, kept
        )
        raise OrbisError("disputed", cause, remedy=take)
    kept = Message("The game as it was is kept as {file}.", file=set_aside(trusted, table.path, "lost"))
    _store(table, ours, offer, decision, made_here=False)
    return report_of(
        table, "further", game.events[decision.shared :], [*news_beside_the_log(trusted, game), kept]
    )


def _store(table: Table, ours: Game | None, offer: Offer, decision: Decision, made_here: bool) -> None:
    if offer.fetched:
        # Before the save is written, so that no kill leaves turns that count as seen.
        with table.only_warning():
            table.memory.mark_unshown(table.path, ours, decision.game, decision.shared)
    table.store(decision.game, made_here)
    with table.only_warning():
        table.memory.update(side_shown=[])


def _ours(session: Session, offer: Offer) -> tuple[Game | None, tuple[Words, ...]]:
    if not os.path.exists(session.path):
        return None, ()
    try:
        return session.machine.load(session.path), ()
    except OrbisError as fault:
        if fault.code not in _MENDABLE:
            raise
        if not offer.theirs:
            replace = Remedy(
                "To replace it, keeping the broken file: {command}", command=offer.to_take_theirs
            )
            raise fault.followed_by(replace) from None
    kept = set_bytes_aside(session.path, "broken")
    return None, (Message("The broken file is kept as {file}.", file=kept),)
