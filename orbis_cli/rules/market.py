"""The market's nine cells, numbered in reading order."""

from orbis_cli.rules.cubes import Cubes, ordered

SIDE = 3
CELLS = range(SIDE * SIDE)
CELL_NAMES = tuple(f"{cell // SIDE + 1},{cell % SIDE + 1}" for cell in CELLS)
ADJACENT = tuple(
    tuple(
        other for other in CELLS if abs(cell // SIDE - other // SIDE) + abs(cell % SIDE - other % SIDE) == 1
    )
    for cell in CELLS
)


def spread_and_collect(cubes: tuple[Cubes, ...], cell: int, colour: str) -> list[Cubes]:
    """The cubes on each cell once the tile at `cell` has spread its colour and been lifted."""
    after = list(cubes)
    for other in ADJACENT[cell]:
        after[other] = ordered(after[other] + colour)
    after[cell] = ""
    return after
