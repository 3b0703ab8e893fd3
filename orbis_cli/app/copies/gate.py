"""The one gate for every incoming game, whether it comes as a file, by git or by mail."""

import os
from typing import NamedTuple, assert_never

from orbis_cli.app.copies.judge import Decision, judge
from orbis_cli.app.copies.refusals import fork_error, older_error, other_game_error
from orbis_cli.app.report import Report
from orbis_cli.app.session import Session, report_of
from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import Source
from orbis_cli.messages import Command, Lines, Message, Remedy, Words
from orbis_cli.record.game import Event, Game
from orbis_cli.record.replay import append
from orbis_cli.record.save import SwitchEntry
from orbis_cli.render.story import lines_of, news_beside_the_log
from orbis_cli.store.aside import set_aside, set_bytes_aside
from orbis_cli.store.files import locked
from orbis_cli.store.table import Table, seated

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
            decision = judge(ours, table.seen, offer.game)
            report = _carry_out(table, ours, offer, decision)
    return report._replace(remarks=(*remarks, *report.remarks))


def _carry_out(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    match decision.verdict:
        case "other-game":
            raise other_game_error(decision.rivals[0].game, offer.game, offer.source, table.path)
        case "fork" if offer.theirs:
            return _switch(table, ours, offer, decision)
        case "fork":
            raise fork_error(decision.rivals[0], offer.game, offer.source, offer.to_take_theirs)
        case "older" if offer.older_is_fine:
            return report_of(table, "older")
        case "older":
            raise older_error(table.game, offer.game, offer.source, table.path)
        case "same":
            table.rebuild_board()
            return report_of(table, "same")
        case "new":
            _store(table, ours, offer, decision, made_here=False)
            return report_of(table, "new")
        case "further":
            before, merged = table.game, decision.game
            still_unsent = table.memory.notes.unsent == before.hash and merged.hash != offer.game.hash
            _store(table, ours, offer, decision, made_here=still_unsent)
            return report_of(
                table, "further", merged.events[decision.shared :], news_beside_the_log(before, merged)
            )
        case _:
            assert_never(decision.verdict)


def _store(table: Table, ours: Game | None, offer: Offer, decision: Decision, made_here: bool) -> None:
    if offer.fetched:
        # Before the save is written, so that no kill leaves turns that count as seen.
        with table.only_warning():
            table.memory.mark_unshown(table.path, ours, decision.game, decision.shared)
    table.store(decision.game, made_here)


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


def _switch(table: Table, ours: Game | None, offer: Offer, decision: Decision) -> Report:
    lost: list[Event] = []
    remarks: list[Words] = []
    for rival in decision.rivals:
        kept, events = set_aside(rival.game, table.path, "lost"), rival.game.events[rival.comparison.shared :]
        lost += events
        remarks.append(Message("Your side is kept as {file}.", file=kept))
        remarks += [Lines(Message("It had:"), Lines(*lines_of(events), indent=2))] if events else []
    game = _with_switches(table, offer.game, decision.rivals[0].game.head, lost)
    table.seen = None
    _store(table, ours, offer, decision._replace(game=game), made_here=game is not offer.game)
    return report_of(table, "switched", game.events[decision.shared :], remarks)


def _with_switches(table: Table, game: Game, left: str, lost: list[Event]) -> Game:
    """In a sealed game, each seat held here says in the log that it has changed sides."""
    for seat in table.held.seats_in(game) if game.sealed and not game.unjoined else ():
        if seat in game.people and (keys := table.held.keys_of(game, seat)):
            entry = SwitchEntry(
                kind="switch",
                player=game.seats[seat].name,
                time=table.machine.now(),
                left=left,
                gave_link=any(event.author == seat and _gave_link(event) for event in lost),
            )
            game = append(game, entry, keys)
    return game


def _gave_link(event: Event) -> bool:
    return event.turn is not None or (isinstance(event.entry, SwitchEntry) and event.entry.gave_link)
