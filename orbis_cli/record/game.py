"""A checked game: its set-up, its log, what the replay of that log gives, and what it waits for."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from orbis_cli.messages import ENGLISH
from orbis_cli.record.digest import digest
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, Phase, ToMove
from orbis_cli.record.save import (
    CancelEntry,
    Consent,
    Entry,
    GrantEntry,
    Hosting,
    Join,
    RekeyEntry,
    Request,
    RetiredConsent,
    SaveFile,
    Saying,
    TurnEntry,
)
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import leaders

_LABELS = {Request: "request", Hosting: "hosting", Saying: "saying"}


class Seat(NamedTuple):
    name: str
    email: str | None = None
    bot: str | None = None
    resigned: bool = False
    key: str = ""
    chain: str = ""
    grant: str = ""  # if this key replaced an earlier one, the hash of the consents to that


class Turn(NamedTuple):
    entry: TurnEntry
    move: Move
    found: Position  # before the move, as everyone saw it
    before: Position  # before the move, as the mover saw it, with every cell turned up
    after: Position  # after the move, before the market is refilled
    automatic: bool  # the seat was a bot's
    author: int
    mix: str  # in a sealed game, the hash from which its tiles were drawn


class Draws(NamedTuple):
    """How a game draws its tiles, and what follows from that."""

    kind: Literal["chained", "seeded", "sealed"]
    needs_keys: bool = False  # each person joins with a key, and signs all that they do
    face_down: bool = False  # a refill is turned up by the next person, so bots wait for that person too


CHAINED, SEEDED, SEALED = Draws("chained"), Draws("seeded"), Draws("sealed", needs_keys=True, face_down=True)


class Chain(NamedTuple):
    """A seat's present hash chain in a chained game."""

    link: str = ""  # the newest, even if its turn was undone
    round: int = 0
    number: int = 0  # how many chains the seat has had


class Drawn(NamedTuple):
    """All that a chained game's draws have come from. No undo takes any of it back."""

    chains: tuple[Chain, ...] = ()
    turns: tuple[tuple[str, str], ...] = ()  # the mix and the base after each turn that was ever played
    refills: tuple[str, ...] = ()  # the base of each refill that was ever turned up


class Stage(NamedTuple):
    """The fields of a game that an entry can change."""

    seats: tuple[Seat, ...]
    position: Position
    head: str
    turns: tuple[Turn, ...]
    undo_floor: int
    furthest_turn: int
    drawn: Drawn


class Event(NamedTuple):
    entry: Entry
    author: int  # who made the entry and, in a sealed game, signed it
    found: Stage  # the game just before the entry, so that going back needs no second replay
    turn: Turn | None = None
    undone: tuple[Turn, ...] = ()
    granted: bool = False

    @property
    def turns_before(self) -> int:
        return self.found.position.turn


class PendingRequest(NamedTuple):
    """A request for a new key or a handover that has not lapsed and is not yet granted."""

    id: str
    kind: Literal["handover", "rekey"]
    asker: int
    subjects: tuple[int, ...]
    new_key: str | None
    missing: tuple[int, ...]  # whose consent it lacks; if nobody's, it only waits to be entered in the log
    record: Request

    @property
    def code(self) -> str:
        return code_of(self.id)

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.missing or (self.asker,)

    def rivals(self, other: "PendingRequest") -> bool:
        """Two requests that want different things of one seat."""
        same_effect = (self.kind, self.new_key) == (other.kind, other.new_key)
        return not same_effect and not set(self.subjects).isdisjoint(other.subjects)


class Game(NamedTuple):
    setup: SaveFile  # without the log and the records beside it
    edition: Edition
    seats: tuple[Seat, ...]
    position: Position
    head: str
    joins: tuple[Join, ...] = ()
    consents: tuple[RetiredConsent, ...] = ()  # only of format 1; today's stand in their requests
    events: tuple[Event, ...] = ()
    turns: tuple[Turn, ...] = ()  # those that stand; in a study, only its own
    requests: tuple[Request, ...] = ()  # beside the log, those that have lapsed too
    hostings: tuple[Hosting, ...] = ()
    sayings: tuple[Saying, ...] = ()  # the oldest first
    undo_floor: int = 0  # how many of `turns` no undo can reach
    furthest_turn: int = 0  # the highest turn ever played, even if it was undone
    drawn: Drawn = Drawn()
    addresses: Mapping[str, str] = {}
    host_addresses: Mapping[str, str] = {}

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def name(self) -> str:
        return self.setup.name

    @property
    def draws(self) -> Draws:
        if self.setup.sealed:
            return SEALED
        return CHAINED if self.setup.seed is None else SEEDED

    @property
    def language(self) -> str:
        """The language of the files that the players share."""
        return self.setup.language or ENGLISH

    @property
    def is_study(self) -> bool:
        return self.setup.origin is not None

    @property
    def start(self) -> int:
        """How many turns came before the game's own: none, unless it is a study."""
        return len(self.setup.origin.moves) if self.setup.origin else 0

    @property
    def root(self) -> str:
        return self.setup.checks["setup"]

    @property
    def log(self) -> list[Entry]:
        return [event.entry for event in self.events]

    @property
    def hash(self) -> str:
        consents = [(consent.request, consent.player, consent.value) for consent in self.consents]
        requests = [
            (
                id_of(self, request),
                [(consent.player, consent.key, consent.value) for consent in request.consents],
            )
            for request in self.requests
        ]
        others = [
            each.model_dump(exclude_defaults=True, exclude={"signature"})
            for each in (*self.hostings, *self.sayings)
        ]
        return digest("save", self.head, consents, *sorted(requests), *others)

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
    def handed_over(self) -> list[int]:
        """The seats that a bot plays for a person who may come back."""
        seats = zip(self.seats, self.setup.players, strict=True)
        return [
            index
            for index, (seat, player) in enumerate(seats)
            if seat.bot and not (player.bot or seat.resigned)
        ]

    @property
    def waiting(self) -> tuple[PendingRequest, ...]:
        """The oldest first."""
        if not self.requests or self.over:
            return ()
        return tuple(filter(None, (as_waiting(self, request) for request in self.requests)))

    @property
    def called_off(self) -> bool:
        return len(self.events) == 1 and isinstance(self.events[0].entry, CancelEntry)

    @property
    def unjoined(self) -> list[int]:
        return [index for index in self.people if self.draws.needs_keys and not self.seats[index].key]

    @property
    def over(self) -> bool:
        return self.position.over or self._abandoned or self.called_off

    @property
    def _abandoned(self) -> bool:
        still_in = sum(not seat.resigned for seat in self.seats)
        return still_in < 2 or (self.draws.face_down and not self.people)

    @property
    def phase(self) -> Phase:
        return self.phase_at(self.position)

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.phase.awaited

    @property
    def stage(self) -> Stage:
        return Stage(
            self.seats,
            self.position,
            self.head,
            self.turns,
            self.undo_floor,
            self.furthest_turn,
            self.drawn,
        )

    def phase_at(self, position: Position) -> Phase:
        """`position` may be ahead of the log, as after a dry run."""
        if self.called_off:
            return Over((), "called off")
        if position.over or self._abandoned:
            resigned = [index for index, seat in enumerate(self.seats) if seat.resigned]
            return Over(tuple(leaders(position, resigned)), "played out" if position.over else "resignation")
        if unjoined := tuple(self.unjoined):
            return Joining(unjoined, ()) if self.joins else Joining(unjoined[:1], unjoined[1:])
        seat, play = self.signer_at(position), self._next_play(position)
        for request in reversed(self.waiting):
            if seat in request.subjects:
                return Agreeing(request.awaited, seat, play)
        return play

    def _next_play(self, position: Position) -> ToMove | BotsDue:
        seat = self.signer_at(position)
        turn = self.turn_of(seat, position)
        if self.seats[seat].bot or turn > position.last_turn:
            person = self._next_person(position)
            return BotsDue(() if person is None else (person,), position.seat, position.turn + 1)
        return ToMove(seat, turn)

    def signer_at(self, position: Position) -> int:
        """Who makes the next turn's entry. In a sealed game, a bot's turn falls to the next person."""
        person = self._next_person(position) if self.draws.face_down else None
        return position.seat if person is None else person

    def turn_of(self, seat: int, position: Position) -> int:
        """The number of the seat's next turn. It lies past the end if the seat has played its last."""
        return position.turn + (seat - position.seat) % len(self.seats) + 1

    def _next_person(self, position: Position) -> int | None:
        return min(self.people, key=lambda seat: self.turn_of(seat, position), default=None)

    def as_of(self, entries: int) -> "Game":
        """The game as it stood after so many log entries. An earlier one has no sets beside its log."""
        if entries >= len(self.events):
            return self
        events = self.events[:entries]
        asked = {event.entry.hash for event in events}
        consents = tuple(consent for consent in self.consents if consent.request in asked)
        stage = self.events[entries].found._asdict()
        return self.without_sets()._replace(events=events, consents=consents, **stage)

    @property
    def has_addresses(self) -> bool:
        """Of those that can be left out."""
        return bool(self.addresses or self.host_addresses)

    def without_addresses(self) -> "Game":
        """Those of a save from before format 3 stay, since its hashes cover them."""
        return self._replace(addresses={}, host_addresses={})

    @property
    def hashed_addresses(self) -> list[str]:
        found = [*(seat.email for seat in self.seats), *(hosting.address for hosting in self.hostings)]
        return list(dict.fromkeys(filter(None, found)))

    def without_sets(self) -> "Game":
        return self._replace(requests=(), hostings=(), sayings=())

    def keys_ever(self) -> list[list[str]]:
        """For each seat, the keys that it has had, the first one first."""
        states = [*(event.found.seats for event in self.events if event.granted), self.seats]
        return [list(dict.fromkeys(seats[index].key for seats in states)) for index in range(len(self.seats))]

    def entries_through(self, turns: tuple[Turn, ...]) -> int:
        """How many log entries there were once the last of these turns had been played."""
        return next((n + 1 for n, event in enumerate(self.events) if turns and event.turn is turns[-1]), 0)

    def names(self, seats: Iterable[int]) -> list[str]:
        return [self.seats[seat].name for seat in seats]

    def seat_named(self, name: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.name == name), None)

    def with_seat(self, index: int, seat: Seat) -> "Game":
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def __repr__(self) -> str:
        return f"<Game {self.name!r}, turn {self.position.turn}, {self.short_hash}>"


def code_of(request_id: str) -> str:
    """64 bits, since a forger may try keys until a shorter code matches the one that is read out."""
    return "-".join(request_id[start : start + 4] for start in range(0, 16, 4))


def id_of(game: Game, record: Request | Hosting | Saying) -> str:
    """The hash of a record beside the log, which is also what its author signs."""
    content = record.model_dump(exclude_defaults=True, exclude={"signature", "consents"})
    return digest(_LABELS[type(record)], game.root, content)


def as_waiting(game: Game, request: Request) -> PendingRequest | None:
    """The request with whom it waits for, or None if it has lapsed."""
    asker, subjects = _seats_in(game, request)
    if not is_anchored(game, request) or _has_lapsed(game, request, asker, subjects):
        return None
    needed = [seat for seat in game.people if seat not in (asker, *subjects)]
    if request.kind == "rekey" and not needed:
        return None
    agreed = {consent.player for consent in counted_consents(game, request)}
    missing = tuple(seat for seat in needed if game.seats[seat].name not in agreed)
    new_key = request.key if request.kind == "rekey" else None
    return PendingRequest(id_of(game, request), request.kind, asker, subjects, new_key, missing, request)


def _seats_in(game: Game, request: Request) -> tuple[int, tuple[int, ...]]:
    """Who asks, and about whose seats."""
    names = [seat.name for seat in game.seats]
    return names.index(request.player), tuple(map(names.index, request.seats or [request.player]))


def counted_consents(game: Game, request: Request) -> list[Consent]:
    """Those of people who are still there, and still have the key that they agreed with."""
    keys = {seat.name: seat.key or None for seat in game.seats if not seat.bot}
    return [consent for consent in request.consents if keys.get(consent.player, "") == consent.key]


def is_anchored(game: Game, request: Request) -> bool:
    """Whether it was made on this history, and not on another side of a fork."""
    events = game.events
    if request.after > len(events):
        return False
    return request.head == (game.head if request.after == len(events) else events[request.after].found.head)


def _has_lapsed(game: Game, request: Request, asker: int, subjects: tuple[int, ...]) -> bool:
    since = game.events[request.after :]
    # Whoever acts with their own key is neither absent nor locked out.
    if any(
        event.author in subjects and not isinstance(event.entry, GrantEntry | RekeyEntry) for event in since
    ):
        return True
    for seats in (*(event.found.seats for event in since), game.seats):
        if any(seats[seat] != game.seats[seat] or seats[seat].bot for seat in (asker, *subjects)):
            return True
    if request.kind == "rekey":
        return any(request.key in keys for keys in game.keys_ever())
    return request.key != (game.seats[asker].key or None)


def is_disputed(game: Game, request: PendingRequest) -> bool:
    """Whether another waiting request wants something else of the same seat."""
    return any(request.rivals(other) for other in game.waiting)
