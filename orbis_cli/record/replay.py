"""Checking and playing a log entry. New entries and those read from a file take the same path."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.record import limits
from orbis_cli.record.consent import STAND_IN_BOT, closed_to_undo, with_joins, with_request
from orbis_cli.record.digest import digest
from orbis_cli.record.draws import mix_with, seeded_deal, seeded_refill, turned_up
from orbis_cli.record.edition import pieces_of
from orbis_cli.record.game import Event, Game, Seat, Turn
from orbis_cli.record.keys import Keys, is_link, is_signed
from orbis_cli.record.save import (
    Consent,
    Entry,
    HandoverEntry,
    Join,
    RekeyEntry,
    ResignEntry,
    SaveFile,
    TurnEntry,
    UndoEntry,
)
from orbis_cli.record.undo import refill_was_seen, turns_to_undo
from orbis_cli.rules.position import set_up
from orbis_cli.rules.turn import play


def opening(setup: SaveFile, joins: Iterable[Join] = (), consents: Iterable[Consent] = ()) -> Game:
    edition = pieces_of(setup.edition)
    position = set_up(edition, len(setup.players))
    if setup.seed is not None:
        position = seeded_deal(position, edition, setup.seed)
    seats = tuple(Seat(player.name, player.email, player.bot) for player in setup.players)
    in_order = tuple(sorted(consents, key=lambda consent: (consent.request, consent.player)))
    return with_joins(Game(setup, edition, seats, position, head="", consents=in_order), joins)


def replay(setup: SaveFile, joins: Iterable[Join], consents: Iterable[Consent], log: Iterable[Entry]) -> Game:
    game = opening(setup, joins, consents)
    for entry in log:
        game = advance(game, entry)
    check_consents_belong(game)
    return game


def prefix(game: Game, entries: int) -> Game:
    """The game as it stood after so many log entries."""
    return game.as_of(entries)


def consents_to(log: Sequence[Entry], consents: Iterable[Consent]) -> list[Consent]:
    requests = {entry.hash for entry in log if isinstance(entry, RekeyEntry | HandoverEntry)}
    return [consent for consent in consents if consent.request in requests]


def check_consents_belong(game: Game) -> None:
    if game.consents and len(consents_to(game.log, game.consents)) != len(game.consents):
        raise OrbisError("altered", "a consent belongs to no request in the log")


def append(game: Game, entry: Entry, keys: Keys | None = None) -> Game:
    """Hash a new entry, sign it if there are keys, and play it."""
    if len(game.events) >= limits.LOG_ENTRIES:
        raise OrbisError("too-big", f"The log is full at {limits.LOG_ENTRIES:,} entries. Start a new game.")
    entry_hash = _hash_of(game, entry, _author_of(game, entry))
    signature = keys.sign(digest("signed-entry", entry_hash)) if keys else entry.signature
    return advance(game, entry.model_copy(update={"hash": entry_hash, "signature": signature}))


def advance(game: Game, entry: Entry) -> Game:
    author = _author_of(game, entry)
    if entry.hash != _hash_of(game, entry, author):
        raise OrbisError(
            "altered", "it does not match its hash, so it was edited or an entry before it is gone"
        )
    _check_signature(game, entry, author)
    check_time(entry.time)
    event = Event(entry, author, game.stage)
    if game.requests:
        # Whoever acts with their own key is neither absent nor locked out.
        game = game._replace(
            requests=tuple(request for request in game.requests if request.subject != author)
        )
    if isinstance(entry, TurnEntry):
        game, event = _with_turn(game, event, entry)
    elif game.seats[author].bot:
        raise _illegal(f"{entry.player} is played by a bot")
    elif isinstance(entry, UndoEntry):
        game, event = _with_undo(game, event, entry)
    elif isinstance(entry, ResignEntry | HandoverEntry | RekeyEntry):
        game, event = _with_seat_change(game, event)
    elif not game.sealed:
        raise _illegal("only a sealed game has such entries")
    return game._replace(head=entry.hash, events=(*game.events, event))


def check_time(time: str) -> None:
    try:
        real = 1970 <= datetime.fromisoformat(time).year < 9000
    except ValueError:
        real = False
    if not real:
        raise _illegal(f"{time} is no date")


def _author_of(game: Game, entry: Entry) -> int:
    seat = game.seat_named(entry.player)
    if seat is None:
        raise OrbisError("altered", f"it names {entry.player}, who is not in this game")
    return game.acting_seat if isinstance(entry, TurnEntry) else seat


def _hash_of(game: Game, entry: Entry, author: int) -> str:
    content = entry.model_dump(exclude_defaults=True, exclude={"hash", "signature"})
    # A new key's entries cover the consents to it, so none can be swapped once its links are out.
    grant = "" if isinstance(entry, RekeyEntry) else game.seats[author].grant
    return digest("entry", game.head, content, grant)


def _check_signature(game: Game, entry: Entry, author: int) -> None:
    if not game.sealed:
        if entry.signature:
            raise _illegal("an open game has no signatures")
        return
    if game.unjoined:
        raise OrbisError("bad-signature", "it was made before everyone had joined")
    key = entry.key if isinstance(entry, RekeyEntry) else game.seats[author].key
    if not is_signed(key, digest("signed-entry", entry.hash), entry.signature):
        raise OrbisError("bad-signature", f"the signature of {game.seats[author].name} is missing or wrong")


def _with_turn(game: Game, event: Event, entry: TurnEntry) -> tuple[Game, Event]:
    found = before = game.position
    seat, signer, mix = game.seats[found.seat], game.seats[event.author], ""
    if game.over or (entry.turn, entry.player) != (found.turn + 1, seat.name):
        raise _illegal("it is out of turn")
    if seat.bot and not entry.bot:
        raise _illegal(f"{seat.name} is played by a bot")
    if entry.by and (game.sealed or game.seat_named(entry.by) is None):
        raise _illegal(f"{entry.by} cannot play for {seat.name}")
    if game.sealed:
        if not entry.link or not is_link(signer.key, signer.chain, entry.turn, entry.link):
            raise OrbisError("bad-signature", f"the link of {signer.name} is missing or wrong")
        mix = mix_with(game, entry.link)
        before = turned_up(game, mix)
    elif entry.link:
        raise _illegal("an open game has no links")
    try:
        move = read_move(entry.move)
        after = play(before, move)
    except OrbisError as refusal:
        raise _illegal(f"'{entry.move}' breaks the rules ({refusal.message.rstrip('.')})") from None
    turn = Turn(entry, move, found, before, after, seat.bot is not None, event.author, mix)
    position = after if game.setup.seed is None else seeded_refill(after, game.setup.seed)
    furthest = max(game.furthest_turn, entry.turn)
    game = game._replace(position=position, turns=(*game.turns, turn), furthest_turn=furthest)
    return game, event._replace(turn=turn)


def _with_undo(game: Game, event: Event, entry: UndoEntry) -> tuple[Game, Event]:
    try:
        undone = turns_to_undo(game)
    except OrbisError as refusal:
        raise _illegal(f"it is an undo that cannot be made ({refusal.message.rstrip('.')})") from None
    back_to = len(game.turns) - len(undone)
    if (event.author, entry.back_to, entry.seen) != (
        undone[0].author,
        back_to,
        refill_was_seen(game, undone),
    ):
        raise _illegal("it is an undo of something other than that player's last turn")
    requests = tuple(r for r in game.requests if not game.sealed or r.event.turns_before <= back_to)
    game = game._replace(position=undone[0].found, turns=game.turns[:back_to], requests=requests)
    return game, event._replace(undone=undone)


def _with_seat_change(game: Game, event: Event) -> tuple[Game, Event]:
    entry, author = event.entry, event.author
    if game.over:
        raise _illegal("the game was over")
    if isinstance(entry, HandoverEntry):
        subject = game.seat_named(entry.seat)
        if subject is None or subject == author or subject not in game.people:
            raise _illegal(f"the seat of {entry.seat} cannot be handed over")
        return with_request(game, event, subject)
    if isinstance(entry, RekeyEntry):
        if not game.sealed or any(entry.key == seat.key for seat in game.seats):
            raise _illegal("it is not a new key of a sealed game")
        return with_request(game, event, author)
    resigned = game.seats[author]._replace(resigned=True, bot=STAND_IN_BOT)
    # A request that waits for this player's consent can no longer be granted.
    requests = tuple(request for request in game.requests if author not in request.missing)
    return closed_to_undo(game.with_seat(author, resigned))._replace(requests=requests), event


def _illegal(reason: str) -> OrbisError:
    return OrbisError("illegal-entry", reason)
