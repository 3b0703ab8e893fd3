"""The save file's models. docs/reference/files.md explains each field."""

import re
from datetime import datetime
from typing import Annotated, Final, Literal

from pydantic import Field

from orbis_cli import limits
from orbis_cli.editions.model import EditionFile, Id
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import PLAIN_TEXT, Model, Name, Title
from orbis_cli.messages import Message
from orbis_cli.notation.values import LONGEST_PACE, MINUTE
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.text import excerpt

SAVE_FORMAT: Final = "orbis-save"
SAVE_VERSION: Final = 3  # the one format that is written
SAVE_NEEDS: Final = "0.3.0"  # the first release that reads it, which an older one names when it refuses
SETUP_VERSION: Final = 1  # a set-up is hashed with it, so that a game keeps its hashes in every format
ADDRESS = r"^[A-Za-z0-9_][A-Za-z0-9._%+'-]*@[A-Za-z0-9][A-Za-z0-9.-]*$"

Hex = Annotated[str, Field(pattern=r"^[0-9a-f]*$")]
Digest = Annotated[Hex, Field(min_length=64, max_length=64)]
Signature = Annotated[Hex, Field(max_length=128)]
Time = Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z$")]
Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}(_[A-Z]{2})?$")]
BotLevel = Annotated[str, Field(pattern=r"^[a-z0-9-]+$", max_length=40)]
Address = Annotated[str, Field(pattern=ADDRESS, max_length=254)]
FullMove = Annotated[str, Field(pattern=PLAIN_TEXT, max_length=1000)]
Note = Annotated[str, Field(pattern=PLAIN_TEXT, min_length=1, max_length=limits.NOTE_LENGTH)]
Link = Annotated[str, Field(pattern=r"^([0-9a-f]{32}){1,2}$")]
Addresses = Annotated[dict[Name, Address], Field(max_length=64)]


class PlayerRecord(Model):
    name: Name
    email: Address | None = None  # only before format 3
    bot: BotLevel | None = None
    needs_format: Literal[2] | None = None  # no longer set, but hashed where format 2 set it


class Origin(Model):
    """How a study's first position came about: the gods dealt, the tiles in the order drawn, the moves."""

    gods: Annotated[list[Id], Field(max_length=5)] = []
    tiles: Annotated[list[Id], Field(max_length=limits.EDITION_ITEMS, fail_fast=True)] = []
    moves: Annotated[list[FullMove], Field(max_length=4 * ROUNDS, fail_fast=True)] = []


class Join(Model):
    """A seat's public key and the end of its hash chain."""

    player: Name
    key: Digest
    chain: Digest
    signature: Signature = ""


class RetiredConsent(Model):
    """Format 1's consent, to the `handover` or `rekey` entry whose hash is `request`."""

    request: Digest
    player: Name
    value: Digest | None = None
    signature: Signature = ""


class Consent(Model):
    """One person's agreement to the request that holds it."""

    player: Name
    key: Digest | None = None
    value: Digest | None = None
    signature: Signature = ""


class Request(Model):
    """Asks that bots take over `seats`, or that the player's own seat get this `key` and `chain`."""

    kind: Literal["handover", "rekey"]
    player: Name
    seats: Annotated[list[Name], Field(max_length=3)] = []
    time: Time
    after: Annotated[int, Field(ge=0, le=limits.LOG_ENTRIES)]
    head: Digest
    number: Annotated[int, Field(ge=1, le=limits.REQUEST_NUMBER)]
    key: Digest | None = None
    chain: Digest | None = None
    signature: Signature = ""
    consents: Annotated[list[Consent], Field(max_length=3)] = []


class Hosting(Model):
    """Who plays a seat from its player's mails; with no `host`, nobody. The highest `number` holds."""

    player: Name
    host: Name | None = None
    address: Address | None = None  # only before format 3
    mark: Annotated[Hex, Field(max_length=16)] = ""  # tells the host's machine from another of that name
    number: Annotated[int, Field(ge=0, le=limits.REQUEST_NUMBER)] = 0
    key: Digest | None = None
    signature: Signature = ""


class Saying(Model):
    """A message to the others, said when the log had `after` entries. `number` orders those of a second."""

    player: Name
    time: Time
    number: Annotated[int, Field(ge=0, le=4 * limits.SAYINGS_A_SEAT)] = 0
    after: Annotated[int, Field(ge=0, le=limits.LOG_ENTRIES)]
    text: Note | None = None
    away: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")] | None = None
    via: Name | None = None
    by: Name | None = None
    key: Digest | None = None
    signature: Signature = ""


class LeftSide(Model):
    """The side of a fork that a player left. `twin` is the turn that it had in place of log entry `at`."""

    head: Digest
    gave_link: bool
    undone_by: Name | None = None  # whose undo crossed the turns there
    at: Annotated[int, Field(ge=0)] | None = None
    twin: Annotated[str, Field(pattern=r"^[ -~]*$", max_length=limits.TWIN_LENGTH)] | None = None


class LogEntry(Model):
    kind: str
    player: Name
    time: Time
    via: Name | None = None  # the host, if it came as a guest's mail
    hash: Annotated[Hex, Field(max_length=64)] = ""
    signature: Signature = ""


class TurnEntry(LogEntry):
    kind: Literal["turn"]
    turn: int
    move: FullMove
    by: Name | None = None
    bot: BotLevel | None = None
    note: Note | None = None
    link: Link | None = None
    new_chain: bool = False  # in a chained game, the link does not continue the seat's earlier ones
    left: Annotated[list[LeftSide], Field(max_length=limits.SIDES_A_TURN)] = []


class UndoEntry(LogEntry):
    kind: Literal["undo"]
    back_to: int
    seen: bool
    by: Name | None = None
    note: Note | None = None


class ResignEntry(LogEntry):
    kind: Literal["resign"]
    by: Name | None = None


class GrantEntry(LogEntry):
    """A request that all agreed to. Its `player` asked; whoever asked or agreed may sign it."""

    kind: Literal["grant"]
    request: Request


class ReturnEntry(LogEntry):
    kind: Literal["return"]


class CancelEntry(LogEntry):
    kind: Literal["cancel"]


# The next three are of format 1. They are read, and no longer made.
class HandoverEntry(LogEntry):
    kind: Literal["handover"]
    seat: Name


class RekeyEntry(LogEntry):
    kind: Literal["rekey"]
    key: Digest
    chain: Digest


class SwitchEntry(LogEntry):
    kind: Literal["switch"]
    left: Digest
    gave_link: bool


RetiredEntry = HandoverEntry | RekeyEntry | SwitchEntry
Entry = TurnEntry | UndoEntry | ResignEntry | GrantEntry | ReturnEntry | CancelEntry | RetiredEntry


class SaveFile(Model):
    """A game: its set-up and its log. The position is the replay of the log."""

    format: Literal["orbis-save"]
    version: Literal[1, 2, 3]
    needs: Annotated[str, Field(pattern=r"^[0-9]+(\.[0-9]+)+$", max_length=20)] | None = None
    rules: Literal[1]
    id: Annotated[Hex, Field(min_length=16, max_length=16)]
    name: Title
    created: Time
    seed: Annotated[str, Field(pattern=r"^-?[0-9]+$", max_length=100)] | None = None
    sealed: bool = False
    pace: Annotated[int, Field(ge=MINUTE, le=LONGEST_PACE)] | None = None  # the seconds for a turn
    language: Language | None = None  # of the files that the players share, unless it is English
    players: Annotated[list[PlayerRecord], Field(min_length=2, max_length=4)]
    edition: EditionFile
    origin: Origin | None = None  # only a study has one
    checks: dict[Literal["players", "edition", "setup"], Digest]
    joins: Annotated[list[Join], Field(max_length=4)] = []
    consents: Annotated[list[RetiredConsent], Field(max_length=limits.LOG_ENTRIES, fail_fast=True)] = []
    requests: Annotated[list[Request], Field(max_length=8 * limits.REQUESTS_A_SEAT, fail_fast=True)] = []
    hostings: Annotated[list[Hosting], Field(max_length=limits.LOG_ENTRIES, fail_fast=True)] = []
    sayings: Annotated[list[Saying], Field(max_length=4 * limits.SAYINGS_A_SEAT, fail_fast=True)] = []
    addresses: Addresses = {}  # by player. No hash or signature covers these two.
    host_addresses: Addresses = {}  # by the mark of a hosting
    log: Annotated[
        list[Annotated[Entry, Field(discriminator="kind")]],
        Field(max_length=limits.LOG_ENTRIES, fail_fast=True),
    ]
    hash: Annotated[Hex, Field(max_length=64)]


def is_date(text: str) -> bool:
    """Whether a day or a time is on the calendar, and far enough from its ends to reckon with."""
    try:
        return 1970 <= datetime.fromisoformat(text).year < 9000
    except ValueError:
        return False


def checked_address(address: str) -> str:
    if len(address) > 254 or not re.fullmatch(ADDRESS, address):
        cause = Message("'{address}' is not a mail address like ann@example.org.", address=excerpt(address))
        raise OrbisError("usage", cause)
    return address
