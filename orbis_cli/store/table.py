"""A save under its lock, together with what this machine remembers of the game. It never leaves the lock."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Words
from orbis_cli.record.compare import alarms, compare
from orbis_cli.record.game import Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.store.boards import write_board
from orbis_cli.store.files import locked
from orbis_cli.store.folder import holds_game
from orbis_cli.store.home import out_of_reach
from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory


class Table:
    def __init__(self, machine: Machine, path: Path, game: Game, memory: Memory) -> None:
        self.machine, self.path, self.game, self.memory = machine, path, game, memory
        self.seen: Game | None = None  # the furthest copy that a seat here has seen
        self.seen_fault: OrbisError | None = None  # why there is no telling which copy that is
        self.alarms: tuple[Words, ...] = ()  # why the copy here was not added to that
        self.saved = False
        self.warnings: list[Words] = []

    @property
    def held(self) -> HeldSeats:
        return self.memory.held

    @cached_property
    def first_file(self) -> Path | None:
        """The game's own file on this machine, if the table's is a second one."""
        own = self.memory.own_file
        if own is None or _is_same_file(own, self.path) or not holds_game(own, self.game):
            return None
        return own

    def store(self, game: Game, made_here: bool = True) -> None:
        """Write the save. What follows can only warn: a saved move is never reported as failed."""
        self.machine.write(self.path, game)
        self.game, self.saved = game, True
        with self.only_warning():
            self.catch_up(is_accepted=True)
            if made_here and self.memory.exists:
                self.memory.update(unsent=game.hash)
        self.rebuild_board()

    def catch_up(self, is_accepted: bool = False) -> None:
        """Remember this copy, if it holds anything that this machine has not seen."""
        if not self.held.secrets or self.seen_fault:
            return
        if self.take_note(is_accepted):
            self.memory.remember(self.seen or self.game, self.path if self.first_file else None)
        if not self.first_file:
            self.memory.settle_in(self.path)

    def take_note(self, is_accepted: bool = False) -> bool:
        """Add this copy to `seen`, without writing anything. Whether that was news."""
        comparison = compare(self.seen, self.game) if self.seen else None
        self.alarms = ()
        if comparison and comparison.verdict != "further":
            return False
        if self.seen and comparison and not is_accepted:
            # A file that was copied or pulled into place has not passed the gate.
            self.alarms = alarms(self.seen, comparison.merged, self.held)
        if self.alarms:
            return False
        self.seen = comparison.merged if comparison else self.game
        return True

    def rebuild_board(self) -> None:
        with self.only_warning():
            write_board(self.game, self.path)

    @contextmanager
    def only_warning(self) -> Iterator[None]:
        try:
            yield
        except OrbisError as error:
            self.warnings.append(Lines(Message("The save is written.") if self.saved else None, error.advice))


@contextmanager
def at_table(machine: Machine, path: Path, remember: bool = True) -> Iterator[Table]:
    with locked(path), seated(machine, path, machine.load(path), remember) as table:
        yield table


@contextmanager
def seated(machine: Machine, path: Path, game: Game, remember: bool = True) -> Iterator[Table]:
    """The table for a game that is, or is about to be, at `path`. The caller holds that path's lock."""
    with ExitStack() as locks:
        memory = machine.memory(game.id)
        if memory.exists:
            # Two copies of one game in two folders share this memory.
            locks.enter_context(locked(memory.notes_file))
            memory = machine.memory(game.id)
        if memory.fault:
            raise memory.fault.followed_by(memory.way_out(path))
        table = Table(machine, path, game, memory)
        if not memory.exists and (warning := out_of_reach(memory.folder)):
            table.warnings.append(warning)
        try:
            table.seen = memory.seen(likely=game)
        except OrbisError as fault:
            table.seen_fault = fault.followed_by(memory.way_out(path))
        # A second file binds the machine only once something is done in it.
        if remember and not table.first_file:
            with table.only_warning():
                table.catch_up()
        elif table.seen:
            table.take_note()
        yield table


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.abspath(one) == os.path.abspath(other)
