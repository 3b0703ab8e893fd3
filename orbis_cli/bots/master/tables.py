"""Many positions of one edition and one turn, side by side, and what each player would score in them now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np

from orbis_cli.bots.master.arrays import Array, Whole, best_of_others, even_slices, one_hot, rivals, total
from orbis_cli.bots.master.box import GOD_KINDS, SYMBOL, THINGS, Box, Tiles, counted
from orbis_cli.bots.master.pyramids import Survey, survey
from orbis_cli.rules import pyramid
from orbis_cli.rules.cubes import ANY, COLOURS
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import ERAS, ROUNDS
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.scoring import count_of

_SLOT_LETTERS = COLOURS + ANY + pyramid.EMPTY
TIE_BREAK = 1 / 32  # what a cube is worth at the end: ten of them are less than a point
_MOST, _FEWEST, _SET = (GOD_KINDS.index(kind) for kind in ("most", "fewest", "set"))
_SAFE = 3


@dataclass
class Tables:
    """Each array ends with the axis of positions. In a player's arrays the seat comes just before it."""

    box: Box
    turn: int
    market: Array  # a tile for each cell
    lying: Array  # cubes by colour and cell
    unseen: Array  # for each tile, whether it is in a stack
    to_come: Array  # what the unseen tiles add up to
    offered: Array  # the gods on offer; one that is taken leaves a gap
    cubes: Array
    infinity: Array
    colours: Array
    conditions: Array  # for each slot, the forest or lake in it
    things: Array  # the counts that gods ask about
    banked: Array  # the points of regions that nothing can change any more, less the wasteland
    symbols: Array
    rank: Array  # of the temple with the highest number
    god: Array
    god_cancelled: Array
    survey: Survey

    @property
    def size(self) -> int:
        return int(self.market.shape[-1])

    @property
    def players(self) -> int:
        return len(self.god)

    @property
    def seat(self) -> int:
        return self.turn % self.players

    @property
    def turns_left(self) -> int:
        return ROUNDS * self.players - self.turn

    def copies(self, positions: Array) -> "Tables":
        return self._each(lambda array: array.take(positions, axis=-1))

    def part(self, positions: slice) -> "Tables":
        return self._each(lambda array: array[..., positions])

    def parts(self, most: int) -> list["Tables"]:
        return [self.part(positions) for positions in even_slices(self.size, most)]

    def _each(self, change: Callable[[Array], Array]) -> "Tables":
        arrays: dict[str, Any] = {name: change(getattr(self, name)) for name in _ARRAYS}
        return replace(self, **arrays, survey=Survey(*map(change, self.survey)))


_ARRAYS = [field.name for field in fields(Tables) if field.type is Array]


def tables_of(box: Box, positions: Sequence[Position]) -> Tables:
    tiles, gods, players = box.tiles, box.gods, len(positions[0].players)

    def shared(read: Callable[[Position], object], dtype: type = Whole) -> Array:
        array: Array = np.array([read(position) for position in positions], dtype=dtype)
        return np.ascontiguousarray(np.moveaxis(array, 0, -1))

    def own(read: Callable[[Player], object], dtype: type = Whole) -> Array:
        array = shared(lambda position: [read(player) for player in position.players], dtype)
        return np.ascontiguousarray(np.moveaxis(array, 0, -2))

    def in_stacks(position: Position) -> Array:
        marks = np.zeros(tiles.none + 1, dtype=bool)
        marks[[tiles.index[tile] for stack in position.stacks for tile in stack]] = True
        return marks

    def scoring_tiles(player: Player) -> list[int]:
        return [
            tiles.index[region.tile] if region and not (region.wasteland or region.cancelled) else tiles.none
            for region in player.pyramid.regions
        ]

    def on_offer(position: Position) -> list[int]:
        return ([gods.index[god] for god in position.gods] + [gods.none] * (players + 1))[: players + 1]

    unseen = shared(in_stacks, bool)
    colours = own(lambda player: [_SLOT_LETTERS.index(held) for held in player.pyramid.colours], np.int8)
    things = own(lambda player: [count_of(player.pyramid, thing) for thing in THINGS])
    built = own(scoring_tiles)
    conditions = np.where(tiles.has_needs[built], built, tiles.none).astype(Whole)
    surveys = [survey(tiles, colours[:, seat], conditions[:, seat]) for seat in range(players)]
    return Tables(
        box,
        positions[0].turn,
        market=shared(
            lambda position: [tiles.index[tile] if tile else tiles.none for tile in position.market]
        ),
        lying=shared(lambda position: [[pile.count(c) for pile in position.cubes] for c in COLOURS]),
        unseen=unseen,
        to_come=_to_come(tiles, unseen),
        offered=shared(on_offer),
        cubes=own(lambda player: counted(player.cubes)),
        infinity=own(lambda player: counted(player.infinity)),
        colours=colours,
        conditions=conditions,
        things=things,
        banked=total(tiles.points[built] * ~tiles.has_needs[built]) - things[-1],
        symbols=total(tiles.symbols[built]),
        rank=tiles.rank[built].max(axis=0),
        god=own(lambda player: gods.index[player.god] if player.god else gods.none),
        god_cancelled=own(lambda player: player.god_cancelled, bool),
        survey=Survey(*[np.stack(parts, axis=-2) for parts in zip(*surveys, strict=True)]),
    )


def next_stack(tiles: Tiles, unseen: Array) -> Array:
    """For each tile, whether the next refill could be it."""
    eras = tiles.era[:, None]
    lowest = np.where(unseen, eras, ERAS[-1]).min(axis=0)
    marks: Array = unseen & (eras == lowest)
    return marks


def possible_draws(tables: Tables) -> Array:
    """How many tiles could come next. Where no cell lies face down there is one way to go on."""
    face_down = (tables.market == tables.box.tiles.none).any(axis=0)
    return np.where(face_down, total(next_stack(tables.box.tiles, tables.unseen)), 1).clip(1)


def refill(tables: Tables, luck: Array) -> None:
    """Turn up a tile in each first empty cell. `luck`, from 0 up to 1, says how far into its stack it is."""
    tiles = tables.box.tiles
    stack = next_stack(tiles, tables.unseen)
    drawn = (stack.cumsum(axis=0, dtype=Whole) > (luck * total(stack)).astype(Whole)).argmax(axis=0)
    face_down = tables.market == tiles.none
    due = face_down.any(axis=0) & stack.any(axis=0)
    cell = one_hot(face_down.argmax(axis=0), len(CELLS)) & due
    tables.market = np.where(cell, drawn, tables.market).astype(Whole)
    tables.unseen = tables.unseen & ~(one_hot(drawn, tiles.none + 1) & due)
    tables.to_come = _to_come(tiles, tables.unseen)


def _to_come(tiles: Tiles, unseen: Array) -> Array:
    """First the count of each thing, then other sums over all the stacks, then over the next one."""
    effects = [
        tiles.symbols,
        tiles.symbols > 1,
        tiles.worth,
        tiles.worth > 3,
        tiles.any_cost,
        tiles.gift_size,
    ]
    temples_cost = tiles.cost * (tiles.symbols > 0)
    eras = [tiles.era == era for era in ERAS]
    in_all = np.concatenate([tiles.things, tiles.cost, temples_cost, effects, eras], dtype=np.float32)
    in_next = np.concatenate([tiles.colour, tiles.cost, tiles.infinity, effects], dtype=np.float32)
    stack = next_stack(tiles, unseen)
    # The next stack is given for an average tile, in eighths, since only one tile comes at a time.
    chances = stack * (np.float32(8) / total(stack).clip(1))
    highest_temple = (tiles.rank[:, None] * unseen).max(axis=0)
    sums = [in_all @ unseen.astype(np.float32), in_next @ chances + 0.49, [highest_temple]]
    return np.concatenate(sums).astype(Whole)


class Standing(NamedTuple):
    score: Array
    temples: Array  # symbols and highest temple as one number, by which players are ranked
    temple_place: Array  # 0 for the first; past the last token for a player with no symbol
    god_margin: Array


def standing_of(tables: Tables) -> Standing:
    box = tables.box
    temples = np.minimum(tables.symbols, SYMBOL) * SYMBOL + tables.rank
    place = temple_place(temples, temples)
    token = np.append(box.tokens, 0).take(place)
    # A god whose sacrifice was declined is as settled as one that was paid for, so its margin is the same.
    margin = god_margin(tables, tables.god[None])[0]
    god = box.gods.points.take(tables.god) * ((margin >= 0) & ~tables.god_cancelled)
    score = token + god + tables.banked + tables.survey.points
    return Standing(score, temples, place, margin)


def with_tie_break(tables: Tables, standing: Standing) -> Array:
    scores: Array = (standing.score + TIE_BREAK * total(tables.cubes)).astype(np.float32)
    return scores


def temple_place(own: Array, temples: Array) -> Array:
    """The place that each player would take with `own` temples, against the others' as they are."""
    ahead = total(np.array([rival > own for rival in rivals(temples)]))
    return np.maximum(ahead, (own < SYMBOL) * Whole(len(temples)))


def god_margin(tables: Tables, god: Array) -> Array:
    """For each of some gods and each player, by how many tiles its condition holds. Below 0 it fails."""
    gods, things = tables.box.gods, tables.things[:, None]
    asked = gods.things.take(god, axis=1)
    kind = gods.kind.take(god, axis=1)
    counts = total(asked * things)
    most = counts - total(asked * best_of_others(things)).clip(1)
    fewest = -total(asked * best_of_others(-things)) - counts
    missing = total(asked * (things == 0))
    of_set = (missing == 0) * Whole(_SAFE) - missing
    sure = total(kind[:_MOST]) * _SAFE
    margin: Array = kind[_MOST] * most + kind[_FEWEST] * fewest + kind[_SET] * of_set + sure
    return margin.clip(-_SAFE, _SAFE)
