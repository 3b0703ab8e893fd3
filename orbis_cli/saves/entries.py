"""Making log entries: a turn, the turns of bots, and the grant of a request that all have agreed to."""

from collections.abc import Sequence
from pathlib import Path

from orbis_cli import limits
from orbis_cli.analysis.judging import bots_move
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.notation.write import write_move
from orbis_cli.record.beside import with_hosting
from orbis_cli.record.chains import next_link
from orbis_cli.record.draws import movers_position
from orbis_cli.record.game import Game, PendingRequest, counted_consents
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.save import GrantEntry, LeftSide, TurnEntry
from orbis_cli.record.seat_names import seat_called
from orbis_cli.record.seating import STAND_IN_BOT
from orbis_cli.rules.move import Move
from orbis_cli.saves.actions.action import Claim
from orbis_cli.text import composed, plain


def with_move(
    game: Game,
    move: Move,
    now: str,
    keys: Keys | None,
    note: str | None = None,
    by: str | None = None,
    bot: str | None = None,
    left: Sequence[LeftSide] = (),
    via: str | None = None,
    chains: Sequence[str] = (),
) -> Game:
    """`chains` are the secrets from which a chained game's link may come."""
    number = game.position.turn + 1
    link, new_chain = next_link(game, chains) if chains else (keys.link(number) if keys else None, False)
    # Every field is checked already, and validating would cost each move the building of one more model.
    entry = TurnEntry.model_construct(
        kind="turn",
        player=game.seats[game.position.seat].name,
        time=now,
        turn=number,
        move=write_move(move),
        by=by,
        bot=bot,
        note=note,
        via=via,
        left=list(left),
        link=link,
        new_chain=new_chain,
    )
    return append(game, entry, keys)


def checked_note(note: str | None) -> str | None:
    note = composed(plain(note or "").strip())
    if len(note) > limits.NOTE_LENGTH:
        cause = Message(
            "A note has at most {most:,} characters, not {length:,}.",
            most=limits.NOTE_LENGTH,
            length=len(note),
        )
        raise OrbisError("usage", cause, remedy=Remedy("Shorten it."))
    return note or None


def with_bots_move(
    game: Game,
    level: str,
    now: str,
    keys: Keys | None,
    by: str | None = None,
    left: Sequence[LeftSide] = (),
    chains: Sequence[str] = (),
) -> Game:
    move = bots_move(movers_position(game, keys), level)
    return with_move(game, move, now, keys, by=by, bot=level, left=left, chains=chains)


def with_bot_turns(game: Game, now: str, keys: Keys | None = None) -> Game:
    """Up to a person's turn, or that of a bot which this program lacks."""
    while (level := level_due(game)) and _is_known(level):
        game = with_bots_move(game, level, now, keys)
    return game


def with_bot_answers(game: Game, now: str) -> Game:
    """In an open game bots answer at once. In a sealed one they wait for the next person's link."""
    return game if game.draws.face_down else with_bot_turns(game, now)


def level_due(game: Game) -> str | None:
    """The level of the bot whose turn is the very next, if it is a bot's."""
    return None if game.over else game.seats[game.position.seat].bot


def lacking_bot(game: Game, file: Path) -> OrbisError | None:
    """Why the bot whose turn is next cannot play here, if it cannot."""
    level = level_due(game)
    if level is None or _is_known(level):
        return None
    name = game.seats[game.position.seat].name
    return OrbisError(
        "no-such-bot",
        Message("It is the turn of {name}, and this program has no bot '{level}'.", name=name, level=level),
        remedy=Remedy(
            "Pass the game to someone whose program has it, or let another bot play this turn: {command}",
            command=Command("auto", file, "--bot", STAND_IN_BOT),
        ),
    )


def _is_known(level: str) -> bool:
    from orbis_cli.bots.levels import knows_bot

    return knows_bot(level)


def with_grant_of(game: Game, request: PendingRequest, now: str, keys: Keys | None) -> Game:
    record = request.record.model_copy(update={"consents": counted_consents(game, request.record)})
    return append(game, GrantEntry(kind="grant", player=record.player, time=now, request=record), keys)


def with_agreed_requests_granted(game: Game, held: HeldSeats) -> Game:
    """Where consents crossed, or the one who had yet to agree has left, nobody was the last to agree.

    Several machines may then do this at once. They make the same entries, since those take their time from
    the log, and a signature is no part of a hash.
    """
    for _ in game.requests:
        for request in game.waiting:
            keys = None if request.missing else keys_to_grant(game, request, held)
            if not request.missing and (keys or not game.draws.needs_keys):
                game = with_bot_answers(with_grant_of(game, request, game.last_time, keys), game.last_time)
                break
    return game


def keys_to_grant(game: Game, request: PendingRequest, held: HeldSeats) -> Keys | None:
    """Those of anyone who asked or agreed."""
    others = (held.keys_of(game, seat) for seat in game.people if seat not in request.subjects)
    return next(filter(None, (held.keys_of(game, request.asker, request.new_key), *others)), None)


def with_host_named(game: Game, held: HeldSeats, claims: Sequence[Claim] = ()) -> Game:
    """A host who comes to play a seat hosts under that seat's name from then on."""
    claimed = {claim.name: claim.mark for claim in claims}
    names = [*game.names(held.seats_in(game)), *claimed]
    own = [name for name in names if not claimed.get(name)]
    for hosting in held.hostings_in(game):
        if own and hosting.host not in own:
            keys = held.keys_of(game, seat_called(game, hosting.player))
            game = with_hosting(game, hosting.model_copy(update={"host": own[0]}), keys)
    return game
