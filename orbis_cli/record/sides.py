"""Changing sides at a fork of a sealed game. The player's next turn says so, and proves a double signing."""

import json
from collections.abc import Iterable

from pydantic import ValidationError

from orbis_cli import limits
from orbis_cli.record.digest import hash_of, signed_for
from orbis_cli.record.game import Event, Game
from orbis_cli.record.keys import is_signed
from orbis_cli.record.save import LeftSide, SwitchEntry, TurnEntry


def left_side(left: Game, taken: Game, shared: int, seat: int) -> LeftSide:
    """`shared` is the number of log entries that both sides have."""
    gave_link = any(event.author == seat and _gave_link(event) for event in left.events[shared:])
    undos = [event.entry.player for event in taken.events[shared:] if event.undone and event.author != seat]
    side = LeftSide(head=left.head, gave_link=gave_link, undone_by=undos[0] if undos and gave_link else None)
    if double_signer(left, taken, shared) is None:
        return side
    twin = json.dumps(left.events[shared].entry.as_data(), separators=(",", ":"))
    return side.model_copy(update={"at": shared, "twin": twin}) if len(twin) <= limits.TWIN_LENGTH else side


def double_signer(one: Game, other: Game, shared: int) -> int | None:
    """The seat that signed a different turn on each side, at the place where they part."""
    if (
        not one.draws.needs_keys
        or shared >= min(len(one.events), len(other.events))
        or one.joins != other.joins
    ):
        return None
    ours, theirs = one.events[shared], other.events[shared]
    same_key = ours.found.seats[ours.author] == theirs.found.seats[theirs.author]
    return ours.author if ours.turn and theirs.turn and same_key else None


def is_sound(game: Game, side: LeftSide) -> bool:
    """Whether any undo that it names was made, and any twin is a second turn signed for the same place."""
    if side.undone_by not in (None, *(event.entry.player for event in game.events if event.undone)):
        return False
    if side.at is None or side.twin is None:
        return game.draws.needs_keys and side.at is None and side.twin is None
    if not game.draws.needs_keys or side.at >= len(game.events):
        return False
    try:
        twin = TurnEntry.model_validate_json(side.twin)
    except ValidationError:
        return False
    event = game.events[side.at]
    signer = event.found.seats[event.author]
    is_another = event.turn is not None and event.entry.hash != twin.hash == hash_of(
        twin, event.found.head, signer.grant
    )
    return is_another and is_signed(signer.key, signed_for(twin.hash), twin.signature)


def still_to_carry(game: Game, seat: int, sides: Iterable[LeftSide]) -> list[LeftSide]:
    """The sides that the seat has left and has not yet named in a turn, unless the game went back to them."""
    sides = list(sides)
    if not sides:
        return []
    turns = [event.turn for event in game.events if event.turn and event.author == seat]
    known = {side.head for turn in turns for side in turn.entry.left} | {entry.hash for entry in game.log}
    owed = [
        side if is_sound(game, side) else LeftSide(head=side.head, gave_link=side.gave_link)
        for side in sides
        if side.head not in known
    ]
    return sorted(owed, key=lambda side: (side.twin is None, not side.gave_link))[: limits.SIDES_A_TURN]


def _gave_link(event: Event) -> bool:
    return event.turn is not None or (isinstance(event.entry, SwitchEntry) and event.entry.gave_link)
