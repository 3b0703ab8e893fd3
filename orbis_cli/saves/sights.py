"""How much of a game the person at this machine may see."""

from orbis_cli.record.draws import movers_position
from orbis_cli.record.game import Game
from orbis_cli.record.phase import ToMove, playable
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import level_due, with_bot_turns


def sight_for(game: Game, actor: Actor) -> Sight:
    """A sealed game is turned up for its next mover, if that is who sits here and nobody else."""
    named, due = actor.named_seat(game), playable(game.phase)
    if not game.draws.face_down or not isinstance(due, ToMove):
        return public_sight(game)
    keys = actor.held.keys_of(game, due.seat)
    looking = actor.held.seats_in(game) if named is None else (named,)
    if keys is None or looking != (due.seat,):
        return public_sight(game)
    ahead = with_bot_turns(game, actor.now, keys)
    if level_due(ahead):
        return public_sight(game)
    return Sight(game, movers_position(ahead, keys), ahead.events[len(game.events) :], private=True)


def dry_run_sight(game: Game, would_be: Game) -> Sight:
    """Short of the refill, or a dry run would show the next tile."""
    return Sight(game, would_be.turns[-1].after, would_be.events[len(game.events) :], current=False)
