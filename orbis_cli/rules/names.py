"""What a player reads for the game's letters and gods."""

from orbis_cli.messages import Term, Words
from orbis_cli.messages.language import ENGLISH, spoken
from orbis_cli.rules.pieces import God
from orbis_cli.text import plain

_COLOURS = {
    "R": Term("colour", "red"),
    "Y": Term("colour", "yellow"),
    "G": Term("colour", "green"),
    "B": Term("colour", "blue"),
    "W": Term("colour", "white"),
}
_GODS = {
    "love": Term("god", "Love"),
    "oceans": Term("god", "Oceans"),
    "fire": Term("god", "Fire"),
    "sky": Term("god", "Sky"),
    "hunger": Term("god", "Hunger"),
    "order": Term("god", "Order"),
    "harmony": Term("god", "Harmony"),
    "harvest": Term("god", "Harvest"),
    "woods": Term("god", "Woods"),
    "solitude": Term("god", "Solitude"),
}


def colour_name(letter: str) -> Term:
    return _COLOURS[letter]


def god_name(god: God) -> Words | str:
    """A built-in god's name is translated. The name that an owner gave one is their own text."""
    built_in = _GODS.get(god.id)
    return built_in if built_in and built_in.id == god.name else god.name


class TypedGod(Words):
    """A god as its reader would type it: by id in English, and by name in another language."""

    def __init__(self, god: God | str) -> None:
        super().__init__(())
        self._id = god if isinstance(god, str) else god.id
        self._name = _GODS.get(god, god) if isinstance(god, str) else god_name(god)

    def __str__(self) -> str:
        return plain(self._id if spoken() == ENGLISH else str(self._name))


def held_cubes(cubes: str) -> Term | str:
    """Cubes as a sentence names them, even when there are none."""
    return cubes or Term("cubes", "no cubes")
