"""Games played out from a position by the master's first glance, to see where its points will fall."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array
from orbis_cli.bots.master.brain import shipped_brain
from orbis_cli.bots.master.instinct import logits_of
from orbis_cli.bots.master.network import SCORES, evaluated
from orbis_cli.bots.master.prospects import one_thread, tables_for
from orbis_cli.bots.master.search import best_of_each, leads_of, looked_ahead, merits_of
from orbis_cli.bots.master.tables import Tables, refill, standing_of
from orbis_cli.bots.master.turns import PIECE, choices_of, legal_in, played
from orbis_cli.rules.position import Position

_CHOICES_TRIED = 3
_MOST_GAMES = 400
_SHARE_OF_STEPS = 0.5
_STANDARD_ERRORS = 2
_NOBODY = -1


class Endings(NamedTuple):
    """Each array ends with the axis of games."""

    parts: Array  # by seat, the points of regions, temple, wasteland and god
    takers: Array  # for each cell and then each god on offer, the seat that took what lay there at first
    replies: Array  # by seat, the cell or god that it took in its next turn

    def share_taken(self, piece: int, seat: int) -> float:
        return float((self.takers[piece] == seat).mean())

    def likeliest_reply(self, seat: int) -> tuple[int, float]:
        """The piece, and its share of the games."""
        counts = np.bincount(self.replies[seat])
        return int(counts.argmax()), float(counts.max() / counts.sum())

    def share_with_token(self, token: int, seat: int) -> float:
        return float((self.parts[seat, 1] == token).mean())

    def gain_over(self, other: "Endings", weights: Sequence[Sequence[float]]) -> float:
        """The mean gain in a weighted sum of the parts, or 0 if chance could account for it."""
        gains = np.tensordot(weights, self.parts - other.parts)
        is_real = abs(gains.mean()) > _STANDARD_ERRORS * gains.std() / len(gains) ** 0.5
        return float(gains.mean()) if is_real else 0.0


def played_out(before: Position, after: Position, steps: int) -> Endings:
    """Every move from `before` meets the same luck, and its gods are numbered as they were there."""
    tables = tables_for([after])
    offer = [tables.box.gods.index[god] if god in after.gods else tables.box.gods.none for god in before.gods]
    tables.offered[:] = tables.box.gods.none
    tables.offered[: len(offer), 0] = offer
    games = min(_MOST_GAMES, max(16, int(steps * _SHARE_OF_STEPS / max(1, tables.turns_left))))
    tables = tables.copies(np.zeros(games, dtype=np.intp))
    takers = np.full((PIECE.max() + 1, games), _NOBODY)
    takers[[cell for cell, tile in enumerate(after.market) if tile is None]] = before.seat
    replies = np.full((tables.players, games), len(takers))
    with one_thread():
        for luck in np.random.default_rng(before.turn).random((tables.turns_left, games)):
            refill(tables, luck)
            seat, (tables, pieces) = tables.seat, _one_turn(tables)
            taken = pieces, np.arange(games)
            takers[taken] = np.where(takers[taken] == _NOBODY, seat, takers[taken])
            if tables.turn <= after.turn + tables.players:
                replies[seat] = pieces
    return Endings(_parts(tables), takers, replies)


def leads_in(positions: Sequence[Position], seat: int) -> list[float]:
    """From a look at one turn. The first position is a real one, and the rest may be made up from it."""
    tables = tables_for(positions)
    with one_thread():
        outlook = looked_ahead(tables, shipped_brain(tables.players).weights, 1)
    leads: list[float] = leads_of(outlook[SCORES], tables.turn - 1)[seat].round(3).tolist()
    return leads


def _one_turn(tables: Tables) -> tuple[Tables, Array]:
    brain, legal = shipped_brain(tables.players), legal_in(tables)
    logits = np.where(legal, logits_of(tables, brain.instinct), -np.inf)
    choices = choices_of(legal & (logits >= np.partition(logits, -_CHOICES_TRIED, axis=0)[-_CHOICES_TRIED]))
    after = played(tables, choices)
    merits = merits_of(evaluated(after, brain.weights), tables.turn, tables.box.unit)
    best = best_of_each(choices.position, merits.round(4))
    return after.copies(best), PIECE[choices.number[best]]


def _parts(tables: Tables) -> Array:
    standing = standing_of(tables)
    temple = np.append(tables.box.tokens, 0).take(standing.temple_place)
    wasteland = -tables.things[-1]
    regions = tables.banked + tables.survey.points - wasteland
    return np.stack([regions, temple, wasteland, standing.score - regions - temple - wasteland], axis=1)
