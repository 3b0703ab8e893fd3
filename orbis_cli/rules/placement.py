"""Whether the slot that a player named takes their tile, and if not, why."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.names import colour_name
from orbis_cli.rules.pyramid import BASE, BENEATH, LEFT, RIGHT, SLOT_INDEX, SLOT_NAMES, Pyramid, open_slots


def checked_slot(pyramid: Pyramid, slot: str | None, colour: str) -> str:
    """The slot under its usual name, if it takes a tile of this colour."""
    if slot is None:
        raise OrbisError(
            "missing-clause", Message("A region needs a slot, and the move lacks 'at'."), "pyramid"
        )
    if slot in open_slots(pyramid.colours)[colour]:
        return slot
    if _is_right_end(pyramid, slot):
        return RIGHT
    raise OrbisError("bad-slot", _why_closed(pyramid, slot, colour), "pyramid")


def _is_right_end(pyramid: Pyramid, slot: str) -> bool:
    if pyramid.width == 0 and slot == LEFT:
        return True
    return pyramid.width < BASE and slot == SLOT_NAMES[pyramid.width]


def _why_closed(pyramid: Pyramid, slot: str, colour: str) -> Message:
    if slot in (LEFT, RIGHT):
        return Message("Row A has its five tiles.")
    index = SLOT_INDEX[slot]
    if pyramid.regions[index]:
        return Message("{slot} is taken.", slot=slot)
    if index < BASE:
        return Message(
            "Row A has no gaps, so {slot} is not open: a tile joins at the left or the right end.", slot=slot
        )
    left, right = BENEATH[index]
    if slot not in open_slots(pyramid.colours)[ANY]:
        return Message(
            "{slot} needs tiles at both {left} and {right}.",
            slot=slot,
            left=SLOT_NAMES[left],
            right=SLOT_NAMES[right],
        )
    return Message(
        "A {colour} region needs {colour} or wasteland beneath it, and {slot} rests on {left} and {right}.",
        colour=colour_name(colour),
        slot=slot,
        left=colour_name(pyramid.colours[left]),
        right=colour_name(pyramid.colours[right]),
    )
