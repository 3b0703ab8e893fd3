"""Checking and playing a log entry. New entries and those read from a file take the same path."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from orbis_cli import limits
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.digest import hash_of, signed_for
from orbis_cli.record.draws import with_first_market
from orbis_cli.record.game import Event, Game, Seat
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.origin import position_of
from orbis_cli.record.retired import check_consents_belong, with_retired_entry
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
    is_date,
)
from orbis_cli.record.seating import with_cancellation, with_grant, with_joins, with_resignation, with_return
from orbis_cli.record.turns import with_turn, with_undo


def opening(setup: SaveFile, joins: Iterable[Join] = (), consents: Iterable[RetiredConsent] = ()) -> Game:
    edition = pieces_of(setup.edition)
    position = position_of(setup.origin or Origin(), edition, len(setup.players))
    seats = tuple(Seat(player.name, player.email, player.bot) for player in setup.players)
    in_order = tuple(sorted(consents, key=lambda consent: (consent.request, consent.player)))
    return with_joins(with_first_market(Game(setup, edition, seats, position, "", consents=in_order)), joins)


def replay(
    setup: SaveFile, joins: Iterable[Join], consents: Iterable[RetiredConsent], log: Iterable[Entry]
) -> Game:
    game = opening(setup, joins, consents)
    for entry in log:
        game = advance(game, entry)
    check_consents_belong(game)
    return game


def append(game: Game, entry: Entry, keys: Keys | None = None) -> Game:
    """Hash a new entry, sign it if there are keys, and play it."""
    if len(game.events) >= limits.LOG_ENTRIES:
        raise OrbisError(
            "too-big",
            Message("The log is full at {most:,} entries.", most=limits.LOG_ENTRIES),
            remedy=Remedy("Start a new game: {command}", command=Command("new", "NAME.json")),
        )
    entry_hash = hash_of(entry, game.head, game.seats[_author_of(game, entry)].grant)
    signature = keys.sign(signed_for(entry_hash)) if keys else entry.signature
    return advance(game, entry.model_copy(update={"hash": entry_hash, "signature": signature}))


def advance(game: Game, entry: Entry) -> Game:
    author = _author_of(game, entry)
    if entry.hash != hash_of(entry, game.head, game.seats[author].grant):
        fault = Message("It does not match its hash, so it was edited or an entry before it is gone.")
        raise OrbisError("altered", fault)
    author = _checked_signer(game, entry, author)
    check_time(entry.time)
    if game.seats[author].bot and not isinstance(entry, TurnEntry | ReturnEntry):
        raise OrbisError("illegal-entry", Message("{name} is played by a bot.", name=entry.player))
    game, event = _with_effect(game, Event(entry, author, game.stage))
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
        case HandoverEntry() | RekeyEntry() | SwitchEntry():
            return with_retired_entry(game, event, entry)
        case _:
            assert_never(entry)


def check_time(time: str) -> None:
    if not is_date(time):
        raise OrbisError("illegal-entry", Message("{time} is no date.", time=time))


def _author_of(game: Game, entry: Entry) -> int:
    seat = game.seat_named(entry.player)
    if seat is None:
        raise OrbisError("altered", Message("It names {name}, who is not in this game.", name=entry.player))
    return game.signer_at(game.position) if isinstance(entry, TurnEntry) else seat


def _checked_signer(game: Game, entry: Entry, author: int) -> int:
    is_cancellation = isinstance(entry, CancelEntry)
    if not game.draws.needs_keys or (is_cancellation and not game.joins):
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


def resumed(opening: Game, log: Sequence[Entry], known: Game | None) -> Game:
    """The game after those first entries of `log` that `known` has too, which need no second replay.

    Whole entries are compared, not their hashes: an edited entry still carries its old hash.
    """
    if known is None or (known.setup, known.joins) != (opening.setup, opening.joins):
        return opening
    shared = 0
    for entry, event in zip(log, known.events, strict=False):
        if entry != event.entry or not _same_consents(opening, known, entry.hash):
            break
        shared += 1
    return known.as_of(shared).without_sets()._replace(consents=opening.consents)


def _same_consents(one: Game, other: Game, request: str) -> bool:
    ones = [consent for consent in one.consents if consent.request == request]
    others = [consent for consent in other.consents if consent.request == request]
    return ones == others
