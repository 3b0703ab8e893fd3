"""Each network's error on some lessons, and its gradient."""

from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, mean_of_others, softmax, through
from orbis_cli.bots.master.features import Features
from orbis_cli.bots.master.instinct import Glance, Instinct, hunches_of
from orbis_cli.bots.master.network import Weights, centred, layers_of
from orbis_cli.bots.master.turns import MOST_GODS, PLACES
from orbis_cli.rules.market import CELLS

NEVER = -1e4  # the logit of a choice that was not tried
TINY = 1e-9


class Outcome(NamedTuple):
    """What the evaluation should have said, by seat and position. Points are in the box's units."""

    so_far: Array
    still_to_win: Array
    chances: Array


class Favourites(NamedTuple):
    """What the instinct should have said, by choice and position."""

    tried: Array
    shares: Array


def of_evaluation(weights: Weights, features: Features, outcome: Outcome) -> tuple[Weights, float]:
    """Half the mean squared error of the points, plus the cross-entropy of the chances.

    The chances are fitted through `sureness` alone, so that they pull no estimate of points off its mean.
    """
    layers = layers_of(features, weights)
    error = layers.still_to_win - outcome.still_to_win
    logits = (outcome.so_far + layers.still_to_win) * layers.sureness
    chances = softmax(logits)
    too_sure = ((chances - outcome.chances) * logits).sum(axis=0)
    outputs = np.array([centred(error), np.broadcast_to(too_sure, error.shape)]) / error.size

    units = len(weights.own)
    last = through(weights.outcome.T, outputs)
    verdicts = last[units:] * (layers.last[units:] > 0)
    duels = (last[:units] + through(weights.verdict.T, verdicts)) * (layers.last[:units] > 0)
    rivals = mean_of_others(duels)
    players = (through(weights.own.T, duels) + through(weights.rivals.T, rivals)) * (layers.players > 0)
    summed, best = np.split(through(weights.pooled.T, players), 2)
    cells = best[:, None] * (layers.cells == layers.pooled[len(best) :, None])
    cells += summed[:, None]
    cells *= layers.cells > 0
    context = np.concatenate([cells.sum(axis=1), players])
    slopes = Weights(
        cell=against(cells, features.cells),
        player=against(context, features.players),
        shared=against(context.sum(axis=1), features.shared),
        pooled=against(players, layers.pooled),
        own=against(duels, layers.players),
        rivals=against(rivals, layers.players),
        duel_bias=duels.sum(axis=(1, 2))[:, None],
        verdict=against(verdicts, layers.last[:units]),
        verdict_bias=verdicts.sum(axis=(1, 2))[:, None],
        outcome=against(outputs, layers.last),
    )
    return slopes, float((error**2).mean() / 2) + cross_entropy(outcome.chances, chances)


def of_instinct(instinct: Instinct, glance: Glance, favourites: Favourites) -> tuple[Instinct, float]:
    """The cross-entropy over the choices that were tried."""
    hunches = hunches_of(glance, instinct)
    size = hunches.logits.shape[-1]
    logits = np.where(favourites.tried, hunches.logits, NEVER)
    shares = softmax(np.maximum(logits, logits.max(axis=0) - 30)) * favourites.tried
    error = (shares - favourites.shares) / size

    regions = error[: -2 * MOST_GODS].reshape(-1, len(CELLS), len(PLACES), size)
    build, flip, decline = regions
    placed, ways = build + decline, regions.sum(axis=2)
    places = np.concatenate([np.einsum("kcn,cpn->kpn", glance.colours, placed), flip.sum(axis=0)[None]])
    conditions = np.einsum("fcpn,cpn->fn", glance.conditions, placed)
    gods = np.einsum("fgn,gwn->wfn", glance.gods, error[-2 * MOST_GODS :].reshape(MOST_GODS, 2, size))
    cells = through(instinct.way.T, ways) * (hunches.cells > 0)
    heads = {
        "cell_context": cells.sum(axis=1),
        "place": places.reshape(-1, size),
        "condition": conditions,
        "god": gods.reshape(-1, size),
    }
    table = sum(getattr(instinct, name).T @ head for name, head in heads.items()) * (hunches.table > 0)
    slopes = Instinct(
        table=against(table, glance.table),
        cell=against(cells, glance.cells),
        way=against(ways, hunches.cells),
        **{name: against(head, hunches.table) for name, head in heads.items()},
    )
    return slopes, cross_entropy(favourites.shares, shares)


def cross_entropy(target: Array, said: Array) -> float:
    return float(-(target * np.log(said + TINY)).sum(axis=0).mean())


def against(outputs: Array, inputs: Array) -> Array:
    return outputs.reshape(len(outputs), -1) @ inputs.reshape(len(inputs), -1).T
