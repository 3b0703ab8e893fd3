"""The master bot's best moves, and what each is worth."""

from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from orbis_cli.analysis.causes import Comparison, compared, line_of
from orbis_cli.analysis.judging import budget, figure, is_clearly_worse, judge, loss_of, shares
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
    chance: float  # the mover's, to win
    why: Comparison | None  # against the best move, if this one is clearly worse


class Hint(NamedTuple):
    position: Position
    names: tuple[str, ...]
    options: tuple[Option, ...]  # the best first
    lead: float  # what the mover can expect after the best move
    played: Option | None
    merit: Comparison | None  # of the best move, against one that is clearly worse

    @property
    def player(self) -> str:
        return self.names[self.position.seat]


def hint(sight: Sight, steps: int | None = None, played: Move | None = None) -> Hint:
    """`played` is the move that was made, if the sight is of an earlier turn."""
    _check_open(sight)
    position, seat, steps = sight.position, sight.position.seat, budget(steps)
    best, *_ = ranked = judge(position, steps, played)
    line = cache(partial(line_of, position, steps=steps))

    @cache
    def option(judged: "Judged") -> Option:
        loss, why = loss_of(judged, best, seat), None
        if is_clearly_worse(judged, best, seat, steps):
            why = compared(position, line(best.move), line(judged.move), loss)
        return Option(judged.move, loss, shares(judged.chances)[seat], why)

    varied = _varied(ranked)
    listed, made = varied[: _ALTERNATIVES + 1], [each for each in ranked if each.move == played]
    worse = (each for each in [*made, *varied] if is_clearly_worse(each, best, seat, steps))
    return Hint(
        position,
        tuple(each.name for each in sight.game.seats),
        tuple(map(option, listed)),
        figure(best.leads[seat]),
        option(made[0]) if made else None,
        next((option(each).why for each in worse), None),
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
