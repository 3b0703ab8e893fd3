"""What the master thinks of each move in a position."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.box import box_of
from orbis_cli.bots.master.brain import shipped_brain
from orbis_cli.bots.master.cube_choices import other_ways
from orbis_cli.bots.master.network import evaluated
from orbis_cli.bots.master.prospects import SOLVED_TURNS, is_solved, one_thread, prospects_in, tables_for
from orbis_cli.bots.master.search import POINT, looked_ahead, merits_of
from orbis_cli.bots.master.tables import Tables
from orbis_cli.bots.master.tree import PICKS, doubts_behind, searched
from orbis_cli.bots.master.turns import choices_of, legal_in, played, short_move
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.position import Position
from orbis_cli.rules.turn import play

DEFAULT_STEPS = 10_000
_MOST_STEPS = 100_000  # the tree is kept in memory
_WITH_OTHER_CUBES = 4
_WAYS_SOLVED = 24  # with three turns left, solving them all can take over a second
_USES_SEARCHED = 4
_ROOT_DOUBT = 1.3  # the moves to choose from are given up later than the replies to them
_SAME_PIECE = 0.35  # each further use of one tile or god gets this share of the steps of the one before
_ASKED = 0.3  # the least attention for a move that was asked about
_FULL_ATTENTION = 2.0  # two moves that are level get all the steps

Played = tuple[Move, Position]


class Judged(NamedTuple):
    move: Move
    after: Position  # short of the refill
    chances: tuple[float, ...]  # for each seat, to win
    leads: tuple[float, ...]  # for each seat, the expected final lead over its rivals, in points


def master_bot(position: Position, rng: Random, steps: int = DEFAULT_STEPS) -> Move:
    if steps:
        return judged_moves(position, rng, steps)[0].move
    with one_thread():
        moves, outlook = _at_a_glance(position)
    return moves[merits_of(outlook, position.turn, box_of(position).unit).round(4).argmax()]


def judged_moves(
    position: Position, rng: Random, steps: int = DEFAULT_STEPS, also: Sequence[Move] = ()
) -> list[Judged]:
    """Every choice, the best for winning first. The full moves in `also` get as many steps as the best."""
    with one_thread():
        moves, outlook = _at_a_glance(position)
        choices = _with_prospects([fill_and_play(position, move) for move in moves], outlook)
        ranked = _best_first(position, choices + _judged([(move, play(position, move)) for move in also]))
        if not steps:
            return ranked
        if is_solved(position):
            return _solved(position, ranked)
        return _searched(position, _with_better_cubes(position, ranked), steps, also, rng.random())


def _at_a_glance(position: Position) -> tuple[list[Move], Array]:
    """Each choice as a short move, and its outlook by the evaluation alone."""
    tables = tables_for([position])
    choices = choices_of(legal_in(tables))
    outlook = evaluated(played(tables, choices), shipped_brain(tables.players).weights)
    return [short_move(tables, 0, number) for number in choices.number], outlook


def _judged(moves: Sequence[Played], turns: int = 0) -> list[Judged]:
    """By a search of every draw and choice for so many turns."""
    if not moves:
        return []
    tables = tables_for([after for _, after in moves])
    return _with_prospects(moves, looked_ahead(tables, shipped_brain(tables.players).weights, turns))


def _with_prospects(moves: Sequence[Played], outlook: Array) -> list[Judged]:
    found = prospects_in(outlook, moves[0][1].turn - 1)
    return [Judged(*move, *prospects) for move, prospects in zip(moves, found, strict=True)]


def _played(judged: Sequence[Judged]) -> list[Played]:
    return [(each.move, each.after) for each in judged]


def _best_first(position: Position, judged: list[Judged]) -> list[Judged]:
    """Each move once, with its latest figures."""
    seat, point = position.seat, POINT / box_of(position).unit
    once = {each.move: each for each in judged}
    return sorted(once.values(), key=lambda each: -each.chances[seat] - point * each.leads[seat])


def _shortlist(ranked: list[Judged], count: int) -> list[Judged]:
    """The best few, but so that one tile in its many slots does not crowd out the rest."""
    return [each for each, use in zip(ranked, _uses(ranked), strict=True) if use < 2][:count]


def _uses(ranked: Sequence[Judged]) -> Array:
    """For each move, how many before it take the same tile or god, the same way up."""
    picks = _picks(ranked)
    uses: Array = np.tril(picks[:, None] == picks, -1).sum(axis=1)
    return uses


def _picks(ranked: Sequence[Judged]) -> Array:
    """For each move, the index of the first that takes the same tile or god, the same way up."""
    picks = [(each.move.piece, each.move.waste) for each in ranked]
    return np.array([picks.index(pick) for pick in picks])


def _with_better_cubes(position: Position, ranked: list[Judged]) -> list[Judged]:
    ways = [dict(other_ways(position, each.move)) for each in _shortlist(ranked, _WITH_OTHER_CUBES)]
    found = _best_first(position, _judged([way for of_move in ways for way in of_move.items()]))
    better = [way for of_move in ways for way in [each for each in found if each.move in of_move][:2]]
    return _best_first(position, ranked + better)


def _searched(
    position: Position, ranked: list[Judged], steps: int, also: Sequence[Move], luck: float
) -> list[Judged]:
    """A tile's uses past the first few are not searched, and stay as far behind those as they were."""
    tables, picks, uses = tables_for([each.after for each in ranked]), _picks(ranked), _uses(ranked)
    asked = np.array([each.move in also for each in ranked])
    kept = np.flatnonzero((uses < _USES_SEARCHED) | asked)
    roots, moves = tables.copies(kept), [ranked[index] for index in kept]
    names = picks[kept] * PICKS + _uses(moves) % PICKS
    attention = partial(_attention, roots, moves, asked[kept])
    top = searched(roots, names, _steps_for(position, steps), luck, attention)[0]

    surprises = np.zeros((*top.glance.shape[:-1], len(ranked)))
    last = uses[kept] == _USES_SEARCHED - 1
    surprises[..., picks[kept][last]] = (top.outlook - top.glance)[..., last]
    outlook = evaluated(tables, shipped_brain(tables.players).weights) + surprises[..., picks]
    outlook[..., kept] = top.outlook
    return _best_first(position, _with_prospects(_played(ranked), outlook))


def _steps_for(position: Position, steps: int) -> float:
    """A search changes little early on, and most in the last third. More players take longer to look at."""
    share = np.interp(position.turn / len(position.players) / ROUNDS, (0, 0.2, 0.65), (0.12, 0.2, 1))
    return float(share) * min(steps, _MOST_STEPS) * 2 / len(position.players)


def _attention(tables: Tables, moves: Sequence[Judged], asked: Array, outlook: Array) -> Array:
    """Each move's share of the steps. The best gets no more than the next, so an easy choice takes few."""
    order = np.argsort(-merits_of(outlook, tables.turn - 1, tables.box.unit).round(4), kind="stable")
    weights = np.exp(-doubts_behind(tables, outlook, order[:1]).clip(0) / _ROOT_DOUBT)
    weights[order] *= np.power(_SAME_PIECE, _uses([moves[index] for index in order]))
    weights[order[0]] = max(weights[order[1:]].max(initial=0), _ASKED if asked.any() else 0.02)
    weights[asked] = weights[order[0]]
    shares: Array = weights / max(weights.sum(), _FULL_ATTENTION)
    return shares


def _solved(position: Position, ranked: list[Judged]) -> list[Judged]:
    """In its last turn only a volcano lets a player's choice of cubes matter to anyone."""
    solved = _best_first(position, _judged(_played(ranked), SOLVED_TURNS))
    moves_again = position.turn + len(position.players) < position.last_turn
    if position.turn + 1 == position.last_turn:
        return solved
    varied = _shortlist(solved, _WITH_OTHER_CUBES) if moves_again else [s for s in solved if s.move.burn]
    ways = [way for each in varied for way in other_ways(position, each.move)]
    if position.last_turn - position.turn == SOLVED_TURNS:
        ways = _played(_best_first(position, _judged(ways))[:_WAYS_SOLVED])
    return _best_first(position, solved + _judged(ways, SOLVED_TURNS))
