"""The versions of the save format. A game is written in the oldest that can hold it."""

import re
from typing import Literal, assert_never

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


def format_for_bot(level: str) -> Literal[2] | None:
    """What a new seat for a built-in level is marked with.

    The level alone cannot tell: a game of release 0.1.0 may seat someone's own bot of the same name.
    """
    return 2 if re.fullmatch(r"master(-[0-9]+)?", level) else None


def version_of(game: Game) -> int:
    if game.requests or game.hostings or game.sayings:
        return 2
    if game.setup.pace or game.setup.language or game.is_study:
        return 2
    if any(player.needs_format for player in game.setup.players):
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
