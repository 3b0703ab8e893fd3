"""The versions of the save format. A game is written in the oldest that can hold it."""

from typing import assert_never

from orbis_cli.record.game import Game
from orbis_cli.record.save import (
    Entry,
    HandoverEntry,
    RekeyEntry,
    ResignEntry,
    SwitchEntry,
    TurnEntry,
    UndoEntry,
)

FIRST_VERSION, NEWEST_VERSION = 1, 2
FIRST_RELEASE_THAT_READS = {1: "0.1.0", 2: "0.2.0"}


def version_of(game: Game) -> int:
    return max((_version_of(event.entry) for event in game.events), default=FIRST_VERSION)


def _version_of(entry: Entry) -> int:
    match entry:
        case UndoEntry():
            return 2 if entry.note else 1
        case TurnEntry() | ResignEntry() | HandoverEntry() | RekeyEntry() | SwitchEntry():
            return 1
        case _:
            assert_never(entry)
