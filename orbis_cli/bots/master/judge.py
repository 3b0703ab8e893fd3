"""What the master thinks of each move in a position, and of other ways to settle its cubes."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import combinations, combinations_with_replacement, islice, product
from random import Random
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.box import box_of
from orbis_cli.bots.master.network import evaluated, shipped_weights
from orbis_cli.bots.master.search import (
    DEFAULT_STEPS,
    SOLVED_TURNS,
    TO_THE_END,
    Ply,
    expected_scores,
    leads_of,
    scores_after_best_move,
    stages_for,
)
from orbis_cli.bots.master.tables import tables_of
from orbis_cli.bots.master.turns import choices_in, played, short_move
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import COLOURS, TRADE_RATE, Cubes, holds, ordered, without
from orbis_cli.rules.market import CELLS, spread_and_collect
from orbis_cli.rules.move import Burn, Move, in_order
from orbis_cli.rules.payment import after_trades, exchange
from orbis_cli.rules.position import Position, refill
from orbis_cli.rules.terms import chosen_tile, terms_of
from orbis_cli.rules.turn import play

_WITH_OTHER_CUBES = 4
_WAYS_SOLVED = 24  # with three turns left, solving them all can take over a second
_MOST_OF_A_KIND = 130  # five cubes of any colours can be chosen in 126 ways
_WORTH_CHOOSING = 10  # of a larger gift, most is discarded


class Judged(NamedTuple):
    move: Move
    after: Position  # short of the refill
    leads: tuple[float, ...]  # for each seat, the expected final lead over its rivals, in points


def master_bot(position: Position, rng: Random, steps: int = DEFAULT_STEPS) -> Move:
    if steps:
        return judged_moves(position, rng, steps)[0].move
    with _one_thread():
        return _at_a_glance(position)[0][0]


def judged_moves(
    position: Position, rng: Random, steps: int = DEFAULT_STEPS, also: Sequence[Move] = ()
) -> list[Judged]:
    """Every choice, best first. The full moves in `also` are searched as deeply as the best."""
    with _one_thread():
        ranked = [Judged(*fill_and_play(position, move), leads) for move, leads in _at_a_glance(position)]
        asked = _judged([(move, play(position, move)) for move in also])
        ranked = _best_first(position, ranked + asked)
        if not steps:
            return ranked
        if is_solved(position):
            return _solved(position, ranked)
        ranked = _with_better_cubes(position, ranked)
        for candidates, plan in stages_for(position, steps):
            ranked = _searched(position, ranked, _shortlist(ranked, candidates, also), plan, rng.random())
        return ranked


def is_solved(position: Position) -> bool:
    """Whether the search reaches the end of the game, over every choice and every draw."""
    return position.last_turn - position.turn <= SOLVED_TURNS


def luck_of_draw(before: Position, after: Position) -> tuple[float, ...]:
    """For each seat, the points that this refill gave, against the average tile that could have come."""
    if before.over or before.market == after.market:
        return (0.0,) * len(before.players)
    stack = next(stack for stack in before.stacks if stack)
    drawn = [_with_draw(before, index) for index in range(len(stack))]
    with _one_thread():
        tables = tables_of(box_of(before), drawn)
        plan = [TO_THE_END] * SOLVED_TURNS if is_solved(before) else [Ply(1)]
        scores = scores_after_best_move(tables, shipped_weights(tables.players), plan, np.zeros(tables.size))
    leads = leads_of(scores, before.turn)
    return _rounded(leads[:, drawn.index(after)] - leads.mean(axis=1))


def _with_draw(position: Position, index: int) -> Position:
    return refill(position, lambda _: index)


def _at_a_glance(position: Position) -> list[tuple[Move, tuple[float, ...]]]:
    """Each choice as a short move, best first by the evaluation alone."""
    tables = tables_of(box_of(position), [position])
    choices = choices_in(tables, every=True)
    leads = leads_of(evaluated(played(tables, choices), shipped_weights(tables.players)), position.turn)
    moves = [short_move(tables, 0, number) for number in choices.number]
    return sorted(zip(moves, map(_rounded, leads.T), strict=True), key=lambda seen: -seen[1][position.seat])


def _judged(
    moves: Sequence[tuple[Move, Position]], plan: Sequence[Ply] = (), luck: float = 0.5
) -> list[Judged]:
    if not moves:
        return []
    positions = [after for _, after in moves]
    tables = tables_of(box_of(positions[0]), positions)
    scores = expected_scores(tables, shipped_weights(tables.players), plan, np.full(tables.size, luck))
    leads = leads_of(scores, tables.turn - 1)
    return [Judged(*move, _rounded(lead)) for move, lead in zip(moves, leads.T, strict=True)]


def _best_first(position: Position, judged: list[Judged]) -> list[Judged]:
    """Each move once, with its latest figures."""
    once = {each.move: each for each in judged}
    return sorted(once.values(), key=lambda each: -each.leads[position.seat])


def _with_better_cubes(position: Position, ranked: list[Judged]) -> list[Judged]:
    better = []
    for judged in _shortlist(ranked, _WITH_OTHER_CUBES):
        ways = _best_first(position, _judged(list(other_ways(position, judged.move))))
        better += ways[:2]
    return _best_first(position, ranked + better)


def _solved(position: Position, ranked: list[Judged]) -> list[Judged]:
    """In its last turn only a volcano lets a player's choice of cubes matter to anyone."""
    plan = [TO_THE_END] * SOLVED_TURNS
    solved = _best_first(position, _judged([(each.move, each.after) for each in ranked], plan))
    moves_again = position.turn + len(position.players) < position.last_turn
    if position.turn + 1 == position.last_turn:
        return solved
    varied = _shortlist(solved, _WITH_OTHER_CUBES) if moves_again else [s for s in solved if s.move.burn]
    ways = [way for each in varied for way in other_ways(position, each.move)]
    if position.last_turn - position.turn == SOLVED_TURNS:
        likeliest = _best_first(position, _judged(ways))[:_WAYS_SOLVED]
        ways = [(each.move, each.after) for each in likeliest]
    return _best_first(position, solved + _judged(ways, plan))


def _shortlist(ranked: list[Judged], count: int, also: Sequence[Move] = ()) -> list[Judged]:
    """The best few, but so that one tile in its many slots does not crowd out the rest."""
    kept: list[Judged] = []
    for judged in ranked:
        alike = sum(other.move.piece == judged.move.piece for other in kept)
        if len(kept) < count and alike < max(2, count // 4):
            kept.append(judged)
    return kept + [judged for judged in ranked if judged.move in also and judged not in kept]


def _searched(
    position: Position, ranked: list[Judged], shortlist: list[Judged], plan: Sequence[Ply], luck: float
) -> list[Judged]:
    """A move that is not searched further stays as far behind the best as it was."""
    searched = _best_first(position, _judged([(each.move, each.after) for each in shortlist], plan, luck))
    shift = np.subtract(searched[0].leads, ranked[0].leads)
    listed = {each.move for each in shortlist}
    rest = [each._replace(leads=_rounded(each.leads + shift)) for each in ranked if each.move not in listed]
    return _best_first(position, searched + rest)


def _rounded(leads: Array) -> tuple[float, ...]:
    # Processors differ in the last bits of a sum, and that should not pick the move.
    return tuple([round(lead, 3) for lead in leads.tolist()])


def _one_thread() -> AbstractContextManager[object]:
    """The matrices are too small to gain from more, and several processes think at once."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def other_ways(position: Position, full: Move) -> Iterator[tuple[Move, Position]]:
    """Each differs from `full` in one clause, and in what must follow from that."""
    for kind in (_trades, _payments, _gains, _burns, _discards):
        for move in islice(kind(position, full), _MOST_OF_A_KIND):
            try:
                yield fill_and_play(position, move)
            except OrbisError:
                continue


def _trades(position: Position, full: Move) -> Iterator[Move]:
    held = terms_of(position, full).held
    plentiful = [colour for colour in COLOURS if held.count(colour) >= TRADE_RATE]
    if full.trades:
        for given in product(plentiful, repeat=len(full.trades)):
            trades = tuple(zip(given, [got for _, got in full.trades], strict=True))
            yield full._replace(trades=trades, pay="", gain="", discard="")
    if len(full.discard) >= TRADE_RATE - 1:
        # Cubes that would be discarded anyway pay for a trade.
        for source, got in product(plentiful, COLOURS):
            yield full._replace(trades=(*full.trades, (source, got)), discard="")


def _payments(position: Position, full: Move) -> Iterator[Move]:
    if full.pay:
        terms = terms_of(position, full)
        spare = without(after_trades(terms.held, full.trades), terms.price)
        for pay in _handfuls(spare, len(full.pay)):
            yield full._replace(pay=pay, gain="", discard="")


def _gains(position: Position, full: Move) -> Iterator[Move]:
    if 0 < len(full.gain) <= _WORTH_CHOOSING:
        for gain in combinations_with_replacement(COLOURS, len(full.gain)):
            yield full._replace(gain="".join(gain), discard="")


def _discards(position: Position, full: Move) -> Iterator[Move]:
    if full.discard:
        for discard in _handfuls(exchange(terms_of(position, full), full), len(full.discard)):
            yield full._replace(discard=discard)


def _burns(position: Position, full: Move) -> Iterator[Move]:
    if not full.burn or full.cell is None:
        return
    tile = chosen_tile(position, full.cell)
    lying = spread_and_collect(position.cubes, full.cell, tile.colour)

    def sources(colour: str) -> Iterator[tuple[Burn, ...]]:
        cubes = [(colour, cell) for cell in CELLS for _ in range(lying[cell].count(colour))]
        some = islice(combinations(cubes, tile.cubes.count(colour)), _MOST_OF_A_KIND)
        return iter(dict.fromkeys(some))

    for burns in product(*map(sources, COLOURS)):
        yield full._replace(burn=in_order([burn for of_colour in burns for burn in of_colour]))


def _handfuls(cubes: Cubes, count: int) -> Iterator[Cubes]:
    """Each different way to pick so many of the cubes."""
    if count > len(cubes) - count:
        yield from (without(cubes, kept) for kept in _handfuls(cubes, len(cubes) - count))
        return
    for handful in combinations_with_replacement(dict.fromkeys(ordered(cubes)), count):
        if holds(cubes, "".join(handful)):
            yield "".join(handful)
