"""Checking and playing a log entry. New entries and those read from a file take the same path."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import assert_never

from orbis_cli import limits
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.draws import is_dealt, seed_of, seeded_deal, seeded_refill
from orbis_cli.record.game import Event, Game, Seat
from orbis_cli.record.hashing import hash_of, signed_for
from orbis_cli.record.joins import with_joins
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.logged_requests import with_handover, with_new_key
from orbis_cli.record.origin import position_of
from orbis_cli.record.save import (
    CancelEntry,
    Entry,
    GrantEntry,
    HandoverEntry,
    Join,
    Origin,
    RekeyEntry,
    ResignEntry,
    RetiredConsent,
    ReturnEntry,
    SaveFile,
    SwitchEntry,
    TurnEntry,
    UndoEntry,
)
from orbis_cli.record.seating import with_cancellation, with_grant, with_resignation, with_return
from orbis_cli.record.turns import with_turn
from orbis_cli.record.undo import with_undo
from orbis_cli.record.versions import FIRST_VERSION, version_of_entry


def opening(setup: SaveFile, joins: Iterable[Join] = (), consents: Iterable[RetiredConsent] = ()) -> Game:
    edition = pieces_of(setup.edition)
    position = position_of(setup.origin or Origin(), edition, len(setup.players))
    if seed := seed_of(setup):
        position = (
            seeded_refill(position, seed) if is_dealt(position) else seeded_deal(position, edition, seed)
        )
    seats = tuple(Seat(player.name, player.email, player.bot) for player in setup.players)
    in_order = tuple(sorted(consents, key=lambda consent: (consent.request, consent.player)))
    return with_joins(Game(setup, edition, seats, position, head="", consents=in_order), joins)


def replay(
    setup: SaveFile, joins: Iterable[Join], consents: Iterable[RetiredConsent], log: Iterable[Entry]
) -> Game:
    game = opening(setup, joins, consents)
    for entry in log:
        game = advance(game, entry)
    check_consents_belong(game)
    return game


def consents_to(log: Sequence[Entry], consents: Iterable[RetiredConsent]) -> list[RetiredConsent]:
    requests = {entry.hash for entry in log if isinstance(entry, RekeyEntry | HandoverEntry)}
    return [consent for consent in consents if consent.request in requests]


def check_consents_belong(game: Game) -> None:
    if game.consents and len(consents_to(game.log, game.consents)) != len(game.consents):
        raise OrbisError("altered", Message("A consent belongs to no request in the log."))


def append(game: Game, entry: Entry, keys: Keys | None = None) -> Game:
    """Hash a new entry, sign it if there are keys, and play it."""
    if len(game.events) >= limits.LOG_ENTRIES:
        raise OrbisError(
            "too-big",
            Message("The log is full at {most:,} entries.", most=limits.LOG_ENTRIES),
            remedy=Remedy("Start a new game: {command}", command=Command("new", "NAME.json")),
        )
    entry_hash = hash_of(entry, game.head, game.seats[_author_of(game, entry)])
    signature = keys.sign(signed_for(entry_hash)) if keys else entry.signature
    return advance(game, entry.model_copy(update={"hash": entry_hash, "signature": signature}))


def advance(game: Game, entry: Entry) -> Game:
    author = _author_of(game, entry)
    if entry.hash != hash_of(entry, game.head, game.seats[author]):
        fault = Message("It does not match its hash, so it was edited or an entry before it is gone.")
        raise OrbisError("altered", fault)
    author = _checked_signer(game, entry, author)
    check_time(entry.time)
    if game.seats[author].bot and not isinstance(entry, TurnEntry | ReturnEntry):
        raise OrbisError("illegal-entry", Message("{name} is played by a bot.", name=entry.player))
    event = Event(entry, author, game.stage)
    if game.logged_requests:
        # Whoever acts with their own key is neither absent nor locked out.
        waiting = tuple(request for request in game.logged_requests if request.subject != author)
        game = game._replace(logged_requests=waiting)
    game, event = _with_effect(game, event)
    return game._replace(head=entry.hash, events=(*game.events, event))


def _with_effect(game: Game, event: Event) -> tuple[Game, Event]:
    entry = event.entry
    match entry:
        case TurnEntry():
            return with_turn(game, event, entry)
        case UndoEntry():
            return with_undo(game, event, entry)
        case ResignEntry():
            return with_resignation(game, event)
        case GrantEntry():
            return with_grant(game, event, entry)
        case ReturnEntry():
            return with_return(game, event)
        case CancelEntry():
            return with_cancellation(game, event)
        case HandoverEntry() | RekeyEntry() | SwitchEntry() if _has_left_format_1(game):
            raise OrbisError("illegal-entry", Message("It is of save format 1, which the game had left."))
        case HandoverEntry():
            return with_handover(game, event, entry)
        case RekeyEntry():
            return with_new_key(game, event, entry)
        case SwitchEntry():
            if not game.sealed:
                raise OrbisError("illegal-entry", Message("Only a sealed game has such entries."))
            return game, event
        case _:
            assert_never(entry)


def _has_left_format_1(game: Game) -> bool:
    return any(version_of_entry(event.entry) > FIRST_VERSION for event in game.events)


def check_time(time: str) -> None:
    try:
        real = 1970 <= datetime.fromisoformat(time).year < 9000
    except ValueError:
        real = False
    if not real:
        raise OrbisError("illegal-entry", Message("{time} is no date.", time=time))


def _author_of(game: Game, entry: Entry) -> int:
    seat = game.seat_named(entry.player)
    if seat is None:
        raise OrbisError("altered", Message("It names {name}, who is not in this game.", name=entry.player))
    return game.signer_at(game.position) if isinstance(entry, TurnEntry) else seat


def _checked_signer(game: Game, entry: Entry, author: int) -> int:
    is_cancellation = isinstance(entry, CancelEntry)
    if not game.sealed or (is_cancellation and not game.joins):
        if entry.signature:
            raise OrbisError("illegal-entry", Message("It has a signature, in a game that has no keys."))
        return author
    if game.unjoined and not is_cancellation:
        raise OrbisError("bad-signature", Message("It was made before everyone had joined."))
    for seat, key in _signers(game, entry, author):
        if key and is_signed(key, signed_for(entry.hash), entry.signature):
            return seat
    fault = Message("The signature of {name} is missing or wrong.", name=game.seats[author].name)
    raise OrbisError("bad-signature", fault)


def _signers(game: Game, entry: Entry, author: int) -> list[tuple[int, str | None]]:
    """Who may have signed the entry, and with which key."""
    if isinstance(entry, RekeyEntry):
        return [(author, entry.key)]
    if isinstance(entry, GrantEntry):
        agreed = {consent.player for consent in entry.request.consents}
        others = [(seat, game.seats[seat].key) for seat in game.people if game.seats[seat].name in agreed]
        return [(author, entry.request.key), *others]
    return [(author, game.seats[author].key)]
