"""What this machine knows of one game, beside its save. It is one file, `games/ID/state.json`."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, Field

from orbis_cli.jsonfile.model import Model
from orbis_cli.record.beside import with_addresses
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.save import Digest, Hosting, LeftSide

REMOTE, GUESTS, EVERYONE = "git", "guests", "everyone"  # destinations; a player's is `mail_to(name)`
PLAYERS = "players"  # stands for them from the first `--send`, until a mail has been made for each


def mail_to(name: str) -> str:
    return f"mail to {name}"


def parts_of(game: Game) -> list[str]:
    """A short id for the log's last entry, which stands for the whole log, and for each record beside it."""
    beside = [*game.joins, *game.hostings, *game.sayings, *game.requests]
    return [game.head[:16], *map(part_id, beside)]


def parts_held_by(game: Game) -> list[str]:
    """With the save's own hash, by which a migrated state knows what was unsent."""
    return [*parts_of(game), game.hash[:16]]


def part_id(record: Model) -> str:
    return digest("part", record.as_data())[:16]


class Changing(Model):
    model_config = ConfigDict(frozen=False)


class Sending(Changing):
    """What was made here, and how much of that each destination has. What is owed follows from the two.

    A part is listed before the save that holds it is written, and counts only while the save holds it. So a
    kill, a word that crosses a move, and a change of sides at a fork all leave the answer right.
    """

    made: list[str] = []  # the parts that were made here, in order
    released: int = 0  # how many of them the player has asked to pass on
    has: dict[str, int] = {}  # by each destination that the game goes to, how many it is known to have
    announced: int | None = None  # the same for the group's channel, once it has had any

    def note_made(self, game: Game, *known: Game) -> None:
        """What the game has beyond the `known` copies was made here."""
        old = {part for copy in known for part in parts_of(copy)}
        self.made = [*self.made, *(part for part in parts_of(game) if part not in old)]

    def release(self) -> None:
        self.released = len(self.made)

    def owe_again(self, game: Game) -> None:
        """Every player is owed the game once more. The remote and the guests keep what they have."""
        level = {
            each: len(self.made) + 1 for each in (REMOTE, GUESTS) if self.has.get(each) == len(self.made)
        }
        self.made, self.has = [*self.made, game.head[:16]], self.has | level
        self.release()

    def take_over(self, game: Game) -> None:
        """Owe the players another's turn, which the remote has and its maker has announced."""
        is_announced = self.announced in (None, len(self.made))
        self.owe_again(game)
        self.announced = len(self.made) if is_announced else self.announced

    @property
    def players(self) -> set[str]:
        """The destinations that stand for players who are mailed."""
        return self.has.keys() - {REMOTE, GUESTS, EVERYONE}

    def note_played_on(self, parts: Collection[str], copy: Game) -> None:
        """Someone played on from a copy. If that has all that was made here, everyone has it."""
        if copy.head[:16] in self.made:
            return  # it is this machine's own, from a command that was killed before it had noted the copy
        in_copy = {*parts_of(copy), *(entry.hash[:16] for entry in copy.log)}
        if all(part in in_copy for part in self.made if part in parts):
            self.has = self.has | {EVERYONE: len(self.made)}

    def owes(self, destination: str, parts: Collection[str]) -> bool:
        """`parts` are those of the save as it is."""
        return self.any_since(max(self.has.get(destination, 0), self.has.get(EVERYONE, 0)), parts)

    def may_owe_mail(self, parts: Collection[str]) -> bool:
        """True too before any player is known as a destination."""
        return any(self.owes(destination, parts) for destination in self.players or [EVERYONE])

    def is_held_back(self, parts: Collection[str]) -> bool:
        return self.any_since(max(self.released, self.has.get(EVERYONE, 0)), parts)

    def is_unsent(self, parts: Collection[str]) -> bool:
        return any(
            self.owes(destination, parts) for destination in self.has.keys() - {EVERYONE} or [EVERYONE]
        )

    def any_since(self, count: int, parts: Collection[str]) -> bool:
        return any(part in parts for part in self.made[count:])


class ReplyToken(Model):
    """What the key in a guest's mail stands for."""

    guest: str
    head: str  # the log's last hash
    request: str = ""  # the code of the one request that the mail asked about
    confirms: str = ""  # what "yes" means in a reply to it
    offers: list[str] = []  # the texts of an answer's buttons


class Guest(Changing):
    """What a guest has been told, and has asked for."""

    welcomed: bool = False
    stopped: bool = False
    mailed: str = ""  # the state of the game that their last turn mail showed
    expects_to_act: bool = False  # that mail said that the game waits for them
    confirmed: dict[str, str] = {}  # by the entry's hash, each move of theirs that was played
    heard: list[str] | None = None  # the sayings that they know of
    note: str = ""  # for their next turn
    objections: list[str] = []  # digests of the lines of their last reply that seemed to take a move back
    day: str = ""
    answers: int = 0  # to replies of that day in which nothing was understood


class Answer(Model):
    """The answer to a reply, until it has gone out. Its moves and its question hold only at `head`."""

    guest: str
    head: str
    lines: list[str]
    with_board: bool = False
    is_receipt: bool = False
    moves: list[str] = []
    words: list[str] = []
    confirms: str = ""
    in_reply_to: str = ""


class ReplyInPlay(Model):
    """A reply that is being played. After a kill, the log tells whether it was."""

    reply: str
    guest: str
    entries: int
    sayings: int = 0  # the guest's
    in_reply_to: str = ""


class Ledger(Changing):
    """A host's account with the guests."""

    keys: dict[str, ReplyToken] = {}
    guests: dict[str, Guest] = {}
    handled: list[str] = []  # the replies that were dealt with
    acting: ReplyInPlay | None = None
    answers: list[Answer] = []
    told_up_to: str = ""  # the hash of the last save of which no guest lacked anything


class Alerted(Model):
    done: list[str] = []  # the keys of the alerts that every channel has had
    partly: dict[str, list[str]] = {}  # by key, digests of the channels that have had it


class LocalState(Changing):
    """Paths are kept as the hex of their bytes, since not every file name is text."""

    seats: dict[str, list[Digest]] = {}  # each seat held here, with its secrets, the newest last
    guests: dict[str, str] = {}  # those seats that are hosted for others, with their hostings' marks
    former_guests: list[str] = []  # players who were guests here in an earlier game
    has_left: bool = False  # a seat was given up here, so none is taken unasked
    addresses: dict[str, str] = {}  # those that were set here, and go nowhere
    games_addresses: dict[str, str] = {}  # the save's own, which it leaves here while it lies in a clone
    host_addresses: dict[str, str] = {}  # likewise
    languages: dict[str, str] = {}  # of the mail of those who have chosen one
    path: str = ""  # the game's own file
    seen_in: str = ""  # a second file, if the furthest copy was seen there
    unshown: dict[str, dict[str, int]] = {}  # by file and fetched hash: the number of entries that were shown
    entries_made: list[str] = []  # in a chained game, the starts of the hashes of those made here
    last_made_at: int = 0  # the length of the log with the newest of them
    fork: Literal["", "git", "copy"] = ""  # where the other side of an unsettled fork was met
    forks: int = 0  # how many there have been, which tells one from the next
    side_shown: list[str] = []  # the joins' keys and the last hash of the other side of the last fork shown
    left: dict[str, list[LeftSide]] = {}  # by player, the sides of forks that they have left
    mailed_sides: list[str] = []  # the hashes of mailed copies on either side of a fork that was reported
    mailed_rivals: list[str] = []  # those of mailed copies that the save has turned away from
    pushed_from: str = ""  # the file that the player has asked to share through git
    thread: str = ""  # the Message-ID of the game's last mail, if it has ever gone by mail
    goes_by_link: bool = False
    site: str = ""  # that of the first link by which the game came
    site_was_told: bool = False
    sending: Sending = Field(default_factory=Sending.model_construct)
    ledger: Ledger | None = None
    alerts: dict[Literal["notify", "announce"], Alerted] = {}

    @property
    def held(self) -> HeldSeats:
        return HeldSeats(self.seats, self.left, self.guests)

    @property
    def own_file(self) -> Path | None:
        return path_from(self.path)

    @property
    def goes_by_mail(self) -> bool:
        return bool(self.thread or self.guests or self.sending.has.keys() - {REMOTE, EVERYONE})

    def address_of(self, game: Game, seat: int) -> str | None:
        name = game.seats[seat].name
        return self.addresses.get(name) or self.addressed(game).addresses.get(name) or game.seats[seat].email

    def address_of_host(self, game: Game, hosting: Hosting) -> str | None:
        return hosting.address or self.addressed(game).host_addresses.get(hosting.mark)

    def addressed(self, game: Game) -> Game:
        """The game as a mail carries it."""
        return with_addresses(game, self.games_addresses, self.host_addresses)

    def language_of(self, game: Game, name: str) -> str:
        return self.languages.get(name, game.language)

    def carry_over(self, earlier: "LocalState", game: Game, guests: Collection[str]) -> None:
        """Know the guests of an earlier game again."""
        for seat, player in enumerate(game.seats):
            if player.name in guests:
                self.former_guests = sorted({*self.former_guests, player.name})
                if address := earlier.address_of(game, seat):
                    self.addresses[player.name] = address
                if language := earlier.languages.get(player.name):
                    self.languages[player.name] = language

    def guests_without_orbis(self, game: Game) -> list[str]:
        """Former guests who have neither moved nor joined in this game."""
        came = {turn.entry.player for turn in game.turns} | {join.player for join in game.joins}
        return [name for name in self.former_guests if name not in came]

    def note_fork(self, source: Literal["git", "copy"]) -> None:
        """A fork in git stays one in git, whatever copies come by other ways."""
        self.forks += not self.fork
        self.fork = "git" if self.fork == "git" else source

    def unshown_in(self, path: Path, game: Game) -> tuple[Event, ...]:
        """What orbis fetched into the file and has not shown. A save put there since then counts as seen."""
        shown = self._marks(path).get(game.hash) if self.unshown else None
        return () if shown is None else game.events[shown:]

    def has_unshown_requests(self, path: Path, game: Game) -> bool:
        return bool(game.waiting) and game.hash in self._marks(path)

    def mark_unshown(self, path: Path, before: Game | None, fetched: Game, shared: int) -> None:
        """The mark of `before` stays too, in case the fetched game is never written."""
        marks = self._marks(path)
        earlier = {before.hash: marks[before.hash]} if before and before.hash in marks else {}
        shown = min([shared, *earlier.values()])
        asked_before = {each.id for each in before.waiting} if before else set()
        if (
            shown < len(fetched.events)
            or earlier
            or any(each.id not in asked_before for each in fetched.waiting)
        ):
            self.unshown = self.unshown | {_key_of(path): earlier | {fetched.hash: shown}}

    def mark_shown(self, path: Path) -> None:
        self.unshown = {key: marks for key, marks in self.unshown.items() if key != _key_of(path)}

    def _marks(self, path: Path) -> dict[str, int]:
        return self.unshown.get(_key_of(path), {})


def hex_of(path: Path) -> str:
    return os.fsencode(os.path.abspath(path)).hex()


def path_from(digits: str) -> Path | None:
    try:
        return Path(os.fsdecode(bytes.fromhex(digits))) if digits else None
    except ValueError:
        return None


def _key_of(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).hex()
