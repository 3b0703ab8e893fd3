"""A second network, which guesses the evaluation's favourites among the choices without playing any.

One guess for all of a position's choices costs about as much as evaluating one of them.
"""

from typing import NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import AT_ONCE, Array, one_hot, rectified, through, total
from orbis_cli.bots.master.box import EMPTY, WASTE
from orbis_cli.bots.master.features import features_of, stacked
from orbis_cli.bots.master.pyramids import place_surroundings
from orbis_cli.bots.master.tables import Tables, god_margin, standing_of
from orbis_cli.bots.master.turns import MOST_GODS, PLACES


class Instinct(NamedTuple):
    table: Array
    cell: Array
    cell_context: Array
    way: Array  # to build, flip or decline
    place: Array  # for each colour and wasteland, in each place
    condition: Array
    god: Array


class Glance(NamedTuple):
    """What the instinct is shown, from the mover's side. Each is by feature first and by position last."""

    table: Array
    cells: Array
    colours: Array  # by cell
    conditions: Array  # by cell and place, the worth of a forest or lake that is met there, or nearly
    gods: Array  # by place in the offer


class Hunches(NamedTuple):
    table: Array
    cells: Array
    logits: Array  # by choice and position


def logits_of(tables: Tables, instinct: Instinct) -> Array:
    """By choice and position, legal or not."""
    logits = [hunches_of(glance_at(part), instinct).logits for part in tables.parts(AT_ONCE)]
    return np.concatenate(logits, axis=-1)


def glance_at(tables: Tables) -> Glance:
    tiles, seat, size = tables.box.tiles, tables.seat, tables.size
    cells, players, shared = features_of(tables, standing_of(tables))
    following = (seat + 1) % tables.players
    colours, conditions = tables.colours[:, seat], tables.conditions[:, seat]
    slots = [one_hot(colours, EMPTY).reshape(-1, size), (tiles.worth * tiles.is_forest).take(conditions)]
    around = place_surroundings(colours)
    bit, worth = tiles.bit.take(tables.market)[:, None], tiles.worth.take(tables.market)[:, None]
    return Glance(
        stacked([players[:, seat], players[:, following], shared, *slots], (size,)),
        np.concatenate([cells[:, :, seat], cells[:, :, following]]),
        tiles.colour.take(tables.market, axis=1).astype(np.float32),
        np.array([(bit & met.take(around) > 0) * worth for met in (tiles.met, tiles.nearly_met)], np.float32),
        _gods(tables),
    )


def _gods(tables: Tables) -> Array:
    gods = tables.box.gods
    offered = np.full((MOST_GODS, tables.size), gods.none)
    offered[: len(tables.offered)] = tables.offered
    margin = god_margin(tables, offered[:, None])[:, tables.seat]
    parts = [
        one_hot(margin + 3, 7) * gods.worth.take(offered),
        gods.kind.take(offered, axis=1),
        gods.things.take(offered, axis=1),
        np.minimum(gods.gift, 10).take(offered),
        np.minimum(gods.offering, 10).take(offered),
        total(tables.cubes[:, tables.seat]) < gods.offering.take(offered),
    ]
    return stacked(parts, offered.shape)


def hunches_of(glance: Glance, instinct: Instinct) -> Hunches:
    """A choice's logit is a part for the tile and the way to use it, plus a part for the place."""
    table = rectified(instinct.table @ glance.table)
    size = table.shape[-1]
    cells = through(instinct.cell, glance.cells)
    cells += (instinct.cell_context @ table)[:, None]
    build, flip, decline = through(instinct.way, rectified(cells))[:, :, None]

    places = (instinct.place @ table).reshape(-1, len(PLACES), size)
    placed = np.einsum("kcn,kpn->cpn", glance.colours, places[:WASTE])
    placed += np.einsum("fcpn,fn->cpn", glance.conditions, instinct.condition @ table)
    gods = np.einsum("fgn,wfn->gwn", glance.gods, (instinct.god @ table).reshape(2, -1, size))
    kinds = (build + placed, flip + places[WASTE], decline + placed, gods)
    return Hunches(table, cells, np.concatenate([kind.reshape(-1, size) for kind in kinds]))
