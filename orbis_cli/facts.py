"""What can happen to a game, as values. The library answers with these, and render/facts.py words them."""

from pathlib import Path
from typing import ClassVar, Literal, dataclass_transform

from orbis_cli.compose.draft import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.record.compare import Comparison
from orbis_cli.record.game import Event, Game, PendingRequest
from orbis_cli.record.save import Saying


@dataclass_transform(frozen_default=True, field_specifiers=())
class Fact:
    """A frozen value with the fields that its class annotates. Dataclasses would add 25 ms to each start."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[misc]

    def __init__(self, *values: object, **named: object) -> None:
        vars(self).update(zip(self.__match_args__, values, strict=False), **named)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(repr(getattr(self, name)) for name in self.__match_args__)})"
        )


# What became of the save


class Outcome(Fact):
    result: Literal["new", "further", "same", "older", "switched", "changed", "dry-run"]


class Logged(Fact):
    """A log entry that the reader has yet to be told of: their own, a bot's answer, or one that came in."""

    event: Event
    origin: Literal["own", "bot", "elsewhere"]


class Joined(Fact):
    name: str


class RecordsArrived(Fact):
    """Requests, consents or hostings may have come in."""

    before: Game
    after: Game


class Started(Fact):
    name: str
    board: Path


class FilledIn(Fact):
    """The player left choices of the move open, and they were made for them."""

    draft: Draft


class BotMissing(Fact):
    error: OrbisError


class Said(Fact):
    saying: Saying


class Restored(Fact):
    game: Game


class SeenInSecondFile(Fact):
    file: Path
    events: tuple[Event, ...]


class Repaired(Fact):
    """A damaged file of this machine's folder was set aside."""

    fault: OrbisError
    kept: Path | None


class SetAside(Fact):
    kept: Path
    what: Literal["broken file", "own side", "game before the dispute", "what the file held"]
    events: tuple[Event, ...] = ()  # those that only it has


class SwitchedDespite(Fact):
    alarm: Words


class SignedTwice(Fact):
    name: str
    turn: int


class Renamed(Fact):
    old: Path
    new: Path


class Retired(Fact):
    """A finished game made way for a new one in its file."""

    game: Game
    kept: Path
    events: tuple[Event, ...]


class Rendered(Fact):
    file: Path
    is_private: bool


# Seats and requests


class SeatTaken(Fact):
    name: str


class SeatLeft(Fact):
    name: str
    was_guest: bool
    had_secret: bool


class SeatsRecovered(Fact):
    names: tuple[str, ...]


class SeatExported(Fact):
    name: str
    file: Path


class SecretMade(Fact):
    guest: str | None = None


class GuestsTaken(Fact):
    names: tuple[str, ...]


class HostingAsked(Fact):
    """A seat that has joined is hosted through a new key. `own` are those here who must agree to it."""

    name: str
    code: str
    own: tuple[str, ...]
    others: tuple[str, ...]


class Asked(Fact):
    game: Game
    request: PendingRequest
    again: bool = False


class EndsKeyRequest(Fact):
    name: str


class Agreed(Fact):
    game: Game
    request: PendingRequest
    name: str


class ReplyPassedOver(Fact):
    was_answered: bool


# What is left for a player to do


class CanUndo(Fact):
    pass


class ToPassOn(Fact):
    pass


class GuestsAwaited(Fact):
    names: tuple[str, ...]


class GuestsNotWelcomed(Fact):
    pass


class JoinsLater(Fact):
    """In a sealed rematch, a seat from here must wait for the `first` player's join."""

    name: str
    first: str
    is_guest: bool


class HostNeeded(Fact):
    """In a rematch, a guest whom another machine hosted."""

    name: str
    host: str


class Invited(Fact):
    game: Game


class OtherGameHasNews(Fact):
    file: Path


class Unchanged(Fact):
    """An exchange had nothing to do for a game, which was therefore not replayed. `state` is a sentence."""

    file: Path
    state: str


class NotShared(Fact):
    file: Path


class Delivery(Fact):
    """How a game was passed on."""


class Pushed(Delivery):
    pass


class RemoteHasAll(Delivery):
    pass


class Mailed(Delivery):
    addresses: tuple[str, ...]


class MailWritten(Delivery):
    file: Path
    addresses: tuple[str, ...]
    is_for_mover: bool
    guest: str | None = None


class ServedByGit(Delivery):
    names: tuple[str, ...]


class NoMailOwed(Delivery):
    pass


class TextToPaste(Delivery):
    text: str


class LinkToShare(Delivery):
    text: str
    link: str


class SiteAdopted(Delivery):
    site: str


class Failed(Fact):
    """One step of an exchange, or one of a folder's games, failed, and the rest went on."""

    error: OrbisError
    file: Path | None = None


class Caution(Fact):
    """What a reader is warned of."""


class Problem(Caution):
    """A fault that stopped nothing."""

    error: OrbisError


class RecordsPutBack(Caution):
    """The save was replaced by a copy with the same log, which lacked a join, a word or the like."""


class SecondFile(Caution):
    first: Path


class ActingWithNoSeat(Caution):
    name: str


class SeatsShareSecrets(Caution):
    names: tuple[str, ...]


class OtherCopy(Caution):
    """A file beside the `save` is newer, or a fork."""

    save: Path
    game: Game
    file: Path
    other: Game
    comparison: Comparison


class DoneElsewhere(Caution):
    """A turn began a new chain, or an entry in the name of a player here was not made here."""

    event: Event


class OwnEntryReplaced(Caution):
    event: Event  # what stands in its place


class KeyChanged(Caution):
    name: str
    how: Literal["replaced", "never here", "asked for"]


class Replaced(Caution):
    """`new --force` set a game aside or, with no name, a file that is none."""

    kept: Path
    name: str | None


class FileCalledSealed(Caution):
    pass


class HostChanged(Caution):
    name: str
    host: str


class HostedElsewhere(Caution):
    """A player here is named as the host of a guest whom another machine has."""

    name: str


class GuestNotHosted(Caution):
    """A guest of an earlier game here has no host in this one."""

    name: str


class NoAddress(Caution):
    names: tuple[str, ...]


class NoOwnAddress(Caution):
    guests: tuple[str, ...]


class HostHasNoAddress(Caution):
    host: str
    guest: str


class GuestStopped(Caution):
    name: str


class Bounced(Caution):
    name: str
    address: str | None


class WrongSender(Caution):
    name: str
    sender: str


class FormerGuestReplied(Caution):
    name: str


class GuestsHeldUp(Caution):
    """They wait for a change that the host has not pushed."""


class CodeTooLong(Caution):
    most: int


class LocalInstallUrl(Caution):
    url: str


class Notice(Caution):
    """About what lies outside the game: the clone's branch, a stranger's mail, a font."""

    words: Words


class Question(Fact):
    """What a change will do that a terminal asks about first."""


class WillResign(Question):
    name: str


class WillCallOff(Question):
    pass


class WillTakeSeatBack(Question):
    name: str


class WillHandOver(Question):
    names: tuple[str, ...]


class WillAgree(Question):
    game: Game
    request: PendingRequest
    name: str
