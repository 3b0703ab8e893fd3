"""The master bot's best moves, and what each is worth."""

from typing import TYPE_CHECKING, NamedTuple

from orbis_cli.analysis.judging import budget, figure, judge, loss_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.phase import Joining
from orbis_cli.record.sight import Sight
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position

if TYPE_CHECKING:
    from orbis_cli.bots.master.judge import Judged

_ALTERNATIVES = 2


class Option(NamedTuple):
    move: Move
    loss: float  # in points of final lead, against the best move


class Hint(NamedTuple):
    position: Position
    names: tuple[str, ...]
    options: tuple[Option, ...]  # the best first
    lead: float  # what the mover can expect after the best move
    played: Option | None

    @property
    def player(self) -> str:
        return self.names[self.position.seat]


def hint(sight: Sight, steps: int | None = None, played: Move | None = None) -> Hint:
    """`played` is the move that was made, if the sight is of an earlier turn."""
    _check_open(sight)
    position = sight.position
    ranked = judge(position, budget(steps), played)
    best = ranked[0]
    options = {each.move: Option(each.move, loss_of(each, best, position.seat)) for each in ranked}
    return Hint(
        position,
        tuple(seat.name for seat in sight.game.seats),
        tuple(options[each.move] for each in _varied(ranked)[: _ALTERNATIVES + 1]),
        figure(best.leads[position.seat]),
        options[played] if played else None,
    )


def _check_open(sight: Sight) -> None:
    if sight.over:
        another = Remedy("Start another with: {command}", command=Command("new"))
        cause = Message("The game is over, so there is no move to suggest.")
        raise OrbisError("game-over", cause, "end", remedy=another)
    if isinstance(sight.phase, Joining):
        raise OrbisError(
            "face-down", Message("A hint needs the market, which is dealt once everyone has joined.")
        )
    if None in sight.position.market:
        cause = Message(
            "A hint needs the whole market, and only {name}'s machine can turn it up.",
            name=sight.game.seats[sight.game.signer_at(sight.position)].name,
        )
        raise OrbisError("face-down", cause)


def _varied(ranked: "list[Judged]") -> "list[Judged]":
    """Another tile or god teaches more than the same tile in another slot, so those come first."""
    firsts: dict[int | str | None, Judged] = {}
    for option in ranked:
        firsts.setdefault(option.move.piece, option)
    return [*firsts.values(), *(option for option in ranked if firsts[option.move.piece] is not option)]
