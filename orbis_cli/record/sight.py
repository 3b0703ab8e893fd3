"""A game as one reader sees it. Whatever draws a game takes a sight, and whatever writes one a `Game`."""

from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Plural, Remedy
from orbis_cli.record.game import Event, Game, Turn
from orbis_cli.record.phase import Over, Phase, ToMove, playable
from orbis_cli.rules.position import Position


class Sight(NamedTuple):
    game: Game  # always the record, so the hash is always the save's
    position: Position  # what this reader may see
    pending: tuple[Event, ...] = ()  # bots' turns or a dry run, not yet in the log
    private: bool = False  # it shows what the others cannot see yet
    current: bool = True  # it can be played on: it is neither an earlier turn nor a dry run

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.game.events, *self.pending)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return (*self.game.turns, *(event.turn for event in self.pending if event.turn))

    @property
    def phase(self) -> Phase:
        return self.game.phase_at(self.position)

    @property
    def over(self) -> bool:
        return isinstance(self.phase, Over)

    @property
    def mover_chooses(self) -> bool:
        """Whether a person is to choose in this very position, with no bot's turn before theirs."""
        due = playable(self.phase)
        return isinstance(due, ToMove) and due.seat == self.position.seat

    @property
    def winners(self) -> tuple[int, ...]:
        phase = self.phase
        return phase.winners if isinstance(phase, Over) else ()

    def bot_turns(self, seat: int) -> int:
        """How many of a person's turns a bot has played."""
        if self.game.setup.players[seat].bot:
            return 0
        return sum(turn.entry.bot is not None for turn in self.turns[seat :: len(self.game.seats)])


def public_sight(game: Game) -> Sight:
    """What everyone may see."""
    return Sight(game, game.position)


def sight_after(game: Game, turns: int) -> Sight:
    """After so many of the turns that stand, with the refill that the next turn made public."""
    played = len(game.turns)
    if not 0 <= turns <= played:
        raise OrbisError(
            "no-such-turn",
            Plural("This game has had {count} turn.", "This game has had {count} turns.", played),
            remedy=Remedy("Give --at 0 to {last}.", last=played),
        )
    if turns == played:
        return public_sight(game)
    earlier = game.as_of(game.entries_through(game.turns[:turns]))
    return Sight(earlier, game.turns[turns].before, current=False)
