"""What comes in the box: tiles, gods and temple tokens."""

from collections.abc import Mapping
from typing import NamedTuple

from orbis_cli.rules.cubes import Cubes

PLAYER_COUNTS = (2, 3, 4)
ERAS = (1, 2, 3)
ROUNDS = 15
REGIONS_EACH = 14
WASTELAND = "wasteland"
TILE_KINDS = ("farm", "village", "volcano", "forest", "lake", "temple")
COLOUR_OF_KIND = {"village": "Y", "volcano": "R", "forest": "G", "lake": "B", "temple": "W"}


class Tile(NamedTuple):
    id: str
    colour: str
    cost: Cubes = ""
    points: int = 0
    kind: str = "plain"
    cubes: Cubes = ""  # what a farm gives or a volcano burns
    infinity: str = ""
    offering: int = 0  # what a village takes
    needs: Cubes = ""
    symbols: int = 0
    number: int = 0
    era: int = 1
    min_players: int = 2


class God(NamedTuple):
    id: str
    name: str
    points: int
    kind: str = "plain"
    gift: int = 0
    offering: int = 0  # what a sacrifice takes
    things: tuple[str, ...] = ()


class Edition(NamedTuple):
    name: str
    tiles: tuple[Tile, ...]
    gods: tuple[God, ...]
    temple_tokens: Mapping[int, tuple[int, ...]]
