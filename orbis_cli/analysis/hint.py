"""The master bot's best moves, with their worth and with reasons in a player's words."""

from typing import TYPE_CHECKING, Any

from orbis_cli.analysis.judging import budget, figure, judge, loss_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.notation.write import write_move
from orbis_cli.record.phase import Joining
from orbis_cli.record.sight import Sight
from orbis_cli.render.reasons import reasons_for
from orbis_cli.render.sentences.story import game_over, signer_name
from orbis_cli.rules.move import Move
from orbis_cli.saves.past import look_back
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session

if TYPE_CHECKING:
    from orbis_cli.bots.master.judge import Judged

_ALTERNATIVES = 2


def hint(sight: Sight, steps: int | None = None, played: Move | None = None) -> dict[str, Any]:
    """`played` is the move that was made, if the sight is of an earlier turn."""
    _check_open(sight)
    position = sight.position
    ranked = judge(position, budget(steps), played)
    best = ranked[0]
    listed = _varied(ranked)[: _ALTERNATIVES + 1]
    unlisted = [option for option in ranked if option.move == played and option not in listed]
    names = [seat.name for seat in sight.game.seats]
    reasons = reasons_for(position, [option.move for option in listed], names)
    for option in unlisted:
        for_played, for_best = reasons_for(position, [option.move, best.move], names)
        reasons.append(for_played)
        reasons[0] = list(dict.fromkeys([*for_best[:1], *reasons[0]]))
    told = {
        option.move: {
            "move": write_move(option.move),
            "loss": loss_of(option, best, position.seat),
            "reasons": list(map(str, why)),
        }
        for option, why in zip(listed + unlisted, reasons, strict=True)
    }
    return told[best.move] | {
        "alternatives": [told[option.move] for option in listed[1:]],
        "turn": position.turn + 1,
        "player": names[position.seat],
        "lead": figure(best.leads[position.seat]),
        "played": told[played] if played else None,
    }


def position_to_hint(session: Session, at: int | None, as_name: str | None) -> tuple[Report, Move | None]:
    """The game after `at` turns or as it is, and the move that was then made."""
    past = look_back(session, at, as_name, for_a_move=True)
    report = past or session.look(as_name)
    if report.sight.over and report.game.turns:
        last = report.game.turns[-1].before.turn
        remedies = [
            Remedy("Go through it: {command}", command=Command("review", session.path)),
            Remedy(
                "Or ask about an earlier turn: {command}", command=Command("hint", session.path, "--at", last)
            ),
        ]
        raise OrbisError("game-over", game_over(report.sight), "end", remedy=remedies)
    return report, _move_after(session, past.sight.position.turn) if past else None


def _move_after(session: Session, turns: int) -> Move | None:
    try:
        later = look_back(session, turns + 1) or session.look(public=True, shows=False)
    except OrbisError:
        return None  # the next entry is the save's bad one
    return later.game.turns[-1].move


def _check_open(sight: Sight) -> None:
    if sight.over:
        another = Remedy("Start another with: {command}", command=Command("new"))
        raise OrbisError("game-over", game_over(sight), "end", remedy=another)
    if isinstance(sight.phase, Joining):
        raise OrbisError(
            "face-down", Message("A hint needs the market, which is dealt once everyone has joined.")
        )
    if None in sight.position.market:
        cause = Message(
            "A hint needs the whole market, and only {name}'s machine can turn it up.",
            name=signer_name(sight),
        )
        raise OrbisError("face-down", cause)


def _varied(ranked: "list[Judged]") -> "list[Judged]":
    """Another tile or god teaches more than the same tile in another slot, so those come first."""
    firsts: dict[int | str | None, Judged] = {}
    for option in ranked:
        firsts.setdefault(option.move.piece, option)
    return [*firsts.values(), *(option for option in ranked if firsts[option.move.piece] is not option)]
