"""Cubes are strings of colour letters, kept in the order RYGBW."""

from functools import lru_cache

Cubes = str

COLOURS = "RYGBW"
ANY = "*"
COLOUR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "B": "blue", "W": "white"}
CUBE_LIMIT = 10
TRADE_RATE = 3


@lru_cache(maxsize=1 << 12)
def ordered(cubes: str) -> Cubes:
    n = cubes.count
    return f"{'R' * n('R')}{'Y' * n('Y')}{'G' * n('G')}{'B' * n('B')}{'W' * n('W')}{ANY * n(ANY)}"


def together(cubes: Cubes, more: str) -> Cubes:
    for cube in more:
        # Doubling a cube that is there keeps the order, and is quicker than sorting.
        cubes = cubes.replace(cube, cube + cube, 1) if cube in cubes else ordered(cubes + cube)
    return cubes


def without(cubes: str, taken: str) -> Cubes:
    """What is left of `cubes` when as much of `taken` as is there has been removed."""
    for colour in taken:
        cubes = cubes.replace(colour, "", 1)
    return cubes


@lru_cache(maxsize=1 << 12)
def as_bits(cubes: Cubes) -> int:
    """A bit for the first, second, third and so on of each colour, and of all the cubes together.

    A hand that has every bit of a price can pay it with no trade.
    """
    counts = [*map(cubes.count, COLOURS), len(cubes)]
    return sum(1 << (nth * len(counts) + kind) for kind, count in enumerate(counts) for nth in range(count))


def can_pay(held: Cubes, coloured: Cubes, of_any_colour: int) -> bool:
    """Whether a price can be met, trades counted.

    Trading on with a cube that came from a trade never helps, so each lacking cube needs three spare
    cubes of one colour.
    """
    slack = len(held) - len(coloured) - of_any_colour
    if slack < 0:
        return False
    lacking = 0
    for cube in coloured:
        if cube in held:
            held = held.replace(cube, "", 1)
        else:
            lacking += 1
    if not lacking or slack < lacking * (TRADE_RATE - 1):
        return not lacking
    for colour in COLOURS:
        lacking -= held.count(colour) // TRADE_RATE
        if lacking <= 0:
            return True
    return False
