"""What an undo takes back."""

from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Game, Turn


def turns_to_undo(game: Game) -> tuple[Turn, ...]:
    """A person's last turn, with the bots' turns that entered the save together with it."""
    turns = game.turns
    if game.over and not game.position.over:
        raise OrbisError("cannot-undo", "The game ended by resignation, which cannot be taken back.")
    if all(turn.automatic for turn in turns):
        raise OrbisError("cannot-undo", "There is no turn to take back yet.")
    start = len(turns) - 1
    if game.sealed:
        while start and turns[start - 1].automatic:
            start -= 1
    else:
        while turns[start].automatic:
            start -= 1
    owner = game.seats[turns[start].author]
    if owner.bot:
        raise OrbisError("cannot-undo", f"The last turn is that of {owner.name}, who has left the game.")
    if start < game.undo_floor:
        message = (
            "A seat has changed hands or keys since that turn. Playing it again would draw another tile."
        )
        raise OrbisError("cannot-undo", message)
    return turns[start:]


def refill_was_seen(game: Game, undone: tuple[Turn, ...]) -> bool:
    if game.sealed:
        return game.furthest_turn > len(game.turns)
    return any(turn.move.cell is not None for turn in undone)
