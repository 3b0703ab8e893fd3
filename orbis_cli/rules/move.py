"""A move: short while clauses are left empty, full once every clause that applies is there."""

from typing import NamedTuple

from orbis_cli.rules.cubes import COLOURS, Cubes

Trade = tuple[str, str]  # the colour given three times, and the colour got once
Burn = tuple[str, int]  # a cube's colour, and the cell that it is taken from


class Move(NamedTuple):
    cell: int | None = None
    god: str | None = None
    waste: bool = False
    slot: str | None = None
    trades: tuple[Trade, ...] = ()
    pay: Cubes = ""
    gain: Cubes = ""
    burn: tuple[Burn, ...] = ()
    skip: bool = False
    discard: Cubes = ""

    @property
    def bare(self) -> bool:
        return self == Move(self.cell, self.god)

    @property
    def piece(self) -> int | str | None:
        """What is taken: a market cell or a god's id."""
        return self.god if self.cell is None else self.cell


def in_order(burns: list[Burn]) -> tuple[Burn, ...]:
    return tuple(sorted(burns, key=lambda burn: (COLOURS.index(burn[0]), burn[1])))
