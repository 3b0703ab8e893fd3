"""A hint as text and as JSON."""

from collections.abc import Sequence
from typing import TypedDict

from orbis_cli.analysis.hint import Hint, Option
from orbis_cli.messages import Lines, Message, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.render.reasons import ESTIMATES, LEAST_SHOWN, at_once, bullets, faults, merits, percent


class OptionData(TypedDict):
    move: str
    loss: float
    chance: float
    reasons: list[str]


class HintData(OptionData):
    alternatives: list[OptionData]
    turn: int
    player: str
    lead: float
    played: OptionData | None


def hint_data(hint: Hint) -> HintData:
    reasons = hint_reasons(hint)

    def data(option: Option) -> OptionData:
        why = list(map(str, reasons[option]))
        return {"move": write_move(option.move), "loss": option.loss, "chance": option.chance, "reasons": why}

    return {
        **data(hint.options[0]),
        "alternatives": list(map(data, hint.options[1:])),
        "turn": hint.position.turn + 1,
        "player": hint.player,
        "lead": hint.lead,
        "played": data(hint.played) if hint.played else None,
    }


def hint_reasons(hint: Hint) -> dict[Option, list[Words]]:
    """What is wrong with each clearly worse move, and what the best does better."""
    options = [*hint.options, *filter(None, [hint.played])]
    reasons = {
        option: faults(option.why, hint.names) if option.why else at_once(hint.position, option.move)
        for option in options
    }
    if hint.merit:
        reasons[options[0]] = merits(hint.merit, hint.names)
    return reasons


def hint_listing(hint: Hint) -> str:
    reasons = hint_reasons(hint)
    best, *others = hint.options
    lines = [Term("hint", "Best: {move}", move=write_move(best.move)), bullets(reasons[best])]
    for other in others:
        heading = Term("hint", "Or: {move} ({worth})", move=write_move(other.move), worth=_worth(other))
        lines += [heading, bullets(reasons[other])]
    if hint.played:
        lines.append(_played(hint, hint.played, reasons[hint.played]))
    chance = Message("The chance to win is then {chance}.", chance=percent(best.chance))
    return str(Lines(*lines, _outlook(hint.player, hint.lead), chance, ESTIMATES))


def _outlook(name: str, lead: float) -> Words:
    if abs(lead) < LEAST_SHOWN:
        return Message("After the best move {name} can expect to end about level.", name=name)
    if lead > 0:
        return Message(
            "After the best move {name} can expect to end {lead:.1f} points ahead.", name=name, lead=lead
        )
    return Message(
        "After the best move {name} can expect to end {lag:.1f} points behind.", name=name, lag=-lead
    )


def _played(hint: Hint, played: Option, reasons: Sequence[Words]) -> Words:
    if played == hint.options[0]:
        return Message("{name} played the best move.", name=hint.player)
    heading = Message(
        "{name} played: {move} ({worth})",
        name=hint.player,
        move=write_move(played.move),
        worth=_worth(played),
    )
    return heading if played in hint.options else Lines(heading, bullets(reasons))


def _worth(option: Option) -> Words:
    if not option.why:
        return Term("worth of a move", "about as good")
    return Term(
        "worth of a move",
        "about {loss:.1f} points worse, {chance} to win",
        loss=option.loss,
        chance=percent(option.chance),
    )
