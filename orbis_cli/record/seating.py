"""Entries that change a seat: a resignation, a handover to a bot, a new key, and the consents to those."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game, Request
from orbis_cli.record.keys import is_signed
from orbis_cli.record.save import Consent, HandoverEntry, RekeyEntry

STAND_IN_BOT = "strong"


def consent_message(consent: Consent) -> str:
    return digest("consent", consent.request, consent.player, consent.value)


def with_resignation(game: Game, event: Event) -> tuple[Game, Event]:
    _require_running(game)
    resigned = game.seats[event.author]._replace(resigned=True, bot=STAND_IN_BOT)
    # A request that waits for this player's consent can no longer be granted.
    requests = tuple(request for request in game.requests if event.author not in request.missing)
    return _closed_to_undo(game.with_seat(event.author, resigned))._replace(requests=requests), event


def with_handover(game: Game, event: Event, entry: HandoverEntry) -> tuple[Game, Event]:
    _require_running(game)
    subject = game.seat_named(entry.seat)
    if subject is None or subject == event.author or subject not in game.people:
        fault = Message("The seat of {name} cannot be handed over.", name=entry.seat)
        raise OrbisError("illegal-entry", fault)
    game, granted = _with_request(game, event, subject)
    if granted:
        game = _closed_to_undo(game.with_seat(subject, game.seats[subject]._replace(bot=STAND_IN_BOT)))
    return game, event._replace(granted=granted)


def with_new_key(game: Game, event: Event, entry: RekeyEntry) -> tuple[Game, Event]:
    _require_running(game)
    if not game.sealed or any(entry.key == seat.key for seat in game.seats):
        raise OrbisError("illegal-entry", Message("It is not a new key of a sealed game."))
    game, granted = _with_request(game, event, event.author)
    if granted:
        grant = digest("grant", [(consent.player, consent.value) for consent in _consents_to(game, event)])
        seat = game.seats[event.author]._replace(key=entry.key, chain=entry.chain, grant=grant)
        game = _closed_to_undo(game.with_seat(event.author, seat))
    return game, event._replace(granted=granted)


def _with_request(game: Game, event: Event, subject: int) -> tuple[Game, bool]:
    """A request takes effect at its place in the log once every other person has agreed."""
    needed = [seat for seat in game.people if seat not in (subject, event.author)]
    for consent in _consents_to(game, event):
        seat = game.seat_named(consent.player)
        if seat is None or seat not in needed:
            fault = Message("The consent of {name} does not belong to it.", name=consent.player)
            raise OrbisError("altered", fault)
        needed.remove(seat)
        if not _is_sound(game, seat, consent):
            fault = Message("The consent of {name} has a missing or wrong signature.", name=consent.player)
            raise OrbisError("bad-signature", fault)
    requests = tuple(request for request in game.requests if request.subject != subject)
    if needed:
        requests += (Request(event, subject, tuple(needed)),)
    return game._replace(requests=requests), not needed


def _consents_to(game: Game, event: Event) -> list[Consent]:
    return [consent for consent in game.consents if consent.request == event.entry.hash]


def _is_sound(game: Game, seat: int, consent: Consent) -> bool:
    if not game.sealed:
        return not consent.value and not consent.signature
    is_their_own = is_signed(game.seats[seat].key, consent_message(consent), consent.signature)
    return bool(consent.value) and is_their_own


def _closed_to_undo(game: Game) -> Game:
    return game._replace(undo_floor=len(game.turns)) if game.sealed else game


def _require_running(game: Game) -> None:
    if game.over:
        raise OrbisError("illegal-entry", Message("The game was over."))
