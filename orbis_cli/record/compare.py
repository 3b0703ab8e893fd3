"""How two copies of a game relate, and what a later copy may not bring unasked."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Words
from orbis_cli.record.beside import with_sets_of
from orbis_cli.record.game import Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.replay import replay
from orbis_cli.record.retired import adds_retired_records
from orbis_cli.record.save import ResignEntry

Verdict = Literal["further", "same", "older", "other-game", "fork"]


class Comparison(NamedTuple):
    verdict: Verdict  # what theirs is, seen from ours
    merged: Game  # ours, with whatever theirs adds to it
    shared: int = 0  # the number of log entries that both have
    clash: Words | None = None  # for a fork beside the log, what does not fit
    joined_twice: str | None = None


def compare(ours: Game, theirs: Game) -> Comparison:
    if ours.root != theirs.root:
        return Comparison("other-game", ours)
    if ours.hash == theirs.hash:
        return Comparison("same", ours, len(ours.events))
    joins = {join.player: join for join in ours.joins}
    for join in theirs.joins:
        mine = joins.setdefault(join.player, join)
        if (mine.key, mine.chain) != (join.key, join.chain):
            clash = Message("{name} joined twice, with different keys.", name=join.player)
            return Comparison("fork", ours, 0, clash, join.player)
    if ours.called_off != theirs.called_off and not (ours.events and theirs.events):
        return _with_one_called_off(ours, theirs)
    if ours.called_off and theirs.called_off:
        # Anyone can call off a copy without joins, so that never replaces one that was signed.
        stands = min(ours, theirs, key=lambda game: (-len(game.joins), game.hash))
        return Comparison("older", ours, 1) if stands is ours else Comparison("further", theirs)
    shared = 0
    for our_event, their_event in zip(ours.events, theirs.events, strict=False):
        if our_event.entry.hash != their_event.entry.hash:
            return Comparison("fork", ours, shared)
        shared += 1
    consents = {(consent.request, consent.player): consent for consent in ours.consents}
    for consent in theirs.consents:
        if consents.setdefault((consent.request, consent.player), consent).value != consent.value:
            clash = Message("{name} gave two different consents.", name=consent.player)
            return Comparison("fork", ours, shared, clash)
    longer = max(ours, theirs, key=lambda game: len(game.events))
    whole = (len(longer.events), len(joins), len(consents))
    try:
        base = next((game for game in (ours, theirs) if _replayed(game) == whole), None)
        base = base or replay(ours.setup, joins.values(), consents.values(), longer.log)
        merged = with_sets_of(base, *(game for game in (ours, theirs) if game is not base))
    except OrbisError:
        clash = Message("One side agreed to change a seat while the other played on.")
        return Comparison("fork", ours, shared, clash)
    if merged.hash == ours.hash:
        return Comparison("older", ours, shared)
    return Comparison("further", theirs if merged.hash == theirs.hash else merged, shared)


def _with_one_called_off(ours: Game, theirs: Game) -> Comparison:
    """A join that crosses the calling off is dropped. Once anyone has joined, it takes a key to call off."""
    ended, other = (ours, theirs) if ours.called_off else (theirs, ours)
    stands = ended if ended.joins or not other.joins else other
    return Comparison("older" if stands is ours else "further", stands)


def extent(game: Game) -> tuple[int, int, int]:
    """Of two copies of one history, the later has the greater."""
    entries, joins, consents = _replayed(game)
    asked = sum(1 + len(request.consents) for request in game.requests)
    hosted = sum(hosting.number for hosting in game.hostings)
    return entries, joins, consents + asked + hosted + len(game.sayings)


def _replayed(game: Game) -> tuple[int, int, int]:
    return len(game.events), len(game.joins), len(game.consents)


def extends(later: Game, earlier: Game) -> bool:
    """Whether `later` holds all that `earlier` does."""
    return compare(later, earlier).verdict in ("same", "older")


def alarms(before: Game, after: Game, held: HeldSeats) -> tuple[Words, ...]:
    """Why a player should look at `after` before taking it, although it replays and continues `before`."""
    found = [*_crowding(before, after), *_leaping_requests(before, after)]
    if adds_retired_records(before, after):
        found.append(Message("It adds an entry or a consent of a kind that orbis no longer makes."))
    if after.draws.needs_keys:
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
    """The requests with the highest numbers are kept, so some near the limit would shut out all others."""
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
