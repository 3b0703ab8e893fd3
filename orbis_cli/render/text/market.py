"""The market as a table: a line for each tile, with what it would bring the mover and the next player."""

from orbis_cli.compose.fill import waived
from orbis_cli.compose.prospects import Obstacle, Prospect, prospects
from orbis_cli.messages import Message, Term
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame, Text, aligned, shortened
from orbis_cli.render.sentences.pieces import FREE, KIND_NAMES, tile_effect
from orbis_cli.render.sentences.prospects import counted, gain_told, prospect_told
from orbis_cli.rules.cubes import without
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Position

_NAME_WIDTH = 10
MARKET_KEY = (
    Message("+2: the change in score. Any tile can be flipped instead, for -1."),
    Message("next: that for the next player, as the cubes lie; - cannot build."),
)


def add_market(frame: Frame, sight: Sight) -> None:
    position = sight.position
    own = prospects(position) if sight.mover_chooses else {}
    following = prospects(position._replace(turn=position.turn + 1)) if own else {}
    name = shortened(sight.game.seats[position.seat].name, _NAME_WIDTH)
    heading: list[Text] = [
        Term("market column", "Market"),
        Term("market column", "pt"),
        Term("market column", "cost"),
        Term("market column", "effect"),
        Term("market column", "holds"),
        Term("market column", "for {name}", name=name) if own else "",
        Term("market column", "next") if following else "",
    ]
    rows = [
        [
            *_tile_facts(position, cell, position.mover.infinity if own else ""),
            counted(position.cubes[cell]) or "-",
            prospect_told(own[cell]) if cell in own else "",
            _in_short(following[cell]) if cell in following else "",
        ]
        for cell in CELLS
    ]
    first, *cells = aligned([heading, *rows], frame.inner)
    for line in first:
        frame.say(line)
    for cell, lines in enumerate(cells):
        if cell and cell % SIDE == 0:
            frame.gap()  # so that the market's rows, and with them a tile's neighbours, can be seen
        frame.draw(lines)


def _tile_facts(position: Position, cell: int, infinity: str) -> list[Text]:
    tile, name = position.market[cell], CELL_NAMES[cell]
    if tile is None:
        return [Term("market", "{cell} face down", cell=name), "", "", ""]
    free = waived(tile.cost, infinity)
    cost = counted(without(tile.cost, free)) + (f"({counted(free)})" if free else "")
    return [f"{name} {tile.colour} {KIND_NAMES[tile.kind]}", str(tile.points), cost or FREE, _effect(tile)]


def _effect(tile: Tile) -> Text:
    if tile.infinity:
        return Term("holdings", "infinity {colours}", colours=tile.infinity)
    if tile.symbols:
        return Term("effect, short", "{count} sym. no. {number}", count=tile.symbols, number=tile.number)
    return "" if tile.kind == "plain" else tile_effect(tile._replace(cubes=counted(tile.cubes)))


def _in_short(prospect: Prospect) -> str:
    return "-" if isinstance(prospect, Obstacle) else gain_told(prospect)
