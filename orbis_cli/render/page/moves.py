"""The moves that the page offers, as data for its script."""

from collections.abc import Sequence
from pathlib import Path

from orbis_cli.compose.draft import decisions_in
from orbis_cli.compose.fill import fill
from orbis_cli.compose.outcome import Statements, outcome_of, score_told
from orbis_cli.compose.plans import Pick, Plan, plans_for
from orbis_cli.messages import Message, Names, Sentences, Term, Words
from orbis_cli.notation.write import clauses, write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.next_steps import move_command
from orbis_cli.rules.cubes import COLOURS, TRADE_RATE
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import colour_name
from orbis_cli.rules.position import Position

_ForScript = dict[str, object]  # written here, and read only by the page's script

_MOVE = "MOVE"
_PICK_LABELS = {
    "pay": Term("choice of cubes", "Pay"),
    "gain": Term("choice of cubes", "Gain"),
    "burn": Term("choice of cubes", "Burn"),
    "discard": Term("choice of cubes", "Discard"),
}
_CHANGES_TO_HAND = {"pay": -1, "gain": 1, "burn": 0, "discard": -1}


def moves_data(sight: Sight, moves: Sequence[Move], file: Path) -> _ForScript:
    position = sight.position
    plans: dict[str, list[Plan]] = {}  # the slot makes no difference to the cubes
    offers = []
    for move in moves:
        chosen = Move(move.cell, move.god, move.waste, move.slot)
        key = write_move(chosen._replace(slot=None))
        if key not in plans:
            plans[key] = plans_for(position, chosen)
        offers.append({**_offer(position, chosen, plans[key]), "plans": key})
    before, _, after = str(move_command(sight, file, _MOVE)).rpartition(_MOVE)
    return {
        "offers": offers,
        "plans": {key: [_plan(plan) for plan in group] for key, group in plans.items()},
        "command": [before, after],
        "colours": {colour: str(colour_name(colour)) for colour in COLOURS},
        "invitation": str(_invitation(moves)),
    }


def _invitation(moves: Sequence[Move]) -> Words:
    if not moves:
        return Message("Pick any tile, god or token to see what it does.")
    if all(move.god for move in moves):
        return Message("To make a move, pick a god.")
    if any(move.god for move in moves):
        return Message("To make a move, pick a market tile or a god.")
    return Message("To make a move, pick a market tile.")


def _offer(position: Position, chosen: Move, plans: Sequence[Plan]) -> _ForScript:
    usual = plans[0].move
    can_decline = any(plan.move.skip != usual.skip for plan in plans)
    ways = [chosen, chosen._replace(skip=True)] if can_decline else [chosen]
    return {
        "piece": f"god:{chosen.god}" if chosen.cell is None else f"cell:{CELL_NAMES[chosen.cell]}",
        "slot": chosen.slot,
        "waste": chosen.waste,
        "label": str(_label(chosen, usual.skip)),
        "words": write_move(chosen),
        "ways": [_way(position, way) for way in ways],
    }


def _label(move: Move, cancelled: bool) -> Words:
    if move.god and cancelled:
        return Term("button", "Take this god, which scores 0")
    if move.god:
        return Term("button", "Take this god")
    if move.waste:
        return Term("button", "Flip at {slot}", slot=move.slot)
    if cancelled:
        return Term("button", "Build at {slot}, scores 0", slot=move.slot)
    return Term("button", "Build at {slot}", slot=move.slot)


def _way(position: Position, chosen: Move) -> _ForScript:
    """A move with its effect used, or with it declined."""
    full = fill(position, chosen)
    warnings = Sentences(
        Message("This flips the tile to wasteland.") if full.waste else None,
        *decisions_in(position, full._replace(skip=chosen.skip), full),
        Message("Without its effect, it scores 0.") if full.skip else None,
    )
    return {
        "skip": full.skip,
        "label": str(Term("button", "Decline the effect") if full.skip else Term("button", "Use the effect")),
        "points": str(Statements(*score_told(outcome_of(position, full)))),
        "warning": str(warnings),
    }


def _plan(plan: Plan) -> _ForScript:
    parts: list[_ForScript] = []
    for keyword, value in clauses(plan.move).items():
        if picks := [pick for pick in plan.picks if pick.keyword == keyword]:
            parts += [_pick(pick, first=pick is picks[0]) for pick in picks]
        elif keyword not in ("take", "god", "waste", "at"):
            parts.append({"words": f"{keyword} {value}".rstrip()})
    return {"skip": plan.move.skip, "trade": str(_trades(plan.move)), "cubes": plan.cubes, "parts": parts}


def _pick(pick: Pick, first: bool) -> _ForScript:
    return {
        "words": pick.keyword if first else "",
        "label": str(_PICK_LABELS[pick.keyword]),
        "usual": pick.usual,
        "pool": pick.pool,
        "change": _CHANGES_TO_HAND[pick.keyword],
        "separator": " " if pick.keyword == "burn" else "",
    }


def _trades(move: Move) -> Words:
    if not move.trades:
        return Term("trade", "no trade")
    return Names(
        Term("trade", "{given} for {got}", given=given * TRADE_RATE, got=got) for given, got in move.trades
    )
