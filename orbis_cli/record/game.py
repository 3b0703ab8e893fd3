"""A checked game: its set-up, its log, and what the replay of that log gives."""

from typing import NamedTuple

from orbis_cli.record.digest import digest
from orbis_cli.record.save import Consent, Entry, Join, SaveFile, TurnEntry
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import leaders


class Seat(NamedTuple):
    name: str
    email: str | None = None
    bot: str | None = None
    resigned: bool = False
    key: str = ""
    chain: str = ""
    grant: str = ""  # the consents by which this key replaced an earlier one


class Turn(NamedTuple):
    entry: TurnEntry
    move: Move
    found: Position  # as everyone saw it
    before: Position  # as the mover saw it, with every cell turned up
    after: Position  # short of the refill
    automatic: bool  # the seat was a bot's
    author: int
    mix: str


class Event(NamedTuple):
    entry: Entry
    author: int  # who made the entry and, in a sealed game, signed it
    turns_before: int
    turn: Turn | None = None
    undone: tuple[Turn, ...] = ()
    granted: bool = False


class Request(NamedTuple):
    """A new key or a handover that still waits for consent."""

    event: Event
    subject: int
    missing: tuple[int, ...]


class Game(NamedTuple):
    setup: SaveFile  # without joins, consents and log
    edition: Edition
    seats: tuple[Seat, ...]
    position: Position
    head: str
    joins: tuple[Join, ...] = ()
    consents: tuple[Consent, ...] = ()
    events: tuple[Event, ...] = ()
    turns: tuple[Turn, ...] = ()  # those that stand
    requests: tuple[Request, ...] = ()
    undo_floor: int = 0
    furthest_turn: int = 0

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def name(self) -> str:
        return self.setup.name

    @property
    def sealed(self) -> bool:
        return self.setup.sealed

    @property
    def root(self) -> str:
        return self.setup.checks["setup"]

    @property
    def log(self) -> list[Entry]:
        return [event.entry for event in self.events]

    @property
    def hash(self) -> str:
        return digest("save", self.head, [(c.request, c.player, c.value) for c in self.consents])

    @property
    def short_hash(self) -> str:
        return self.hash[:8]

    @property
    def fingerprint(self) -> str:
        """128 bits that two players of a sealed game share only if they see the same keys."""
        bits = digest("fingerprint", self.root, [(seat.key, seat.chain) for seat in self.seats])
        return " ".join(bits[start : start + 4] for start in range(0, 32, 4))

    @property
    def last_time(self) -> str:
        return self.events[-1].entry.time if self.events else self.setup.created

    @property
    def people(self) -> list[int]:
        """The seats that a person still plays."""
        return [index for index, seat in enumerate(self.seats) if not seat.bot]

    @property
    def unjoined(self) -> list[int]:
        return [index for index in self.people if self.sealed and not self.seats[index].key]

    @property
    def over(self) -> bool:
        still_in = sum(not seat.resigned for seat in self.seats)
        return self.position.over or still_in < 2 or (self.sealed and not self.people)

    @property
    def winners(self) -> list[int]:
        out = [index for index, seat in enumerate(self.seats) if seat.resigned]
        return leaders(self.position, out) if self.over else []

    @property
    def bot_due(self) -> bool:
        return not self.over and self.seats[self.position.seat].bot is not None

    @property
    def acting_seat(self) -> int:
        """Who makes the next turn's entry: in a sealed game, a bot's turn falls to the next person."""
        seat = self.position.seat
        while self.sealed and self.seats[seat].bot and self.people:
            seat = (seat + 1) % len(self.seats)
        return seat

    @property
    def acting_turn(self) -> int:
        """The number of the acting seat's own turn. It lies past the end if only bots have turns left."""
        return self.position.turn + (self.acting_seat - self.position.seat) % len(self.seats) + 1

    @property
    def awaited(self) -> list[int]:
        """Who must do something for the game to go on."""
        if self.over:
            return []
        if self.unjoined:
            return self.unjoined if self.joins else self.unjoined[:1]
        blocking = [request.missing for request in self.requests if request.subject == self.acting_seat]
        return list(blocking[-1]) if blocking else [self.acting_seat]

    def entries_through(self, turns: tuple[Turn, ...]) -> int:
        """How many log entries there were once the last of these turns had been played."""
        return next((n + 1 for n, event in enumerate(self.events) if turns and event.turn is turns[-1]), 0)

    def names(self, seats: "list[int] | tuple[int, ...]") -> list[str]:
        return [self.seats[seat].name for seat in seats]

    def seat_named(self, name: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.name == name), None)

    def with_seat(self, index: int, seat: Seat) -> "Game":
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def __repr__(self) -> str:
        return f"<Game {self.name!r}, turn {self.position.turn}, {self.short_hash}>"
