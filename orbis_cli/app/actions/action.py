"""What every action takes and gives."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from orbis_cli.app.actions.actor import Actor
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Remedy, Words
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.story import game_over


class Effect(NamedTuple):
    game: Game
    remarks: tuple[Words, ...] = ()
    warnings: tuple[Words, ...] = ()
    question: Words | None = None  # what a terminal asks before the change is made
    claim: tuple[str, tuple[str, ...]] | None = None  # a seat to hold from now on, with any new secrets
    is_awaited: bool = False  # the others wait for this change, although it is no turn
    afterthought: Remedy | None = None  # what can be done once the change is real, so not after a dry run


class Action(ABC):
    rests_on_the_board = True  # the player must have seen the game as it is

    @abstractmethod
    def apply(self, game: Game, actor: Actor) -> Effect:
        """Check that the actor may do this now, and do it. Bots that answer are left to the caller."""


def require_running(game: Game) -> None:
    if game.over:
        remedy = Remedy("Start another with: {command}", command=Command("new", "NAME.json"))
        raise OrbisError("game-over", game_over(public_sight(game)), "end", remedy)
