"""A game's tiles and gods as rows of numbers: what each one does, and nothing of what it is called."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from orbis_cli.bots.master.arrays import Array, Whole, at_least_zero, one_hot, total
from orbis_cli.rules.cubes import ANY, COLOURS
from orbis_cli.rules.pieces import ERAS, TILE_KINDS, WASTELAND, God, Tile
from orbis_cli.rules.position import Position

WASTE, EMPTY = 5, 6  # what a slot holds, after the five colours
SLOT_STATES = 7
THINGS = (*COLOURS, *TILE_KINDS, WASTELAND)
GOD_KINDS = ("plain", "gift", "sacrifice", "most", "fewest", "set")
SYMBOL = 128  # one temple symbol outweighs any temple's rank
COST_LEVELS = np.arange(1, 4, dtype=Whole)  # the first, second and third cube of a colour in a cost

_NO_TILE = Tile("", "", era=0)
_NO_GOD = God("", "", 0, kind="")
_USUAL_POINTS = 1.7
_HIGHEST_WORTH = 12
_BITS = 64


def counted(cubes: str, letters: Iterable[str] = COLOURS) -> list[int]:
    return [cubes.count(letter) for letter in letters]


def _rows(values: Iterable[object]) -> Array:
    return np.ascontiguousarray(np.array(list(values), dtype=Whole).T)


class Tiles:
    """The last column is the tile that is not there: a cell face down, or a slot with no condition."""

    def __init__(self, tiles: Sequence[Tile], unit: float) -> None:
        self.index = {tile: index for index, tile in enumerate(tiles)}
        self.none = len(tiles)
        tiles = [*tiles, _NO_TILE]
        numbers = sorted({tile.number for tile in tiles})
        self.era = _rows(tile.era for tile in tiles)
        self.colour = _rows(counted(tile.colour) for tile in tiles)
        self.colour_number = self.colour.argmax(axis=0).astype(np.int8)
        self.cost = _rows(counted(tile.cost) for tile in tiles)
        self.any_cost = _rows(tile.cost.count(ANY) for tile in tiles)
        self.points = _rows(tile.points for tile in tiles)
        self.worth = _worth(self.points, unit)
        self.gift = _rows(counted(tile.cubes * (tile.kind != "volcano")) for tile in tiles)
        self.any_gift = _rows(tile.cubes.count(ANY) for tile in tiles)
        self.gift_size = total(self.gift) + self.any_gift
        self.infinity = _rows(counted(tile.infinity) for tile in tiles)
        self.offering = _rows(tile.offering for tile in tiles)
        self.burn = _rows(counted(tile.cubes * (tile.kind == "volcano")) for tile in tiles)
        self.needs = _rows(counted(tile.needs, COLOURS + ANY) for tile in tiles).astype(np.int8)
        self.has_needs = total(self.needs) > 0
        self.is_forest = _rows(tile.kind == "forest" for tile in tiles).astype(np.int8)
        self.symbols = _rows(tile.symbols for tile in tiles)
        self.rank = _rows(numbers.index(tile.number) for tile in tiles)
        self.things = _rows([thing in (tile.colour, tile.kind) for thing in THINGS] for tile in tiles)
        self.thing_bits = _bits(self.things)
        self.cost_levels = np.concatenate([self.cost >= level for level in COST_LEVELS], dtype=np.float32).T
        self.promise = self._promise()
        self.bit = self._bit_for_each_condition()
        self.met, self.nearly_met = self._conditions_by_surroundings()

    def _promise(self) -> Array:
        """What a tile that is yet to come would bring to a player who could pay for it."""
        last = self.era == ERAS[-1]
        symbols = np.minimum(self.symbols, 3)
        rows = [self.worth * ~last, self.worth * last, symbols * ~last, symbols * last, symbols > 1]
        return np.array([*rows, total(self.infinity), self.worth > 3], dtype=np.float32)

    def _bit_for_each_condition(self) -> Array:
        """Past 64 conditions the rest share a bit. That blurs the bot's view of them, and no rule."""
        number = (self.has_needs.cumsum() - 1).clip(0, _BITS - 1).astype(np.uint64)
        bits: Array = self.has_needs.astype(np.uint64) << number
        return bits

    def _conditions_by_surroundings(self) -> tuple[Array, Array]:
        """For each way to fill the two slots beneath and the two beside, the tiles that would score there."""
        ways = np.array(list(product(range(SLOT_STATES), repeat=4)), dtype=np.int8).T
        marks = one_hot(ways, SLOT_STATES).astype(np.int8)[:, :, None]
        beneath, beside = marks[:, 0] + marks[:, 1], marks[:, 2] + marks[:, 3]
        tiles = np.flatnonzero(self.has_needs)
        is_forest = self.is_forest[tiles, None]
        unmet = unmet_symbols(self.needs[:, tiles, None], beneath + beside * is_forest)
        fits = beneath[self.colour_number[tiles], 0] + beneath[WASTE] + beneath[EMPTY] > 0
        met, nearly_met = fits & (unmet == 0), fits & (unmet <= is_forest)
        bit = self.bit[tiles, None]
        return np.bitwise_or.reduce(met * bit, axis=0), np.bitwise_or.reduce(nearly_met * bit, axis=0)


class Gods:
    """The last column is the god of a player who has none."""

    def __init__(self, gods: Sequence[God], unit: float) -> None:
        self.index = {god: index for index, god in enumerate(gods)}
        self.listed = tuple(gods)
        self.none = len(gods)
        gods = [*gods, _NO_GOD]
        self.points = _rows(god.points for god in gods)
        self.worth = _worth(self.points, unit)
        self.gift = _rows(god.gift for god in gods)
        self.offering = _rows(god.offering for god in gods)
        self.kind = _rows([god.kind == kind for kind in GOD_KINDS] for god in gods)
        self.things = _rows([thing in god.things for thing in THINGS] for god in gods)
        self.thing_bits = _bits(self.things)


class Box:
    def __init__(self, tiles: Sequence[Tile], gods: Sequence[God], tokens: Sequence[int]) -> None:
        self.unit = _unit(tiles)
        self.tiles = Tiles(tiles, self.unit)
        self.gods = Gods(gods, self.unit)
        self.tokens = _rows(tokens)
        self.token_worth = _worth(self.tokens, self.unit, 2 * _HIGHEST_WORTH)


def box_of(position: Position) -> Box:
    """The pieces that are in this game, wherever they now lie."""
    tiles = {tile for tile in position.market if tile}
    tiles.update(*position.stacks)
    gods = set(position.gods)
    for player in position.players:
        tiles.update(region.tile for _, region in player.pyramid.placed())
        gods.update([player.god] if player.god else [])
    return _remembered_box(tuple(sorted(tiles)), tuple(sorted(gods)), position.temple_tokens)


_remembered_box = lru_cache(maxsize=4)(Box)


def unmet_symbols(needs: Array, watched: Array) -> Array:
    """How many symbols of a forest or lake lack a tile, given how many of each slot state it watches."""
    lacking = total(at_least_zero(needs[:WASTE] - watched[:WASTE])) - watched[WASTE]
    return at_least_zero(np.maximum(lacking, total(needs) - total(watched[:EMPTY])))


def _unit(tiles: Sequence[Tile]) -> float:
    """An edition whose points run much higher than usual is seen in larger units."""
    ratio = sum(tile.points for tile in tiles) / len(tiles) / _USUAL_POINTS
    return ratio if ratio > 1.5 else 1.0


def _worth(points: Array, unit: float, highest: int = _HIGHEST_WORTH) -> Array:
    worth: Array = np.minimum(np.rint(points / unit), highest).astype(Whole)
    return worth


def _bits(things: Array) -> Array:
    return total(things << np.arange(len(THINGS), dtype=Whole)[:, None])
