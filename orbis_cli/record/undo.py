"""What an undo takes back."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Sentences
from orbis_cli.record.game import Event, Game, Turn
from orbis_cli.record.save import UndoEntry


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
    if game.sealed:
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
    if game.sealed:
        return game.furthest_turn > game.position.turn
    return any(turn.move.cell is not None for turn in undone)


def with_undo(game: Game, event: Event, entry: UndoEntry) -> tuple[Game, Event]:
    try:
        undone = turns_to_undo(game)
    except OrbisError as refusal:
        fault = Sentences(Message("It is an undo that cannot be made."), refusal.cause)
        raise OrbisError("illegal-entry", fault) from None
    back_to = undone[0].found.turn
    expected = (undone[0].author, back_to, refill_was_seen(game, undone))
    if (event.author, entry.back_to, entry.seen) != expected:
        mismatch = Message("It is an undo of something other than that player's last turn.")
        raise OrbisError("illegal-entry", mismatch)
    standing = game.turns[: -len(undone)]
    game = game._replace(position=undone[0].found, turns=standing)
    return game, event._replace(undone=undone)
