"""The table between two turns, and everything that chance decides."""

from collections.abc import Callable
from typing import NamedTuple

from orbis_cli.rules.cubes import Cubes
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import ERAS, ROUNDS, Edition, God, Tile
from orbis_cli.rules.pyramid import Pyramid

Chance = Callable[[int], int]
"""Picks one of so many things, by its index."""


class Player(NamedTuple):
    cubes: Cubes = ""
    infinity: str = ""
    pyramid: Pyramid = Pyramid()
    god: God | None = None
    god_cancelled: bool = False


class Position(NamedTuple):
    """Only what a player at the table knows: the stacks are sorted by id, not in the order of drawing."""

    turn: int
    market: tuple[Tile | None, ...]  # None is a cell that lies face down
    cubes: tuple[Cubes, ...]
    stacks: tuple[tuple[Tile, ...], ...]
    gods: tuple[God, ...]
    temple_tokens: tuple[int, ...]
    players: tuple[Player, ...]

    @property
    def seat(self) -> int:
        return self.turn % len(self.players)

    @property
    def mover(self) -> Player:
        return self.players[self.turn % len(self.players)]

    @property
    def last_turn(self) -> int:
        return ROUNDS * len(self.players)

    @property
    def over(self) -> bool:
        return self.turn >= ROUNDS * len(self.players)

    @property
    def round(self) -> int:
        return min(ROUNDS, self.turn // len(self.players) + 1)


def set_up(edition: Edition, players: int) -> Position:
    """The table before the deal."""
    stacks: dict[int, list[Tile]] = {era: [] for era in ERAS}
    for tile in edition.tiles:
        if tile.min_players <= players:
            stacks[tile.era].append(tile)
    return Position(
        turn=0,
        market=(None,) * len(CELLS),
        cubes=("",) * len(CELLS),
        stacks=tuple(tuple(sorted(stack)) for stack in stacks.values()),
        gods=(),
        temple_tokens=tuple(sorted(edition.temple_tokens[players], reverse=True)),
        players=(Player(),) * players,
    )


def deal(position: Position, edition: Edition, chance: Chance) -> Position:
    box = sorted(edition.gods)
    gods = tuple(box.pop(chance(len(box))) for _ in range(len(position.players) + 1))
    return refill(position._replace(gods=gods), chance)


def refill(position: Position, chance: Chance) -> Position:
    """Turn up a tile of the lowest era left for each cell that lies face down."""
    market = list(position.market)
    stacks = [list(stack) for stack in position.stacks]
    for cell in CELLS:
        if market[cell] is None:
            stack = next(stack for stack in stacks if stack)
            market[cell] = stack.pop(chance(len(stack)))
    return position._replace(market=tuple(market), stacks=tuple(map(tuple, stacks)))


def stack_sizes(position: Position) -> list[int]:
    """The tiles left in each era. A face-down cell's tile has left its stack."""
    face_down = position.market.count(None)
    sizes = []
    for stack in position.stacks:
        sizes.append(max(0, len(stack) - face_down))
        face_down = max(0, face_down - len(stack))
    return sizes
