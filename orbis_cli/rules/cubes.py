"""Cubes are strings of colour letters, kept in the order RYGBW."""

from functools import lru_cache

Cubes = str

COLOURS = "RYGBW"
ANY = "*"
COLOUR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "B": "blue", "W": "white"}
CUBE_LIMIT = 10
TRADE_RATE = 3


@lru_cache(maxsize=1 << 12)  # without it the strong bot takes an eighth longer
def ordered(cubes: str) -> Cubes:
    return "".join(colour * cubes.count(colour) for colour in COLOURS + ANY)


def without(cubes: str, taken: str) -> Cubes:
    """What is left of `cubes` when as much of `taken` as is there has been removed."""
    for colour in taken:
        cubes = cubes.replace(colour, "", 1)
    return cubes


def holds(cubes: Cubes, wanted: Cubes) -> bool:
    return len(without(cubes, wanted)) == len(cubes) - len(wanted)


def can_pay(held: Cubes, coloured: Cubes, of_any_colour: int) -> bool:
    """Whether a price can be met, trades counted.

    Trading on with a cube that came from a trade never helps, so each lacking cube needs three spare
    cubes of one colour.
    """
    lacking = len(without(coloured, held))
    spare = without(held, coloured)
    if len(spare) < lacking * TRADE_RATE + of_any_colour:
        return False
    return not lacking or lacking <= sum(spare.count(colour) // TRADE_RATE for colour in COLOURS)
