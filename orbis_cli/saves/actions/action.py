"""What every action takes and gives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.facts import Fact
from orbis_cli.messages import Command, Message, Names, Remedy
from orbis_cli.record.game import Game
from orbis_cli.record.pace import due_for, is_away
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.sayings import moment
from orbis_cli.render.sentences.story import game_over
from orbis_cli.saves.actions.actor import Actor


class Claim(NamedTuple):
    """A seat to hold from now on."""

    name: str
    secrets: tuple[str, ...] = ()  # any new ones
    mark: str | None = None  # if it is a guest's


class Change(NamedTuple):
    game: Game
    facts: Sequence[Fact] = ()
    claims: Sequence[Claim] = ()


Action = Callable[[Game, Actor], Change]
"""Checks that the actor may do this now, and does it. Bots that answer are left to the caller."""


def require_room(game: Game, code: str = "no-request") -> None:
    """For an entry that does not advance play."""
    if len(game.events) >= limits.LOG_ENTRIES - limits.ENTRIES_KEPT_FOR_THE_END:
        cause = Message("The log is nearly full, and its last entries are kept for finishing the game.")
        raise OrbisError(code, cause)


def require_running(game: Game) -> None:
    if game.over:
        remedy = Remedy("Start another with: {command}", command=Command("new", "NAME.json"))
        raise OrbisError("game-over", game_over(public_sight(game)), "end", remedy)


def require_time_up(game: Game, absent: Sequence[int], actor: Actor) -> None:
    """Where a pace is set, a handover waits until one of them has kept the game waiting for too long."""
    if game.setup.pace is None or game.unjoined:
        return
    holding_up = [seat for seat in absent if seat in (*game.awaited, game.signer_at(game.position))]
    times = [time for seat in holding_up if (time := due_for(game, seat))]
    names = Names(game.names(absent))
    if not times:
        cause = Message("The game does not wait for {names}, so their time is not up.", names=names)
    elif actor.now < min(times):
        cause = Message("The time of {names} is not up until {time}.", names=names, time=moment(min(times)))
    elif away := [seat for seat in absent if seat not in holding_up and is_away(game, seat, actor.now)]:
        cause = Message("The clock of {names} is stopped, as they are away.", names=Names(game.names(away)))
    else:
        return
    raise OrbisError("too-early", cause, remedy=Remedy("See: {command}", command=Command("status")))
