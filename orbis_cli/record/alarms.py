"""What a later copy of a game may not bring unasked, although it replays."""

from collections import Counter
from collections.abc import Iterator

from orbis_cli.messages import Message, Words
from orbis_cli.record import limits
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import Held
from orbis_cli.record.logged_requests import consents_to_event
from orbis_cli.record.save import HandoverEntry, RekeyEntry, ResignEntry, SwitchEntry


def alarms(before: Game, after: Game, held: Held) -> tuple[Words, ...]:
    """`after` holds all that `before` does."""
    found = [*_crowding(before, after)]
    if after.sealed:
        found += [*_seats_taken(before, after, held), *_doubtful_grants(before, after)]
        if before.over and any(event.undone for event in after.events[len(before.events) :]):
            found.append(Message("It reopens the game, which was over."))
    return tuple(found)


def _seats_taken(before: Game, after: Game, held: Held) -> Iterator[Words]:
    for seat in held.seats_in(before):
        if seat in before.people and held.keys_of(before, seat):
            name = before.seats[seat].name
            since = [
                *(event.found.seats[seat] for event in after.events[len(before.events) :]),
                after.seats[seat],
            ]
            if not all(held.keys_of(after, seat, state.key) for state in set(since) if state.key):
                yield Message("It gives the seat of {name} a key that is not this machine's.", name=name)
            if any(state.bot and not state.resigned for state in since):
                yield Message("It hands the seat of {name}, which is held here, to a bot.", name=name)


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
    if heaped or late:
        yield Message("It fills the log with entries that do not advance play.")


def _is_idle_and_unbounded(event: Event) -> bool:
    return isinstance(event.entry, RekeyEntry | HandoverEntry | SwitchEntry) and not event.granted


def _subject_of(event: Event) -> str | None:
    if isinstance(event.entry, HandoverEntry):
        return event.entry.seat
    return event.entry.player if isinstance(event.entry, RekeyEntry) else None
