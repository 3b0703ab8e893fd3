"""A save under its lock, together with what this machine remembers of the game. It never leaves the lock."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.facts import Problem
from orbis_cli.messages.sentences import Lines, Message, Words
from orbis_cli.record.beside import with_addresses
from orbis_cli.record.chains import has_company
from orbis_cli.record.compare import alarms, compare
from orbis_cli.record.computers import Links
from orbis_cli.record.game import CHAINED, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.store.boards import write_board
from orbis_cli.store.files import folder_of, is_in_a_clone
from orbis_cli.store.folder import holds_game
from orbis_cli.store.home import out_of_reach
from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory
from orbis_cli.store.state import LocalState, hex_of, parts_held_by


class LockedSave:
    def __init__(self, machine: Machine, path: Path, game: Game, memory: Memory) -> None:
        self.machine, self.path, self.game, self.memory = machine, path, game, memory
        self.seen: Game | None = None  # the furthest copy that a seat here has seen
        self.seen_fault: OrbisError | None = None  # why there is no telling which copy that is
        self.alarms: tuple[Words, ...] = ()  # why the copy here was not added to that
        self.is_written = False
        self.problems: list[Problem] = []

    @property
    def state(self) -> LocalState:
        return self.memory.state

    @property
    def held(self) -> HeldSeats:
        return self.state.held

    @cached_property
    def first_file(self) -> Path | None:
        """The game's own file on this machine, if this is a second one."""
        own = self.state.own_file
        if own is None or _is_same_file(own, self.path) or not holds_game(own, self.game):
            return None
        return own

    def write(self, game: Game, known: Sequence[Game], passes_on: bool | None = None) -> None:
        """Whatever none of the `known` copies has was made here. It is held back if an earlier change is.

        Once the save is written, a failure is only a problem: a saved move is never reported as failed.
        """
        game = self._with_addresses_kept(game)
        self._note_entries(game, known)
        if self.memory.exists:
            with self.going_on(), self.memory.changing() as state:
                if passes_on is None:
                    passes_on = not state.sending.is_held_back(parts_held_by(self.game))
                state.sending.note_made(game, *known)
                if passes_on:
                    state.sending.release()
        self.machine.write(self.path, game)
        self.game, self.is_written = game, True
        with self.going_on():
            self.remember(has_passed_gate=True)
        self.rebuild_board()

    def learn_addresses(self, copy: Game) -> None:
        """Those that this machine lacks."""
        known = self.state.addressed(self.game)
        players, hosts = (
            {**copy.addresses, **known.addresses},
            {**copy.host_addresses, **known.host_addresses},
        )
        if (players, hosts) != (self.state.games_addresses, self.state.host_addresses):
            with self.going_on(), self.memory.changing() as state:
                state.games_addresses, state.host_addresses = players, hosts

    def _with_addresses_kept(self, game: Game) -> Game:
        """A save in a clone may be committed by anyone, so it holds none."""
        known = self.state.addressed(self.game)
        game = with_addresses(game, known.addresses, known.host_addresses)
        is_in_clone = game.has_addresses and is_in_a_clone(folder_of(self.path))
        if is_in_clone or self.memory.exists:
            self.learn_addresses(game)
        return game.without_addresses() if is_in_clone else game

    def _note_entries(self, game: Game, known: Sequence[Game]) -> None:
        """So that this machine can tell what others do in its players' names. It needs no seat for that."""
        old = {entry.hash for copy in known for entry in copy.log}
        made = [entry.hash[:16] for entry in game.log if entry.hash not in old]
        if known and made and game.draws == CHAINED and has_company(game):
            with suppress(OrbisError), self.memory.changing() as state:
                state.entries_made, state.path = [*state.entries_made, *made], state.path or hex_of(self.path)
                state.last_made_at = len(game.log)

    @property
    def links(self) -> Links | None:
        is_shared = self.game.draws == CHAINED and has_company(self.game)
        return Links(self.game, self.held, self.machine.stored_secret()) if is_shared else None

    def take_played_seats(self, mover: int | None = None) -> None:
        """Hold the seats that were played here, as if joined. A seeded game can tell only the `mover`."""
        if self.held.seats_in(self.game) or self.state.has_left or not has_company(self.game):
            return
        seats = self.links.own_seats if self.links else [] if mover is None else [mover]
        for name in self.game.names(seats):
            if name not in self.held.guests:
                self.memory.hold_seat(name)

    def note_going_out(self, mover: int | None = None) -> None:
        """From now on others play elsewhere, so this machine's seats are guarded."""
        if not self.game.draws.needs_keys:
            with self.going_on():
                self.take_played_seats(mover)
                self.remember()

    def remember(self, has_passed_gate: bool = False) -> None:
        """Keep this copy, if it holds anything that this machine has not seen."""
        if (links := self.links) and links.others_play_too:
            self.take_played_seats()
        if not self.held.secrets or self.seen_fault:
            return
        earlier = self.seen
        is_news = self.add_to_seen(has_passed_gate)
        if (
            is_news
            and earlier
            and not has_passed_gate
            and self.state.sending.made
            and earlier.head != self.game.head
        ):
            with self.memory.changing() as state:
                state.sending.note_played_on(parts_held_by(earlier), self.game)
        if is_news:
            self.memory.remember(self.seen or self.game)
        here = hex_of(self.path)
        path = self.state.path if self.first_file else here
        seen_in = (here if self.first_file else "") if is_news else self.state.seen_in
        if (path, seen_in) != (self.state.path, self.state.seen_in):
            with self.memory.changing() as state:
                state.path, state.seen_in = path, seen_in

    def add_to_seen(self, has_passed_gate: bool = False) -> bool:
        """Writes nothing. Whether this copy was news."""
        comparison = compare(self.seen, self.game) if self.seen else None
        self.alarms = ()
        if comparison and comparison.verdict != "further":
            return False
        if self.seen and comparison and not has_passed_gate:
            self.alarms = alarms(self.seen, comparison.merged, self.held)
        if self.alarms:
            return False
        self.seen = comparison.merged if comparison else self.game
        return True

    def mark_shown(self) -> None:
        if self.state.unshown:
            with self.going_on(), self.memory.changing() as state:
                state.mark_shown(self.path)

    def rebuild_board(self) -> None:
        with self.going_on():
            write_board(self.game, self.path)

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """A failure in the block becomes a problem to warn of."""
        try:
            yield
        except OrbisError as error:
            written = Message("The save is written.") if self.is_written else None
            self.problems.append(
                Problem(OrbisError(error.code, Lines(written, error.cause), remedy=error.remedies))
            )


@contextmanager
def with_memory(machine: Machine, path: Path, game: Game, remember: bool = True) -> Iterator[LockedSave]:
    """For a game that is, or is about to be, at `path`. The caller holds that path's lock."""
    memory = machine.memory(game.id)
    with memory.locked() if memory.exists else nullcontext():
        if memory.fault:
            raise memory.refusal(memory.fault, path)
        save = LockedSave(machine, path, game, memory)
        if not memory.exists and (fault := out_of_reach(memory.folder)):
            save.problems.append(Problem(fault))
        try:
            save.seen = memory.seen(likely=game)
        except OrbisError as fault:
            save.seen_fault = memory.refusal(fault, path)
        # A second file binds the machine only once something is done in it.
        if remember and not save.first_file:
            with save.going_on():
                save.remember()
        elif save.seen:
            save.add_to_seen()
        yield save


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.abspath(one) == os.path.abspath(other)
