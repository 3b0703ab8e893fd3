"""The one gate for every incoming game, whether it comes as a file, by git or by mail."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, assert_never

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages.sentences import Command, Lines, Message, Remedy
from orbis_cli.record.beside import with_addresses
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.entries import told
from orbis_cli.saves.cautions import disputed
from orbis_cli.saves.entries import with_agreed_requests_granted
from orbis_cli.saves.gate.judge import Decision, judge
from orbis_cli.saves.gate.refusals import fork_error, older_error, other_game_error
from orbis_cli.saves.gate.switching import closed_to_rejoining, is_side_shown, note_side_shown, other_side
from orbis_cli.saves.news import arrivals, from_elsewhere
from orbis_cli.saves.own_seat import recognise_guests, take_former_seat, take_own_seat
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.aside import set_aside, set_bytes_aside
from orbis_cli.store.files import locked
from orbis_cli.store.locked_save import LockedSave, with_memory
from orbis_cli.store.state import parts_held_by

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


def take_in(saved: SavedGame, offer: Offer) -> list[f.Fact]:
    with locked(saved.path):
        ours, facts = _ours(saved, offer)
        with with_memory(saved.machine, saved.path, ours or offer.game, remember=ours is not None) as save:
            decision = judge(ours, save.seen, offer.game, save.held)
            with _noting_forks(save, decision):
                facts += _carry_out(save, ours, offer, decision)
            return [*facts, *save.problems]


@contextmanager
def _noting_forks(save: LockedSave, decision: Decision) -> Iterator[None]:
    """A fork is settled once the other side is taken, or a copy shows that the others are on this one."""
    try:
        yield
    except OrbisError as error:
        if error.code in ("fork", "disputed"):
            with save.going_on(), save.memory.changing() as state:
                state.note_fork("copy")
        raise
    went_on = decision.verdict == "further" and decision.shared < len(decision.game.events)
    if save.state.fork and (
        decision.verdict in ("fork", "disputed") or (went_on and save.state.fork == "copy")
    ):
        with save.going_on(), save.memory.changing() as state:
            state.fork = ""


def _carry_out(save: LockedSave, ours: Game | None, offer: Offer, decision: Decision) -> list[f.Fact]:
    match decision.verdict:
        case "other-game":
            raise other_game_error(decision.rivals[0].game, offer.game, offer.source, save.path)
        case "fork":
            return _at_a_fork(save, ours, offer, decision)
        case "disputed":
            return _at_a_dispute(save, ours, offer, decision)
        case "older" if offer.older_is_fine:
            save.learn_addresses(offer.game)
            return [f.Outcome("older")]
        case "older":
            raise older_error(save.game, offer.game, offer.source, save.path)
        case "same":
            save.learn_addresses(offer.game)
            save.rebuild_board()
            return [f.Outcome("same")]
        case "new":
            _write(save, ours, offer, decision.game, decision.shared)
            recognise_guests(save)
            return [f.Outcome("new"), *(take_own_seat(save) or take_former_seat(save))]
        case "further":
            return _go_further(save, ours, offer, decision)
        case _:
            assert_never(decision.verdict)


def _go_further(save: LockedSave, ours: Game | None, offer: Offer, decision: Decision) -> list[f.Fact]:
    before, game = save.game, with_agreed_requests_granted(decision.game, save.held)
    news = _write(save, ours, offer, game, decision.shared)
    granted_here = [] if game is decision.game else [f.ToPassOn()]
    return [f.Outcome("further"), *arrivals(before, game, news), *granted_here]


def _at_a_fork(save: LockedSave, ours: Game | None, offer: Offer, decision: Decision) -> list[f.Fact]:
    if closed := closed_to_rejoining(decision, save.held):
        raise closed
    if not offer.theirs or not is_side_shown(save, offer.game):
        note_side_shown(save, offer.game)
        fork = fork_error(decision.rivals[0], offer.game, offer.source, offer.to_take_theirs, decision.alarms)
        replaced = Message("The other side is no longer the one that you were shown, so it was not taken.")
        raise fork.retold(replaced, fork.remedies) if offer.theirs else fork
    game, facts = other_side(save, decision)
    save.seen = None
    news = _write(
        save, ours, offer, with_agreed_requests_granted(game, save.held), decision.shared, is_switch=True
    )
    return [f.Outcome("switched"), *news, *map(f.SwitchedDespite, decision.alarms), *facts]


def _at_a_dispute(save: LockedSave, ours: Game | None, offer: Offer, decision: Decision) -> list[f.Fact]:
    trusted, game = decision.rivals[0].game, decision.game
    if not offer.theirs or not is_side_shown(save, game):
        note_side_shown(save, game)
        entries = [told(event) for event in game.events[decision.shared :] if not event.turn][:_MOST_TOLD]
        kept = Message(
            "Nothing changed. That copy is kept as {file}.", file=set_aside(game, save.path, "rival")
        )
        take = Remedy("Ask the others. If it is right, take it: {command}", command=offer.to_take_theirs)
        cause = Lines(
            disputed(offer.source, decision.alarms), Lines(*entries, indent=2) if entries else None, kept
        )
        raise OrbisError("disputed", cause, remedy=take)
    lost = f.SetAside(set_aside(trusted, save.path, "lost"), "game before the dispute")
    news = _write(save, ours, offer, game, decision.shared)
    return [f.Outcome("further"), *arrivals(trusted, game, news), lost]


def _write(
    save: LockedSave, ours: Game | None, offer: Offer, game: Game, shared: int, is_switch: bool = False
) -> list[f.Fact]:
    """The result is the entries that are new here."""
    if offer.fetched or save.memory.exists:
        # Before the save is written, so that no kill leaves turns that count as seen.
        with save.going_on(), save.memory.changing() as state:
            state.side_shown = []
            if offer.fetched:
                state.mark_unshown(save.path, ours, game, shared)
            if ours and not is_switch and len(offer.game.events) > shared:
                state.sending.note_played_on(parts_held_by(ours), offer.game)
    game = with_addresses(game, offer.game.addresses, offer.game.host_addresses)
    # What the other side of a fork lacks of ours, such as a word, is news to everyone again.
    save.write(game, [offer.game, *([] if is_switch else filter(None, [ours, save.seen]))])
    return from_elsewhere(game.events[shared:])


def _ours(saved: SavedGame, offer: Offer) -> tuple[Game | None, list[f.Fact]]:
    if not os.path.exists(saved.path):
        return None, []
    try:
        return saved.load(), []
    except OrbisError as fault:
        if fault.code not in _MENDABLE:
            raise
        if not offer.theirs:
            replace = Remedy(
                "To replace it, keeping the broken file: {command}", command=offer.to_take_theirs
            )
            raise fault.followed_by(replace) from None
    return None, [f.SetAside(set_bytes_aside(saved.path, "broken"), "broken file")]
