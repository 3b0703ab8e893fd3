"""A save under its lock, together with what this machine remembers of the game."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.formats.save_file import write_game
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import RekeyEntry
from orbis_cli.render.story import told
from orbis_cli.store.files import locked, write_file
from orbis_cli.store.folder import further_copies, load_game, write_board
from orbis_cli.store.memory import Memory
from orbis_cli.text import excerpt, listed, nearest, same_name, shell_path, shell_word

_IF_NEWS = "If that is news to you, tell the others."


class Table:
    """Its fields may be read after the lock is given up, to report what was done."""

    def __init__(self, path: Path, game: Game, memory: Memory) -> None:
        self.path, self.game, self.memory = path, game, memory
        self.file = shell_path(path)
        self.seen: Game | None = None
        self.saved = False
        self._warnings: list[str] = []

    @property
    def seats(self) -> list[int]:
        return self.memory.seats_in(self.game)

    @property
    def warnings(self) -> list[str]:
        stale = self.staleness()
        return [*self._warnings, *([stale.message] if stale else []), *self._key_warnings()]

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def staleness(self) -> OrbisError | None:
        """Why this copy must not be played on, if this machine has seen more of the game."""
        if self.seen is None:
            return None
        verdict, _, shared, clash = compare(self.seen, self.game)
        restore = f"To bring back the game that this machine remembers: orbis restore {self.file}"
        if verdict == "same":
            return None
        if verdict == "other-game":
            return OrbisError(
                "altered", f"{self.file} has this game's id, but another set-up than before. {restore}"
            )
        if verdict == "fork":
            where = clash or (
                f"where this machine saw '{told(self.seen.events[shared])}', "
                f"it has '{told(self.game.events[shared])}'"
            )
            take = f"To go on with the file instead: orbis receive {self.file} --into {self.file} --theirs"
            return OrbisError(
                "fork", f"{self.file} has another history than before: {where}.\n{restore}\n{take}"
            )
        older = f"it is at {standing(self.game)}, and this machine has seen {standing(self.seen)}"
        return OrbisError("out-of-date", f"{self.file} is an older copy: {older}. {restore}")

    def require_current(self) -> None:
        if stale := self.staleness():
            raise stale

    def find_seat(self, name: str) -> int | None:
        return next((n for n, seat in enumerate(self.game.seats) if same_name(seat.name, name)), None)

    def seat_called(self, name: str) -> int:
        if (found := self.find_seat(name)) is not None:
            return found
        names = [seat.name for seat in self.game.seats]
        message = f"Nobody in this game is called '{excerpt(name)}'.{nearest(name, names)}"
        raise OrbisError("wrong-player", f"{message} The players are {listed(names)}.")

    def has_asked_for_key(self, seat: int) -> bool:
        """Whether a request for a new key of the seat is waiting, and was made on this machine."""
        asked = [request.event.entry for request in self.game.requests if request.subject == seat]
        return any(
            isinstance(entry, RekeyEntry) and self.memory.keys_of(self.game, seat, entry.key)
            for entry in asked
        )

    def keys_for(self, seat: int) -> Keys | None:
        """What signs for the seat: nothing in an open game."""
        if not self.game.sealed:
            return None
        if self.game.unjoined:
            missing = listed(self.game.names(self.game.unjoined))
            first = shell_word(self.game.seats[self.game.unjoined[0]].name)
            message = f"The game waits for {missing} to join. Next: orbis join {self.file} --as {first}"
            raise OrbisError("not-joined", message)
        if keys := self.memory.keys_of(self.game, seat):
            return keys
        name = self.game.seats[seat].name
        raise OrbisError(
            "no-secret",
            f"Only the machine with the secret of {name} can act for that seat, and it is not here. If the "
            "seat is yours, move it here with 'orbis seat export' and 'orbis seat import', or if its secret "
            f"is lost: orbis rekey {self.file} --as {shell_word(name)}",
        )

    def store(self, game: Game, made_here: bool = True) -> None:
        """Write the save. What follows can only warn: a saved move is never reported as failed."""
        write_file(self.path, write_game(game))
        self.game, self.saved = game, True
        with self.only_warning():
            self.catch_up()
            if made_here and self.memory.exists:
                self.memory.update(unsent=game.hash)
        self.rebuild_board()

    def catch_up(self) -> None:
        """Remember this copy, if it holds anything that this machine has not seen."""
        if not self.memory.notes.seats:
            return
        comparison = compare(self.seen, self.game) if self.seen else None
        if comparison is None or comparison.verdict == "further":
            self.seen = comparison.merged if comparison else self.game
            self.memory.remember(self.seen, self.path)

    def rebuild_board(self) -> None:
        with self.only_warning():
            write_board(self.game, self.path)

    def mark_sent(self, sent: bool) -> None:
        """Takes the lock again, and marks nothing if the save has changed since this table was read."""
        with at_table(self.path) as now, now.only_warning():
            if now.game.hash == self.game.hash:
                now.memory.update(unsent="" if sent else self.game.hash)

    @contextmanager
    def only_warning(self) -> Iterator[None]:
        try:
            yield
        except OrbisError as error:
            self.warn(("The save is written. But " if self.saved else "") + error.message)

    def _key_warnings(self) -> Iterator[str]:
        game = self.game
        for seat in self.seats if game.sealed else ():
            if self.has_asked_for_key(seat):
                continue
            name = game.seats[seat].name
            if game.seats[seat].key and not self.memory.keys_of(game, seat):
                yield f"The seat of {name} now has a key that is not this machine's. {_IF_NEWS}"
            elif any(request.subject == seat for request in game.requests):
                yield f"Someone has asked to replace {name}'s key or seat. {_IF_NEWS}"


def standing(game: Game) -> str:
    details = [f"log entry {len(game.events)}"] if len(game.events) != game.position.turn else []
    details += [f"{len(game.joins)} joined"] if game.sealed and not game.events else []
    details += [f"{len(game.consents)} agreed"] if game.consents else []
    return f"turn {game.position.turn}" + (f" ({', '.join(details)})" if details else "")


@contextmanager
def at_table(path: Path, remember: bool = True) -> Iterator[Table]:
    with locked(path), seated(path, load_game(path), remember) as table:
        for other, further in further_copies(table.game, path):
            table.warn(
                f"{shell_path(other)} is further on, at {standing(further)}. To take it: "
                f"orbis receive {shell_path(other)} --into {table.file}"
            )
        yield table


@contextmanager
def seated(path: Path, game: Game, remember: bool = True) -> Iterator[Table]:
    """The table for a game that is, or is about to be, at `path`. The caller holds that path's lock."""
    with ExitStack() as held:
        memory = Memory(game.id)
        if memory.exists:
            # Two copies of one game in two folders share this memory.
            held.enter_context(locked(memory.notes_file))
            memory = Memory(game.id)
        table = Table(path, game, memory)
        with table.only_warning():
            table.seen = memory.seen(likely=game)
        if remember:
            with table.only_warning():
                table.catch_up()
        elif table.seen and (comparison := compare(table.seen, game)).verdict == "further":
            table.seen = comparison.merged
        yield table
