"""Requests as format 1 has them: in the log, and granted at their own place once all have agreed.

Only release 0.1.0 makes these. They must replay as they did there.
"""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game, LoggedRequest
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.save import HandoverEntry, RekeyEntry, RetiredConsent
from orbis_cli.record.seating import rekeyed, require_running, vacated


def logged_consent(request: str, name: str, keys: Keys | None) -> RetiredConsent:
    if keys is None:
        return RetiredConsent(request=request, player=name)
    consent = RetiredConsent(request=request, player=name, value=keys.consent_value(request))
    return consent.model_copy(update={"signature": keys.sign(consent_message(consent))})


def consent_message(consent: RetiredConsent) -> str:
    return digest("consent", consent.request, consent.player, consent.value)


def with_handover(game: Game, event: Event, entry: HandoverEntry) -> tuple[Game, Event]:
    require_running(game)
    subject = game.seat_named(entry.seat)
    if subject is None or subject == event.author or subject not in game.people:
        fault = Message("The seat of {name} cannot be handed over.", name=entry.seat)
        raise OrbisError("illegal-entry", fault)
    game, granted = _with_request(game, event, subject)
    return vacated(game, [subject]) if granted else game, event._replace(granted=granted)


def with_new_key(game: Game, event: Event, entry: RekeyEntry) -> tuple[Game, Event]:
    require_running(game)
    if not game.sealed or any(entry.key == seat.key for seat in game.seats):
        raise OrbisError("illegal-entry", Message("It is not a new key of a sealed game."))
    game, granted = _with_request(game, event, event.author)
    if granted:
        game = rekeyed(game, event.author, entry.key, entry.chain, consents_to_event(game, event))
    return game, event._replace(granted=granted)


def _with_request(game: Game, event: Event, subject: int) -> tuple[Game, bool]:
    """A request takes effect at its place in the log once every other person has agreed."""
    needed = [seat for seat in game.people if seat not in (subject, event.author)]
    for consent in consents_to_event(game, event):
        seat = game.seat_named(consent.player)
        if seat is None or seat not in needed:
            fault = Message("The consent of {name} does not belong to it.", name=consent.player)
            raise OrbisError("altered", fault)
        needed.remove(seat)
        if not _is_sound(game, seat, consent):
            fault = Message("The consent of {name} has a missing or wrong signature.", name=consent.player)
            raise OrbisError("bad-signature", fault)
    requests = tuple(request for request in game.logged_requests if request.subject != subject)
    if needed:
        requests += (LoggedRequest(event, subject, tuple(needed)),)
    return game._replace(logged_requests=requests), not needed


def consents_to_event(game: Game, event: Event) -> list[RetiredConsent]:
    return [consent for consent in game.consents if consent.request == event.entry.hash]


def _is_sound(game: Game, seat: int, consent: RetiredConsent) -> bool:
    if not game.sealed:
        return not consent.value and not consent.signature
    is_their_own = is_signed(game.seats[seat].key, consent_message(consent), consent.signature)
    return bool(consent.value) and is_their_own
