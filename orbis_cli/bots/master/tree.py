"""The selective search: a tree that grows a turn at a time, most where the play is likeliest to go.

Eight of the market's nine tiles outlast a draw, so what a move leads to is much the same after any draw.
Positions that were reached by the same picks, whatever was drawn on the way, are therefore one line. A line
is searched in a sample of its positions. What that adds to the evaluation, its surprise, is credited to all.
"""

from collections.abc import Callable
from itertools import pairwise
from math import log

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.brain import Brain, shipped_brain
from orbis_cli.bots.master.instinct import logits_of
from orbis_cli.bots.master.network import CHANCES, evaluated
from orbis_cli.bots.master.search import best_of_each, merits_of, points_worth
from orbis_cli.bots.master.tables import Tables, possible_draws, refill
from orbis_cli.bots.master.turns import PIECE, choices_of, legal_in, played
from orbis_cli.rules.pieces import ROUNDS

PICKS = int(PIECE.max()) + 1
_STRIDE = 10_007  # a prime, so stepping by it meets every tile of a stack once
_STEPS_A_TURN = 2.2  # so many times the steps go one turn deeper
_DOUBT = 0.33  # in points; a move that is so far behind gets 1/e of the best one's draws
_LOGITS_BEHIND, _WIDENING = 1.3, 0.35
_LINE_PRIOR, _POSITION_PRIOR = 4, 6  # how many samples the wider estimate counts for
_KINSHIP = 0.5  # how much of its family's surprise to expect of a line


class Layer:
    """The positions after the moves of one turn, short of their refill.

    A fork is a position of the layer above with a tile drawn, in which such a move was chosen.
    """

    def __init__(self, tables: Tables, glance: Array, names: Array, fork: Array, number: Array) -> None:
        """A line's name is its family's number times `PICKS`, plus a number of its own."""
        self.tables = tables
        self.glance = self.outlook = glance  # by the evaluation alone, and by the search so far
        self.fork, self.number = fork, number  # where it was chosen, and the choice
        lines, self.line = np.unique(names, return_inverse=True)
        self.family = lines // PICKS  # for each line; below the top it is the line that it continues
        self.possible = possible_draws(tables)
        self.drawn = np.zeros(tables.size, dtype=np.intp)  # how many of those draws were searched
        self.parents = self.drawn[:0]  # for each fork below, its position here

    def best(self) -> Array:
        """For each fork, the position that its mover would choose."""
        return best_of_each(self.fork, merits_of(self.outlook, self.tables.turn - 1, self.tables.box.unit))

    def by_line(self, figures: Array) -> Array:
        return _sums(self.line, figures, len(self.family))


def searched(
    tables: Tables, names: Array, steps: float, luck: float, attention: Callable[[Array], Array]
) -> list[Layer]:
    """The tree below positions of one turn. A step is one draw, with a look at the likely replies to it.

    `attention` gives each position its share of the steps, by the outlook so far. They may fall short of 1.
    """
    brain, nowhere = shipped_brain(tables.players), np.zeros(tables.size, dtype=np.intp)
    layers = [Layer(tables, evaluated(tables, brain.weights), names, nowhere, nowhere)]
    spent = 0
    for turns in range(min(tables.turns_left, _depth_for(steps)), 0, -1):
        shares = attention(layers[0].outlook)
        width = int((steps * shares.sum() - spent) / turns)
        if width < 1:
            break
        due = shares / shares.sum() * width
        for above, below in pairwise(layers):
            due = _passed_down(above, below, due)
        _sample(layers[-1], due, width, luck)
        if not layers[-1].drawn.any():
            break
        spent += len(layers[-1].parents)
        layers.append(_below(layers[-1], due, brain, luck))
        for above, below in reversed(list(pairwise(layers))):
            _back_up(above, below)
    return layers


def doubts_behind(tables: Tables, outlook: Array, best: Array) -> Array:
    """How far the move to each position is behind `best`, against what a search may yet change.

    That grows as the game goes on, since late tiles are worth more.
    """
    turn, unit = tables.turn - 1, tables.box.unit
    merits = merits_of(outlook, turn, unit)
    point = points_worth(outlook[CHANCES, turn % tables.players, best].clip(0, 1))
    doubts: Array = (merits[best] - merits) / point / (_DOUBT * (0.4 + turn / (ROUNDS * tables.players)))
    return doubts


def _depth_for(steps: float) -> int:
    return round(log(max(steps / 40, _STEPS_A_TURN), _STEPS_A_TURN))


def _passed_down(layer: Layer, below: Layer, due: Array) -> Array:
    """A line's due of draws goes to the forks that it has, and from each to the moves that look best."""
    each = due.clip(1) / layer.drawn.clip(1) * (layer.drawn > 0)
    each *= (layer.by_line(due) / layer.by_line(each * layer.drawn).clip(1e-9))[layer.line]
    weights = np.exp(-doubts_behind(below.tables, below.outlook, below.best()[below.fork]))
    shares: Array = weights * (each[layer.parents] / np.bincount(below.fork, weights))[below.fork]
    return shares


def _sample(layer: Layer, due: Array, width: int, luck: float) -> None:
    """Settles how many draws to search in each position. What one has no tiles for goes to the others."""
    wanted = due
    for _ in range(3):
        wanted = np.minimum(wanted * min(3, width / max(wanted.sum(), 1e-9)), layer.possible)
    # Rounding the running total gives each line its whole number, spread evenly over its positions.
    order = np.argsort(layer.line, kind="stable")
    counts = np.diff((wanted[order].cumsum() + 0.01 + 0.98 * luck).astype(np.intp), prepend=0)
    layer.drawn[order] = counts
    layer.parents = np.repeat(order, counts)


def _below(layer: Layer, due: Array, brain: Brain, luck: float) -> Layer:
    forks, line = layer.tables.copies(layer.parents), layer.line[layer.parents]
    # A line goes through the stack in turn, and all lines start alike, so that their luck is much the same.
    sample = np.arange(forks.size) - np.searchsorted(line, line) + int(luck * _STRIDE * forks.turn)
    possible = layer.possible[layer.parents]
    refill(forks, (sample * _STRIDE % possible + 0.5) / possible)

    choices = choices_of(_worth_trying(forks, brain, layer.by_line(due)[line]))
    after = played(forks, choices)
    glance = evaluated(after, brain.weights)

    # Of each tile or god only the best use is kept, and in the last turn only the best of all.
    piece = PIECE[choices.number] * (after.turns_left > 0)
    _, uses = np.unique(choices.position * PICKS + piece, return_inverse=True)
    order = np.argsort(uses, kind="stable")
    kept = order[best_of_each(uses[order], merits_of(glance, forks.turn, forks.box.unit)[order])]
    fork = choices.position[kept]
    return Layer(
        after.copies(kept), glance[..., kept], line[fork] * PICKS + piece[kept], fork, choices.number[kept]
    )


def _worth_trying(forks: Tables, brain: Brain, due: Array) -> Array:
    """By choice and fork. The more that its line is due, the further down the instinct's list."""
    legal = legal_in(forks)
    if forks.turns_left == 1:
        return legal
    logits = np.where(legal, logits_of(forks, brain.instinct), -np.inf)
    behind = _LOGITS_BEHIND + _WIDENING * np.log(due.clip(1), dtype=np.float32)
    marks: Array = logits >= logits.max(axis=0) - behind
    return marks


def _back_up(layer: Layer, below: Layer) -> None:
    """A position's own surprise counts by how many of its draws were searched. Its line's makes up the rest.

    A line with few samples leans on its family's. Otherwise the luckiest sample would pass for the best move.
    """
    drawn, family = layer.drawn, layer.family
    surprises = _sums(layer.parents, below.outlook[..., below.best()], len(drawn)) - drawn * layer.glance
    of_line, samples = layer.by_line(surprises), layer.by_line(drawn)
    of_family = _sums(family, of_line) / (_sums(family, samples) + _LINE_PRIOR)
    pooled = (of_line + _LINE_PRIOR * _KINSHIP * of_family[..., family]) / (samples + _LINE_PRIOR)
    unsure = _POSITION_PRIOR * (1 - drawn / layer.possible)
    layer.outlook = layer.glance + (surprises + unsure * pooled[..., layer.line]) / (drawn + unsure)


def _sums(groups: Array, figures: Array, count: int = 0) -> Array:
    """Over the last axis."""
    rows = [np.bincount(groups, row, count) for row in figures.reshape(-1, len(groups))]
    return np.reshape(rows, (*figures.shape[:-1], -1))
