"""Small hand-built positions."""

from orbis_cli.compose.fill import fill
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import SLOT_NAMES, Pyramid, Region
from orbis_cli.rules.turn import play

WASTE = Region(Tile("waste", "W", points=9, kind="temple", symbols=2, number=99), wasteland=True)
SKY = God("sky", "Sky", 2)


def tile(colour, cost="", points=0, kind="plain", **effect):
    return Tile(f"{colour.lower()}-{kind}", colour, cost, points, kind, **effect)


def pyramid(row_a="", **higher):
    """Row A as colour letters, with * for wasteland; any slot may be given a letter, a tile or a region."""
    named = dict(zip(SLOT_NAMES, row_a, strict=False)) | higher
    regions = tuple(_region(named.get(name)) for name in SLOT_NAMES)
    return Pyramid(regions, "".join("." if not r else "*" if r.wasteland else r.tile.colour for r in regions))


def _region(item):
    if isinstance(item, str):
        return WASTE if item == "*" else Region(tile(item))
    return Region(item) if isinstance(item, Tile) else item


def table(middle=None, cubes="", lying=None, built=None, infinity="", gods=(SKY,), players=None, turn=0):
    """Free red tiles, with `middle` at 2,2. The first player is to move."""
    market = [tile("R")] * 9
    market[4] = middle or tile("R")
    mover = Player(cubes, infinity, built or pyramid())
    piles = tuple((lying or {}).get(name, "") for name in CELL_NAMES)
    tokens = (11, 7, 4, 2)[4 - len(players) :] if players and len(players) > 2 else (7, 2)
    return Position(
        turn, tuple(market), piles, ((), (), ()), tuple(gods), tokens, tuple(players or (mover, Player()))
    )


def after(position, text):
    return play(position, read_move(text))


def mover_after(position, text):
    return after(position, text).players[0]


def filled(position, text):
    move = fill(position, read_move(text))
    play(position, move)
    return write_move(move)
