"""What a later copy of a game may not bring unasked, although it replays."""

from collections.abc import Iterator
from itertools import pairwise

from orbis_cli import limits
from orbis_cli.messages import Message, Words
from orbis_cli.record.game import Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.retired import adds_retired_records
from orbis_cli.record.save import ResignEntry


def alarms(before: Game, after: Game, held: HeldSeats) -> tuple[Words, ...]:
    """`after` holds all that `before` does."""
    found = [*_crowding(before, after), *_leaping_requests(before, after)]
    if adds_retired_records(before, after):
        found.append(Message("It adds an entry or a consent of a kind that orbis no longer makes."))
    if after.sealed:
        found += _seats_taken(before, after, held)
        if before.over and any(event.undone for event in after.events[len(before.events) :]):
            found.append(Message("It reopens the game, which was over."))
    return tuple(found)


def _seats_taken(before: Game, after: Game, held: HeldSeats) -> Iterator[Words]:
    """Step by step, since one copy can bring a seat here and take it away again."""
    later = [*(event.found.seats for event in after.events[len(before.events) :]), after.seats]
    for seat in held.all_seats_in(before):
        name, has_asked = before.seats[seat].name, held.has_asked_for_key(before, seat)
        steps = [
            (old, new)
            for old, new in pairwise(seats[seat] for seats in (before.seats, *later))
            if old != new and old.key and new.key and (has_asked or held.keys_of(after, seat, old.key))
        ]
        if any(old.key != new.key and not held.keys_of(after, seat, new.key) for old, new in steps):
            yield Message("It gives the seat of {name} a key that is not this machine's.", name=name)
        if any(new.bot and not new.resigned for _, new in steps):
            yield Message("It hands the seat of {name}, which is held here, to a bot.", name=name)


def _leaping_requests(before: Game, after: Game) -> Iterator[Words]:
    """The highest numbers are kept, and they have an end. Requests up there would shut out every other."""
    known, arrived = (max((each.number for each in game.requests), default=0) for game in (before, after))
    if arrived > known + limits.REQUEST_LEAP:
        yield Message("It has a request that is numbered so as to crowd out later ones.")


def _crowding(before: Game, after: Game) -> Iterator[Words]:
    new = range(len(before.events), len(after.events))
    idle = [index for index in new if not after.events[index].turn]
    if not idle:
        return
    late = any(
        index >= limits.LOG_ENTRIES - limits.ENTRIES_KEPT_FOR_THE_END
        for index in idle
        if not isinstance(after.events[index].entry, ResignEntry)
    )
    swollen = _bulk(after) // limits.BULK_BYTES > _bulk(before) // limits.BULK_BYTES
    if late or swollen:
        yield Message("It fills the log with entries that do not advance play.")


def _bulk(game: Game) -> int:
    """Turns that are taken back and played again could fill the file long before the log."""
    return sum(len(entry.model_dump_json(exclude_defaults=True).encode()) for entry in game.log)
