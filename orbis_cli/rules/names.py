"""What a player reads for the game's letters."""

from orbis_cli.messages import Term

_COLOURS = {
    "R": Term("colour", "red"),
    "Y": Term("colour", "yellow"),
    "G": Term("colour", "green"),
    "B": Term("colour", "blue"),
    "W": Term("colour", "white"),
}


def colour_name(letter: str) -> Term:
    return _COLOURS[letter]


def held_cubes(cubes: str) -> Term | str:
    """Cubes as a sentence names them, even when there are none."""
    return cubes or Term("cubes", "no cubes")
