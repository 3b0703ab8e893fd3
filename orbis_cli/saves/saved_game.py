"""The one transaction through which a save is looked at or changed, whoever asks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.messages.sentences import Words
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.facts import Wording
from orbis_cli.report import Report, ReportedError
from orbis_cli.saves import cautions
from orbis_cli.saves.actions.action import Action, Change
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import (
    lacking_bot,
    with_agreed_requests_granted,
    with_bot_answers,
    with_host_named,
)
from orbis_cli.saves.guards import Guards, unseen_turns
from orbis_cli.saves.news import from_elsewhere, in_order
from orbis_cli.saves.own_seat import take_own_seat
from orbis_cli.saves.sights import dry_run_sight, sight_for
from orbis_cli.store.files import locked
from orbis_cli.store.locked_save import LockedSave, with_memory
from orbis_cli.store.machine import Machine

Confirm = Callable[[Words], None]
"""Puts a question to the player, and raises to stop."""


class SavedGame:
    """Without `confirm`, what would be asked about is only warned of."""

    def __init__(self, machine: Machine, path: Path, confirm: Confirm | None = None) -> None:
        self.machine, self.path, self.confirm = machine, path, confirm
        # The other files that may hold the game, for a caller that has been through the folder already.
        self.siblings: Sequence[Path] | None = None

    def load(self) -> Game:
        return self.machine.load(self.path)

    @contextmanager
    def locked(self, remember: bool = True) -> Iterator[LockedSave]:
        with locked(self.path), with_memory(self.machine, self.path, self.load(), remember) as save:
            yield save

    def actor(self, save: LockedSave, name: str | None = None, turn: int | None = None) -> Actor:
        return Actor(self.machine.now(), self.path, save.held, name, turn, machine_secret=self.machine.secret)

    def look(
        self,
        as_name: str | None = None,
        news: Sequence[f.Fact] = (),
        *,
        public: bool = False,
        shows: bool = True,
        tidies: bool = False,
    ) -> Report:
        """The game as this machine may see it, with the `news` of how it came.

        If the caller `shows` it, fetched turns count as seen. A look that `tidies` rebuilds the board and
        takes the player's own seat, which a game that came with a clone needs.
        """
        with self.locked() as save:
            tidied = [*_put_records_back(save), *take_own_seat(save)] if tidies else []
            actor = self.actor(save, as_name)
            actor.named_seat(save.game)
            if tidies and self.path.is_file():
                save.rebuild_board()
            if shows:
                _remember_tiles_shown(save)
                news = self._with_unshown(save, news)
                save.mark_shown()
            may_turn_up = not public and cautions.staleness(save) is None
            report = report_of(save, *news, *tidied).adding(*self._other_copies(save))
        if not may_turn_up:
            return report
        report = report._replace(sight=sight_for(report.game, actor))
        lack = None if report.sight.private else lacking_bot(report.game, self.path)
        return report.adding(f.Problem(lack)) if lack else report

    def change(
        self, action: Action, guards: Guards, news: Sequence[f.Fact] = (), passes_on: bool = False
    ) -> Report:
        """Check, apply, ask, let bots answer, save. Bots and people think outside the lock.

        `news` is what was fetched just before, and `passes_on` says that the caller will send the change.
        """
        while True:
            game, actor, found = self._read(guards, news)
            change = action(game, actor._replace(passes_on=passes_on))
            doubts = cautions.doubts(found, game, change, actor, passes_on)
            if self.confirm and doubts:
                self.confirm(Wording(self.path, change.game).question(doubts))
            if guards.asks or (self.confirm and doubts):
                guards = guards._replace(based_on=game.hash)
            if report := self._commit(game, actor, change, passes_on):
                unasked = [] if self.confirm else [doubt for doubt in doubts if isinstance(doubt, f.Caution)]
                before = [fact for fact in found if not isinstance(fact, f.SecondFile)]
                return report._replace(facts=(*before, *report.facts, *unasked))

    def dry_run(self, action: Action, guards: Guards) -> Report:
        guards.check_form()
        game, actor, found = self._read(guards._replace(must_know="nothing"), remember=False)
        change = action(game, actor)
        sight = dry_run_sight(game, change.game)
        facts = [
            *found,
            f.Outcome("dry-run"),
            *(f.Logged(event, "own") for event in sight.pending),
            *change.facts,
        ]
        real = tuple(fact for fact in facts if not isinstance(fact, f.CanUndo | f.SecondFile))
        return Report(self.path, sight, actor.held.seats_in(game), real)

    def _read(
        self, guards: Guards, news: Sequence[f.Fact] = (), remember: bool = True
    ) -> tuple[Game, Actor, list[f.Fact]]:
        """What an action is decided on, and what there is to say of it."""
        with self.locked(remember) as save:
            put_back = _put_records_back(save) if remember else []
            cautions.require_current(save)
            game, actor = save.game, self.actor(save, guards.as_name, guards.turn)
            if guards.guest_at:
                actor = actor.as_guest(game)
            news = [] if actor.via else self._with_unshown(save, news)
            has_unshown_requests = not actor.via and save.state.has_unshown_requests(self.path, game)
            found = [*news, *save.problems, *self._other_copies(save), *cautions.second_file(save)]
            found += [*put_back, *cautions.done_elsewhere(save)]
        unshown = [fact.event for fact in news if isinstance(fact, f.Logged)]
        if guards.is_blind(game, unshown, has_unshown_requests):
            report = self.look(guards.as_name, [f.Outcome("further"), *news])
            raise ReportedError(unseen_turns(self.path), report)
        guards.check(game, self.path)
        return game, actor, found

    def _commit(self, before: Game, actor: Actor, change: Change, passes_on: bool) -> Report | None:
        """None if another command has changed the game meanwhile."""
        game = with_host_named(change.game, actor.held, change.claims)
        changes = game is not before
        if changes:
            game = with_agreed_requests_granted(with_bot_answers(game, actor.now), actor.held)
        with self.locked() as save:
            if save.game.hash != before.hash or cautions.staleness(save):
                return None
            # A secret is on disk before anything made from it can enter a save.
            for claim in () if actor.via else change.claims:
                save.memory.hold_seat(*claim)
            if actor.via and changes:
                # To the host, a guest's turn is one that was fetched.
                with save.going_on(), save.memory.changing() as state:
                    state.mark_unshown(self.path, before, game, len(before.events))
            if changes:
                save.write(game, [before], passes_on)
            else:
                save.remember()
            if not actor.via:
                save.mark_shown()
            if passes_on and not actor.via:
                played = [event.turn for event in change.game.events[len(before.events) :] if event.turn]
                save.note_going_out(played[0].author if played and not played[0].automatic else None)
            return report_of(save, *self._what_happened(before, game, actor, change, passes_on))

    def _what_happened(
        self, before: Game, game: Game, actor: Actor, change: Change, passes_on: bool
    ) -> Iterator[f.Fact]:
        next_steps = f.CanUndo | f.ToPassOn
        yield f.Outcome("same" if game is before else "changed")
        yield from (f.Logged(event, "own") for event in change.game.events[len(before.events) :])
        yield from (fact for fact in change.facts if not isinstance(fact, f.Question | next_steps))
        yield from (f.Logged(event, "bot") for event in game.events[len(change.game.events) :])
        guests = [seat for seat in game.awaited if actor.held.hosts(game, seat)]
        if f.ToPassOn() in change.facts and not passes_on:
            yield f.ToPassOn()
        elif guests and not (passes_on or change.claims):
            yield f.GuestsAwaited(tuple(game.names(guests)))
        if f.CanUndo() in change.facts:
            yield f.CanUndo()
        if not game.draws.face_down and (lack := lacking_bot(game, self.path)):
            yield f.BotMissing(lack)

    def _with_unshown(self, save: LockedSave, news: Sequence[f.Fact]) -> list[f.Fact]:
        """The `news`, with each entry once, and with those that were fetched earlier and never shown."""
        told = {fact.event.entry.hash for fact in news if isinstance(fact, f.Logged)}
        told |= {event.entry.hash for event in save.state.unshown_in(self.path, save.game)}
        entries = from_elsewhere(event for event in save.game.events if event.entry.hash in told)
        return in_order(save.game, [*entries, *(fact for fact in news if not isinstance(fact, f.Logged))])

    def _other_copies(self, save: LockedSave) -> list[f.Fact]:
        return list(cautions.other_copies_of(self.machine, save.game, self.path, self.siblings))


def _put_records_back(save: LockedSave) -> list[f.Fact]:
    """Joins and words cross in the post, so a copy that lacks only such records is not an older one."""
    seen, game = save.seen, save.game
    if seen is None or seen is game or save.first_file or save.state.seen_in or seen.log != game.log:
        return []
    if compare(game, seen).verdict != "further":
        return []
    save.write(with_agreed_requests_granted(seen, save.held), [seen])
    return [f.RecordsPutBack()]


def _remember_tiles_shown(save: LockedSave) -> None:
    """A sealed game's later turns count once shown, even in a second file. No stranger can make them."""
    if save.game.draws.face_down and save.seen and save.first_file:
        remembered = save.memory.seen()
        if remembered and remembered.furthest_turn < save.game.furthest_turn:
            save.seen = remembered
            with save.going_on():
                save.remember()


def report_of(save: LockedSave, *facts: f.Fact) -> Report:
    """The save as a value that may leave the lock. It shows what everyone may see."""
    seats = save.held.seats_in(save.game)
    return Report(save.path, public_sight(save.game), seats, (*facts, *cautions.cautions_about(save)))
