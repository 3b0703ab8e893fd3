"""Format 1's retired entries (`handover`, `rekey`, `switch`) and their consents. They are read, never made.

Such a request stands in the log, and its consents stand beside the log. If they are all there, it took
effect at its own place in the log. If not, it has lapsed.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game
from orbis_cli.record.keys import is_signed
from orbis_cli.record.save import Entry, HandoverEntry, RekeyEntry, RetiredConsent, RetiredEntry
from orbis_cli.record.seating import rekeyed, require_running, vacated


class LapsedRequest(NamedTuple):
    kind: Literal["handover", "rekey"]
    asker: int
    subject: int


def with_retired_entry(game: Game, event: Event, entry: RetiredEntry) -> tuple[Game, Event]:
    if isinstance(entry, HandoverEntry):
        return _with_handover(game, event, entry)
    if isinstance(entry, RekeyEntry):
        return _with_new_key(game, event, entry)
    if not game.draws.needs_keys:
        raise OrbisError("illegal-entry", Message("Only a sealed game has such entries."))
    return game, event


def consents_to(log: Sequence[Entry], consents: Iterable[RetiredConsent]) -> list[RetiredConsent]:
    requests = {entry.hash for entry in log if isinstance(entry, RekeyEntry | HandoverEntry)}
    return [consent for consent in consents if consent.request in requests]


def check_consents_belong(game: Game) -> None:
    if game.consents and len(consents_to(game.log, game.consents)) != len(game.consents):
        raise OrbisError("altered", Message("A consent belongs to no request in the log."))


def adds_retired_records(before: Game, after: Game) -> bool:
    """`after` holds all that `before` does."""
    known = {(consent.request, consent.player) for consent in before.consents}
    has_new_consent = any((consent.request, consent.player) not in known for consent in after.consents)
    return has_new_consent or any(
        isinstance(entry, RetiredEntry) for entry in after.log[len(before.events) :]
    )


def lapsed_request(game: Game) -> LapsedRequest | None:
    """The last request, if it was never granted, its seat has not acted since, and nobody has asked again."""
    acted = set()
    for event in reversed(game.events):
        entry = event.entry
        if isinstance(entry, HandoverEntry | RekeyEntry) and not event.granted:
            subject = game.seat_named(entry.seat) if isinstance(entry, HandoverEntry) else event.author
            if subject is None or subject in acted or game.over:
                return None
            is_asked_again = any(subject in request.subjects for request in game.waiting)
            return None if is_asked_again else LapsedRequest(entry.kind, event.author, subject)
        if entry.kind not in ("turn", "undo", "switch"):
            return None
        acted.add(event.author)
    return None


def _with_handover(game: Game, event: Event, entry: HandoverEntry) -> tuple[Game, Event]:
    require_running(game)
    subject = game.seat_named(entry.seat)
    if subject is None or subject == event.author or subject not in game.people:
        fault = Message("The seat of {name} cannot be handed over.", name=entry.seat)
        raise OrbisError("illegal-entry", fault)
    if not _all_agreed(game, event, subject):
        return game, event
    return vacated(game, [subject]), event._replace(granted=True)


def _with_new_key(game: Game, event: Event, entry: RekeyEntry) -> tuple[Game, Event]:
    require_running(game)
    if not game.draws.needs_keys or any(entry.key == seat.key for seat in game.seats):
        raise OrbisError("illegal-entry", Message("It is not a new key of a sealed game."))
    if not _all_agreed(game, event, event.author):
        return game, event
    consents = consents_to([entry], game.consents)
    return rekeyed(game, event.author, entry.key, entry.chain, consents), event._replace(granted=True)


def _all_agreed(game: Game, event: Event, subject: int) -> bool:
    """Checks each consent, too."""
    needed = [seat for seat in game.people if seat not in (subject, event.author)]
    for consent in consents_to([event.entry], game.consents):
        seat = game.seat_named(consent.player)
        if seat is None or seat not in needed:
            fault = Message("The consent of {name} does not belong to it.", name=consent.player)
            raise OrbisError("altered", fault)
        needed.remove(seat)
        if not _is_sound(game, seat, consent):
            fault = Message("The consent of {name} has a missing or wrong signature.", name=consent.player)
            raise OrbisError("bad-signature", fault)
    return not needed


def _is_sound(game: Game, seat: int, consent: RetiredConsent) -> bool:
    if not game.draws.needs_keys:
        return not consent.value and not consent.signature
    message = digest("consent", consent.request, consent.player, consent.value)
    return bool(consent.value) and is_signed(game.seats[seat].key, message, consent.signature)
