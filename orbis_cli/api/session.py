"""One saved game, with this machine's seats: what the commands do, as methods.

A move imports only what it needs, so each other method imports its own.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from orbis_cli import facts as f
from orbis_cli.api.arguments import AGame, File, FileOrStream, Number, as_path, checked
from orbis_cli.api.computer import Computer, computer_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Command, Flags, Message, Remedy, Term
from orbis_cli.notation.read import read_move
from orbis_cli.record.game import Game
from orbis_cli.report import Report, as_one
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.saves.actions import turns
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.entries import checked_note
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.saved_game import Confirm, SavedGame

if TYPE_CHECKING:
    from orbis_cli.analysis.hint import Hint
    from orbis_cli.analysis.review import Progress, Review
    from orbis_cli.mail.addresses import AddressBook
    from orbis_cli.render.text.verify import VerifyData

Complete = Callable[[Position, Move], Move]


class Session:
    """`home` stands in for ORBIS_HOME, and `push` and `send` pass each change on.

    `confirm` is given what a terminal would ask, and raises to stop. Without it, that is a warning.
    """

    def __init__(
        self,
        path: File = "save.json",
        *,
        home: File | Computer | None = None,
        push: bool = False,
        send: bool = False,
        confirm: Confirm | None = None,
    ) -> None:
        self.path = as_path(path, "path")
        self._home = computer_of(home)
        self._saved = SavedGame(self._home.machine, self.path, confirm)
        self._push, self._send = push, send

    @property
    def passes_on(self) -> bool:
        return self._push or self._send

    def as_it_travels(self) -> "Session":
        """A session that passes each change on by the ways that this game is known to travel."""
        from orbis_cli.exchange.passing_on import ways_of

        push, send = ways_of(self._saved)
        return Session(self.path, home=self._home, push=push, send=send, confirm=self._saved.confirm)

    def seats_played_here(self, report: Report) -> tuple[int, ...]:
        """With no seat taken, an open game that is not passed on is played by all at this keyboard."""
        if report.seats or report.game.draws.needs_keys or self.passes_on or self.goes_by_link:
            return report.seats
        return tuple(report.game.people)

    # Looking

    @checked
    def look(
        self,
        as_name: str | None = None,
        *,
        public: bool = False,
        at: Number | None = None,
        shows: bool = True,
        current: bool = False,
    ) -> Report:
        """Turns that were fetched count as seen once a look `shows` them. `current` refuses an old copy."""
        if current:
            with self._saved.locked() as save:
                require_current(save)
        if at is not None:
            from orbis_cli.saves.past import look_back

            if past := look_back(self._saved, at, as_name):
                return past
        return self._saved.look(as_name, public=public, shows=shows, tidies=shows)

    def log(self) -> dict[str, list[dict[str, object]]]:
        from orbis_cli.render.text.log import log_data

        return log_data(self.look(public=True, shows=False).game)

    def hint(
        self, *, at: int | None = None, as_name: str | None = None, steps: int | None = None
    ) -> "tuple[Report, Hint]":
        from orbis_cli.analysis.hint import hint
        from orbis_cli.saves.past import position_to_hint

        report, played = position_to_hint(self._saved, at, as_name)
        return report, hint(report.sight, steps, played)

    def review(
        self, *, steps: int | None = None, jobs: int | None = None, progress: "Progress | None" = None
    ) -> "tuple[Report, Review]":
        from orbis_cli.analysis.review import review, unwatched

        report = self.look(public=True, shows=False)
        return report, review(report.sight, steps, jobs, progress or unwatched)

    @checked
    def render(
        self,
        out: File,
        *,
        at: Number | None = None,
        as_name: str | None = None,
        review: bool = False,
        steps: Number | None = None,
        jobs: Number | None = None,
        progress: Callable[..., Any] | None = None,
    ) -> Report:
        from orbis_cli.analysis import review as reviewing
        from orbis_cli.saves.pictures import render

        if not review and (steps is not None or jobs is not None):
            remedy = Remedy("Add {flag}, or leave them out.", flag=Flags("--review"))
            raise OrbisError("usage", Message("Steps and jobs are for a review."), remedy=remedy)
        reviewer = partial(reviewing.review, steps=steps, jobs=jobs, progress=progress or reviewing.unwatched)
        return render(self._saved, Path(out), at, as_name, reviewer if review else None)

    def verify(self) -> "VerifyData":
        from orbis_cli.saves.verify import verify

        return verify(self._saved.machine, self.path)

    # Playing

    @checked
    def new(self, game: AGame, *, force: bool = False) -> Report:
        from orbis_cli.saves.start import start

        is_free = force or not os.path.lexists(self.path)
        return self._passing_on(
            lambda _: start(self._saved, game, force, self.passes_on), game if is_free else None
        )

    @checked
    def play(
        self,
        move: str,
        *,
        as_name: str | None = None,
        turn: Number | None = None,
        after: str | None = None,
        exact: bool = False,
        note: str | None = None,
        dry_run: bool = False,
        complete: Complete | None = None,
    ) -> Report:
        """`complete` is given the position and the move, and may ask the player about what it leaves open."""
        typed, note = read_move(move), checked_note(note)
        action = partial(turns.play, move=typed, exact=exact, note=note, dry_run=dry_run, complete=complete)
        guards = Guards(as_name, turn, after, asks=complete is not None)
        return self._saved.dry_run(action, guards) if dry_run else self._change(action, guards)

    @checked
    def auto(
        self,
        bot: str | None = None,
        *,
        as_name: str | None = None,
        turn: Number | None = None,
        after: str | None = None,
    ) -> Report:
        return self._change(partial(turns.let_bot_play, level=bot), Guards(as_name, turn, after))

    @checked
    def undo(
        self, *, as_name: str | None = None, after: str | None = None, note: str | None = None
    ) -> Report:
        return self._change(partial(turns.undo, note=note), Guards(as_name, after=after))

    @checked
    def say(self, text: str = "", *, away: str | None = None, as_name: str | None = None) -> Report:
        from orbis_cli.saves.actions.saying import say

        return self._change(partial(say, words=text, away=away), Guards(as_name, must_know="nothing"))

    @checked
    def rematch(self, new: File | None = None) -> Report:
        from orbis_cli.exchange.rematch import rematch

        return rematch(self._saved, Path(new) if new else None, self._push, self._send)

    # Seats

    @checked
    def join(self, name: str) -> Report:
        from orbis_cli.saves.actions.joining import join

        return self._change(partial(join, name=name), Guards(must_know="nothing"))

    def seat_to_offer(self) -> "tuple[bool, int | None]":
        """Whether to offer the player a seat, as they gave none up here, and which one the settings name."""
        from orbis_cli.saves.own_seat import seat_by_settings
        from orbis_cli.store.settings import load_settings

        game, machine = self._saved.load(), self._saved.machine
        state = machine.memory(game.id).state
        return not state.has_left, seat_by_settings(game, state, load_settings(machine.home))

    @checked
    def host(self, guest: str, *more: str, as_name: str | None = None, force: bool = False) -> Report:
        from orbis_cli.guests.host import take_on_guests

        take_on = partial(take_on_guests, self._saved, (guest, *more), as_name, force)
        report = self._passing_on(lambda news: take_on(news, self.passes_on))
        return (
            report.adding(f.GuestsNotWelcomed())
            if report.facts_of(f.GuestsTaken) and not self._send
            else report
        )

    @checked
    def leave(self, as_name: str | None = None, *, forget_secret: bool = False) -> Report:
        from orbis_cli.saves.leaving import leave

        return leave(self._saved, as_name, forget_secret)

    @checked
    def export_seat(self, out: File, *, as_name: str | None = None) -> Report:
        from orbis_cli.saves.leaving import export_seat

        return export_seat(self._saved, Path(out), as_name)

    @checked
    def import_seat(self, file: File) -> Report:
        from orbis_cli.saves.leaving import import_seat

        return import_seat(self._saved, Path(file))

    @checked
    def resign(self, *, as_name: str | None = None, after: str | None = None) -> Report:
        from orbis_cli.saves.actions.seats import resign

        return self._change(resign, Guards(as_name, after=after))

    @checked
    def hand_over(
        self, name: str, *more: str, as_name: str | None = None, after: str | None = None
    ) -> Report:
        from orbis_cli.saves.actions.seats import hand_over

        return self._change(partial(hand_over, absent=(name, *more)), Guards(as_name, after=after))

    @checked
    def rekey(self, name: str, *, after: str | None = None) -> Report:
        from orbis_cli.saves.actions.seats import rekey

        return self._change(partial(rekey, name=name), Guards(after=after))

    @checked
    def agree(
        self,
        seat: str | None = None,
        *,
        code: str | None = None,
        as_name: str | None = None,
        after: str | None = None,
    ) -> Report:
        from orbis_cli.saves.actions.seats import agree

        guards = Guards(as_name, after=after, must_know="log" if code else "requests")
        return self._change(partial(agree, about=seat, code=code), guards)

    # Passing on and repairing

    @checked
    def receive(self, file: FileOrStream, *, theirs: bool = False, as_name: str | None = None) -> Report:
        from orbis_cli.exchange.receive import receive

        return receive(
            self._saved, Path(file) if isinstance(file, str | os.PathLike) else file, theirs, as_name
        )

    @checked
    def take(self, game: AGame, source: Any, theirs: bool = False) -> Report:
        """As `receive`, for a front end that has read the copy from `source` itself."""
        from orbis_cli.saves.gate.take_in import Offer, take_in

        again = Command("receive", Term("placeholder", "FILE"), "--theirs")
        return self._saved.look(news=take_in(self._saved, Offer(game, source, again, theirs)))

    @property
    def goes_by_link(self) -> bool:
        return self._saved.machine.memory(self._saved.load().id).state.goes_by_link

    @checked
    def send(
        self,
        *,
        out: File | None = None,
        text: bool = False,
        remind: bool = False,
        link: bool = False,
        site: str | None = None,
    ) -> Report:
        if link or site is not None:
            from orbis_cli.saves.links import link_to_share

            if text or out:
                raise OrbisError("usage", Message("A link goes with neither --out nor --text."))
            return self._saved.look(news=link_to_share(self._saved, site), public=True, shows=False)
        from orbis_cli.exchange.passing_on import send

        if text and out:
            cause = Message("Give --out for a mail file, or --text for something to paste, but not both.")
            raise OrbisError("usage", cause)
        return send(self._saved, Path(out) if out else None, remind, text)

    @checked
    def sync(
        self,
        *,
        theirs: bool = False,
        repair: bool = False,
        picture: bool = False,
        yes: bool = False,
        as_name: str | None = None,
    ) -> Report:
        from orbis_cli.exchange.collecting import SyncOptions, sync

        synced = sync(
            self._saved.machine,
            self.path,
            SyncOptions(theirs, repair, picture, yes, as_name, every_game=True),
        )
        if synced.errors:
            raise as_one(synced.errors)
        return synced.reports[0].adding(*synced.facts)

    def address(
        self, name: str | None = None, address: str | None = None, *, language: str | None = None
    ) -> "AddressBook":
        from orbis_cli.mail.addresses import addresses

        return addresses(self._saved, name, address, language)

    @checked
    def restore(self, *, game: str | None = None) -> Report:
        from orbis_cli.saves.restore import restore

        return restore(self._saved, game)

    def _change(self, action: Action, guards: Guards) -> Report:
        guards.check_form()
        return self._passing_on(lambda news: self._saved.change(action, guards, news, self.passes_on))

    def _passing_on(
        self, change: Callable[[Sequence[f.Fact]], Report], new_game: Game | None = None
    ) -> Report:
        if not self.passes_on:
            return change(())
        from orbis_cli.exchange.passing_on import PassingOn

        passing = PassingOn(self._saved, self._push, self._send)
        if new_game:
            passing.admit(new_game)
        return passing.finish(change(passing.news))
