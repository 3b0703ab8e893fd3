"""The versions of the save format. A game is written in the oldest that can hold it."""

from typing import assert_never

from orbis_cli.record.game import Game
from orbis_cli.record.save import (
    CancelEntry,
    Entry,
    GrantEntry,
    HandoverEntry,
    RekeyEntry,
    ResignEntry,
    ReturnEntry,
    SwitchEntry,
    TurnEntry,
    UndoEntry,
)

FIRST_VERSION, NEWEST_VERSION = 1, 2
FIRST_RELEASE_THAT_READS = {1: "0.1.0", 2: "0.2.0"}


def version_of(game: Game) -> int:
    if game.requests or game.hostings or game.sayings or game.setup.pace:
        return 2
    return max((version_of_entry(event.entry) for event in game.events), default=FIRST_VERSION)


def version_of_entry(entry: Entry) -> int:
    if entry.via:
        return 2
    match entry:
        case TurnEntry():
            return 2 if entry.left else 1
        case UndoEntry():
            return 2 if entry.note else 1
        case GrantEntry() | ReturnEntry() | CancelEntry():
            return 2
        case ResignEntry() | HandoverEntry() | RekeyEntry() | SwitchEntry():
            return 1
        case _:
            assert_never(entry)
