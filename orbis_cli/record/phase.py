"""What a game waits for. Each phase says in `awaited` who must act, and those are always people."""

from collections.abc import Collection
from typing import Literal, NamedTuple, assert_never


class Joining(NamedTuple):
    """A sealed game lacks keys. The first person joins alone, and the others are then `later`."""

    awaited: tuple[int, ...]
    later: tuple[int, ...]


class ToMove(NamedTuple):
    """In a sealed game, the turns of any bots that come first enter the save together with this one."""

    seat: int
    turn: int

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.seat,)


class BotsDue(NamedTuple):
    """A bot's turn that no person's move will bring along. The next person, if there is one, lets it play."""

    awaited: tuple[int, ...]
    seat: int
    turn: int


class Agreeing(NamedTuple):
    """The seat that plays next is the subject of a request. Its own player may still play on."""

    awaited: tuple[int, ...]
    subject: int
    meanwhile: ToMove | BotsDue


class Over(NamedTuple):
    winners: tuple[int, ...]
    reason: Literal["played out", "resignation", "called off"]

    @property
    def awaited(self) -> tuple[int, ...]:
        return ()


Phase = Joining | Agreeing | ToMove | BotsDue | Over


def playable(phase: Phase) -> ToMove | BotsDue | None:
    """The turn that can be played in this phase, if any."""
    match phase:
        case ToMove() | BotsDue():
            return phase
        case Agreeing():
            return phase.meanwhile
        case Joining() | Over():
            return None
        case _:
            assert_never(phase)


def mover_among(seats: Collection[int], phase: Phase) -> int | None:
    """The one of these seats that has a move to choose, if any."""
    due = playable(phase)
    return due.seat if isinstance(due, ToMove) and due.seat in seats else None
