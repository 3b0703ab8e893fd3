"""What a later copy of a game may not bring unasked, although it replays."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from orbis_cli import limits
from orbis_cli.messages import Message, Words
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.logged_requests import consents_to_event
from orbis_cli.record.save import HandoverEntry, RekeyEntry, ResignEntry, SwitchEntry


def alarms(before: Game, after: Game, held: HeldSeats) -> tuple[Words, ...]:
    """`after` holds all that `before` does."""
    found = [*_crowding(before, after), *_leaping_requests(before, after)]
    if after.sealed:
        found += [*_seats_taken(before, after, held), *_doubtful_grants(before, after)]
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


def _doubtful_grants(before: Game, after: Game) -> Iterator[Words]:
    """Format 1 let these pass."""
    known = {event.entry.hash for event in before.events if event.granted}
    for index, event in enumerate(after.events):
        subject = _subject_of(event)
        if subject is None or not event.granted or event.entry.hash in known:
            continue
        if isinstance(event.entry, RekeyEntry) and not consents_to_event(after, event):
            yield Message("It gives the seat of {name} a new key, to which nobody agreed.", name=subject)
        if index < len(before.events) and any(
            _subject_of(later) == subject for later in before.events[index + 1 :]
        ):
            yield Message(
                "It grants a request about the seat of {name} that another had replaced.", name=subject
            )


def _crowding(before: Game, after: Game) -> Iterator[Words]:
    new = range(len(before.events), len(after.events))
    idle = [index for index in new if not after.events[index].turn]
    if not idle:
        return
    made = Counter(event.author for event in after.events if _is_idle_and_unbounded(event))
    heaped = any(
        made[after.events[index].author] > limits.IDLE_ENTRIES_A_SEAT
        for index in idle
        if _is_idle_and_unbounded(after.events[index])
    )
    late = any(
        index >= limits.LOG_ENTRIES - limits.ENTRIES_KEPT_FOR_THE_END
        for index in idle
        if not isinstance(after.events[index].entry, ResignEntry)
    )
    swollen = _bulk(after) // limits.BULK_BYTES > _bulk(before) // limits.BULK_BYTES
    if heaped or late or swollen:
        yield Message("It fills the log with entries that do not advance play.")


def _bulk(game: Game) -> int:
    """Turns that are taken back and played again could fill the file long before the log."""
    return sum(len(entry.model_dump_json(exclude_defaults=True).encode()) for entry in game.log)


def _is_idle_and_unbounded(event: Event) -> bool:
    return isinstance(event.entry, RekeyEntry | HandoverEntry | SwitchEntry) and not event.granted


def _subject_of(event: Event) -> str | None:
    if isinstance(event.entry, HandoverEntry):
        return event.entry.seat
    return event.entry.player if isinstance(event.entry, RekeyEntry) else None
