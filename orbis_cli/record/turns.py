"""Playing the log entry of a turn, and that of an undo."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Sentences
from orbis_cli.notation.read import read_logged_move
from orbis_cli.record.draws import mix_with, turned_up, with_refill
from orbis_cli.record.game import SEEDED, Event, Game, Turn
from orbis_cli.record.keys import is_link
from orbis_cli.record.save import TurnEntry, UndoEntry
from orbis_cli.record.sides import is_sound
from orbis_cli.rules.turn import play


def with_turn(game: Game, event: Event, entry: TurnEntry) -> tuple[Game, Event]:
    _check_player(game, entry)
    found = game.position
    mix = _checked_mix(game, event, entry) if game.draws.face_down else ""
    before = turned_up(game, mix) if mix else found
    try:
        move = read_logged_move(entry.move)
        after = play(before, move)
    except OrbisError as refusal:
        fault = Sentences(Message("'{move}' breaks the rules.", move=entry.move), refusal.cause)
        raise OrbisError("illegal-entry", fault) from None
    automatic = game.seats[found.seat].bot is not None
    turn = Turn(entry, move, found, before, after, automatic, event.author, mix)
    furthest = max(game.furthest_turn, entry.turn)
    game = with_refill(game, entry, after)._replace(turns=(*game.turns, turn), furthest_turn=furthest)
    return game, event._replace(turn=turn)


def _check_player(game: Game, entry: TurnEntry) -> None:
    seat = game.seats[game.position.seat]
    if game.over or (entry.turn, entry.player) != (game.position.turn + 1, seat.name):
        raise OrbisError("illegal-entry", Message("It is out of turn."))
    if seat.bot and not entry.bot:
        raise OrbisError("illegal-entry", Message("{name} is played by a bot.", name=seat.name))
    if entry.left and not all(is_sound(game, side) for side in entry.left):
        raise OrbisError("illegal-entry", Message("What it says of another side of a fork is not so."))
    if entry.by == seat.name and game.draws != SEEDED:
        fault = Message("{helper} cannot play for {name}.", helper=entry.by, name=seat.name)
        raise OrbisError("illegal-entry", fault)


def _checked_mix(game: Game, event: Event, entry: TurnEntry) -> str:
    signer = game.seats[event.author]
    if not entry.link or not is_link(signer.key, signer.chain, entry.turn, entry.link):
        fault = Message(
            "The secret value by which {name} draws a tile is missing or wrong.", name=signer.name
        )
        raise OrbisError("bad-signature", fault)
    return mix_with(game, entry.link)


def turns_to_undo(game: Game) -> tuple[Turn, ...]:
    """A person's last turn, with the bots' turns that entered the save together with it."""
    turns = game.turns
    if game.called_off:
        raise OrbisError("cannot-undo", Message("The game was called off, which cannot be taken back."))
    if game.over and not game.position.over:
        raise OrbisError("cannot-undo", Message("The game ended by resignation, which cannot be taken back."))
    if not turns:
        raise OrbisError("cannot-undo", Message("There is no turn to take back yet."))
    if all(turn.automatic for turn in turns):
        raise OrbisError("cannot-undo", Message("Only bots have played so far, and their turns stay."))
    start = len(turns) - 1
    if game.draws.face_down:
        while start and turns[start - 1].automatic:
            start -= 1
    else:
        while turns[start].automatic:
            start -= 1
    owner = game.seats[turns[start].author]
    if owner.bot:
        cause = Message("The last turn is that of {name}, who has left the game.", name=owner.name)
        raise OrbisError("cannot-undo", cause)
    if start < game.undo_floor:
        cause = Message(
            "A seat has changed hands or keys since that turn. Playing it again would draw another tile."
        )
        raise OrbisError("cannot-undo", cause)
    return turns[start:]


def refill_was_seen(game: Game, undone: tuple[Turn, ...]) -> bool:
    if game.draws.face_down:
        return game.furthest_turn > game.position.turn
    return any(turn.move.cell is not None for turn in undone)


def with_undo(game: Game, event: Event, entry: UndoEntry) -> tuple[Game, Event]:
    try:
        undone = turns_to_undo(game)
    except OrbisError as refusal:
        fault = Sentences(Message("It is an undo that cannot be made."), refusal.cause)
        raise OrbisError("illegal-entry", fault) from None
    back_to = undone[0].found.turn
    # Only its maker can know that a face-down tile could be seen on that computer.
    seen = refill_was_seen(game, undone) or (game.draws.face_down and entry.seen)
    if (event.author, entry.back_to, entry.seen) != (undone[0].author, back_to, seen):
        mismatch = Message("It is an undo of something other than that player's last turn.")
        raise OrbisError("illegal-entry", mismatch)
    standing = game.turns[: -len(undone)]
    game = game._replace(position=undone[0].found, turns=standing)
    return game, event._replace(undone=undone)
