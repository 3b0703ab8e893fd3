"""A game as one reader sees it. Whatever draws a game takes a sight, and whatever writes one a `Game`."""

from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Plural, Remedy
from orbis_cli.record.game import Event, Game, Turn
from orbis_cli.record.phase import Over, Phase, mover_among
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
        return mover_among([self.position.seat], self.phase) is not None

    def is_to_move(self, seat: int) -> bool:
        return self.mover_chooses and seat == self.position.seat

    @property
    def winners(self) -> tuple[int, ...]:
        phase = self.phase
        return phase.winners if isinstance(phase, Over) else ()

    def bot_turns(self, seat: int) -> int:
        """How many of a person's turns a bot has played."""
        if self.game.setup.players[seat].bot:
            return 0
        return sum(turn.entry.bot is not None for turn in self.turns_of(seat))

    def turns_of(self, seat: int) -> list[Turn]:
        return [turn for turn in self.turns if turn.before.seat == seat]

    @property
    def last_move(self) -> str | None:
        """At a study's start, the move that led there."""
        if turns := self.turns:
            return turns[-1].entry.move
        origin = self.game.setup.origin
        return origin.moves[-1] if origin and origin.moves else None


def public_sight(game: Game) -> Sight:
    """What everyone may see."""
    return Sight(game, game.position)


def sight_at(game: Game, turn: int) -> Sight:
    """After the turn with that number, as --at gives it."""
    return sight_after(game, turn - game.start)


def sight_after(game: Game, turns: int) -> Sight:
    """After so many of `game.turns`, with the refill that the next turn made public."""
    played = len(game.turns)
    if not 0 <= turns <= played:
        raise _no_such_turn(game, game.position.turn)
    if turns == played:
        return public_sight(game)
    earlier = game.as_of(game.entries_through(game.turns[:turns]))
    return Sight(earlier, game.turns[turns].before, current=False)


def require_known_turn(game: Game, turn: int) -> None:
    """As `sight_at` checks, but the refusal offers only turns after which there is a move to make."""
    if not game.start <= turn <= game.position.turn:
        raise _no_such_turn(game, min(game.position.turn, game.position.last_turn - 1))


def _no_such_turn(game: Game, latest: int) -> OrbisError:
    first, last = game.start, game.position.turn
    if first:
        cause = Message("This study began after turn {first}, and is at turn {last}.", first=first, last=last)
        remedy = Remedy("Give --at {first} to {last}.", first=first, last=latest)
        return OrbisError("no-such-turn", cause, remedy=remedy)
    return OrbisError(
        "no-such-turn",
        Plural("This game has had {count} turn.", "This game has had {count} turns.", last),
        remedy=Remedy("Give --at 0 to {last}.", last=latest),
    )


def step_of(sight: Sight, turns: int) -> Sight:
    """After so many of the sight's turns, those that are not yet in the log included."""
    logged = len(sight.game.turns)
    if turns >= len(sight.turns):
        return sight
    if turns < logged:
        return sight_after(sight.game, turns)
    return Sight(sight.game, sight.turns[turns].before, sight.pending[: turns - logged], current=False)
