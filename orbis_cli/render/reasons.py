"""A comparison of two moves in words: what is wrong with the worse one, and what the better one does."""

from collections.abc import Sequence
from typing import NamedTuple

from orbis_cli.analysis.causes import Cause, Comparison, Shift, piece_of
from orbis_cli.compose.outcome import outcome_of, score_told
from orbis_cli.messages import Either, Lines, Message, Names, Plural, Term, Words
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    Series,
    cube_count,
    god_effect,
    point_count,
    tile_name,
)
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import colour_name, god_name, held_cubes
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import SLOT_NAMES

ESTIMATES = Message("All figures are the master bot's estimates. Points are of final lead.")
LEAST_SHOWN = 0.05  # less would be printed as 0.0


class _Reason(NamedTuple):
    fault: Words  # of the worse move
    merit: Words  # of the better


def at_once(position: Position, move: Move) -> list[Words]:
    """What the rules alone say of a move."""
    outcome = outcome_of(position, move)
    points = Message("no points now")
    if outcome.points > 0:
        points = Plural("scores {count} point now", "scores {count} points now", outcome.points)
    elif outcome.points < 0:
        points = Plural("loses {count} point now", "loses {count} points now", -outcome.points)
    piece = piece_of(position, move)
    god = [Message("the god: {effect}", effect=god_effect(piece))] if isinstance(piece, God) else []
    return [*god, points, *score_told(outcome)[1:]]


def faults(comparison: Comparison, names: Sequence[str]) -> list[Words]:
    told = [_reason(cause, comparison, names).fault for cause in comparison.causes]
    told = list(dict.fromkeys(told)) or [Message("nothing short explains the difference")]
    if shifts := [_shift(shift, names) for shift in comparison.shifts]:
        told.append(Message("expected in the final score: {parts}", parts=Series(*shifts)))
    return told


def merits(comparison: Comparison, names: Sequence[str]) -> list[Words]:
    first = [_reason(cause, comparison, names).merit for cause in comparison.causes[:1]]
    return [*first, *at_once(comparison.before, comparison.better)]


def _shift(shift: Shift, names: Sequence[str]) -> Words:
    facts = {"name": names[shift.seat], "points": shift.points}
    return (
        Term("part of a score", "{name}'s tiles {points:+.1f}", **facts),
        Term("part of a score", "{name}'s temples {points:+.1f}", **facts),
        Term("part of a score", "{name}'s wasteland {points:+.1f}", **facts),
        Term("part of a score", "{name}'s god {points:+.1f}", **facts),
    )[shift.part]


def _reason(cause: Cause, comparison: Comparison, names: Sequence[str]) -> _Reason:
    before, piece = comparison.before, cause.piece
    match cause.kind, piece:
        case "taken", Tile() | God():
            return _taken(comparison, cause, piece, names[cause.rival])
        case "passed", Tile() | God():
            offered = _on_offer(before, piece)
            return _Reason(
                Message("passes over {piece}", piece=offered), Message("gets {piece}", piece=offered)
            )
        case "tile", Tile():
            return _tile(comparison, piece)
        case "forest", Tile():
            return _forest(comparison, piece)
        case "god", _:
            return _god(comparison)
        case "cubes", _:
            return _cubes(comparison)
        case "colours", _:
            return _colours(cause.colours)
        case "infinity", Tile():
            facts = {"piece": _on_offer(before, piece), "colour": cause.colours}
            return _Reason(
                Message("passes over {piece}, whose infinity token waives {colour} from then on", **facts),
                Message("gets {piece}, whose infinity token waives {colour} from then on", **facts),
            )
    name = names[(before.seat + 1) % len(names)]
    return _Reason(
        Message("leaves the market's cubes well placed for {name}", name=name),
        Message("leaves the market's cubes badly placed for {name}", name=name),
    )


def _on_offer(position: Position, piece: Tile | God) -> Words:
    if isinstance(piece, God):
        return Term("move", "the god {god}", god=god_name(piece))
    cell = CELL_NAMES[position.market.index(piece)]
    return Term("market tile", "the {tile} at {cell}", tile=tile_name(piece), cell=cell)


def _taken(comparison: Comparison, cause: Cause, piece: Tile | God, name: str) -> _Reason:
    before = comparison.before
    facts = {"name": name, "piece": _on_offer(before, piece)}
    fault = Message("{name} most likely gets {piece} in a later turn", **facts)
    if cause.is_next:
        fault = Message("{name} then most likely takes {piece}", **facts)
    if cause.token:
        fault = Message("{reply}, and the {token} token with it", reply=fault, token=cause.token)
    if piece == piece_of(before, comparison.better):
        return _Reason(fault, Message("keeps {piece} from {name}", **facts))
    if cause.instead and cause.instead != piece:
        other = _on_offer(before, cause.instead)
        return _Reason(
            fault, Message("{name} then most likely has to take {piece} instead", name=name, piece=other)
        )
    return _Reason(fault, Message("{name} is then less likely to get {piece}", **facts))


def _tile(comparison: Comparison, tile: Tile) -> _Reason:
    worse, facts = comparison.worse, {"kind": KIND_NAMES[tile.kind], "points": point_count(tile.points)}
    merit = Message("makes more of its slot")
    if worse.waste:
        return _Reason(Message("fills a slot with wasteland, which costs a point and scores none"), merit)
    if worse.skip:
        return _Reason(Message("leaves the {kind} unused, and gives up its {points}", **facts), merit)
    if outcome_of(comparison.before, worse).tile_lost:
        return _Reason(Message("the {kind} can never score its {points} there", **facts), merit)
    return _Reason(Message("the {kind} is less likely to score its {points} there", **facts), merit)


def _forest(comparison: Comparison, tile: Tile) -> _Reason:
    before = comparison.before
    index = next(index for index, region in before.mover.pyramid.placed() if region.tile == tile)
    facts = {"slot": SLOT_NAMES[index], "points": point_count(tile.points)}
    fault = Message("leaves the forest at {slot} unmet, with its {points} at risk", **facts)
    if index in outcome_of(before, comparison.worse).lost:
        fault = Message("spoils the forest at {slot}, which was to score {points}", **facts)
    if index in outcome_of(before, comparison.better).met:
        return _Reason(fault, Message("meets the forest at {slot}, for {points}", **facts))
    return _Reason(fault, Message("the forest at {slot} can still score its {points}", **facts))


def _god(comparison: Comparison) -> _Reason:
    worse, merit = comparison.worse, Message("keeps the hope of more points from a god")
    if worse.god and worse.skip:
        return _Reason(Message("makes no sacrifice, so the god scores nothing"), merit)
    if outcome_of(comparison.before, worse).god_lost:
        return _Reason(Message("the god's condition can then never be met"), merit)
    return _Reason(Message("settles on a god that is likely to score less than a later one"), merit)


def _cubes(comparison: Comparison) -> _Reason:
    better, worse = comparison.better, comparison.worse
    rich, poor = (outcome_of(comparison.before, move).cubes for move in (better, worse))
    if len(rich) <= len(poor):
        held = {"held": held_cubes(poor), "wanted": held_cubes(rich)}
        return _Reason(
            Message("keeps the cubes {held}, where {wanted} would buy more", **held),
            Message("keeps the more useful cubes, {wanted}", wanted=held_cubes(rich)),
        )
    gap = len(rich) - len(poor)
    merit = Plural(
        "ends with {count} more cube to build with", "ends with {count} more cubes to build with", gap
    )
    if len(worse.trades) > len(better.trades):
        return _Reason(Message("trades three for one, and ends {gap} short", gap=cube_count(gap)), merit)
    fault = Plural(
        "ends with {count} cube fewer to build with", "ends with {count} cubes fewer to build with", gap
    )
    return _Reason(fault, merit)


def _colours(shut: str) -> _Reason:
    if not shut:
        return _Reason(
            Message("the colours in the pyramid then suit later tiles less"),
            Message("the colours in the pyramid then suit later tiles better"),
        )
    return _Reason(
        Message("no open slot then takes {names}", names=Either(map(colour_name, shut))),
        Message("keeps a slot open for {names}", names=Names(map(colour_name, shut))),
    )


def percent(chance: float) -> str:
    """A chance that is not nil never reads as 0%, nor one that is not sure as 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def bullets(reasons: Sequence[Words]) -> Words:
    return Lines(*(f"- {reason}" for reason in reasons), indent=4)
