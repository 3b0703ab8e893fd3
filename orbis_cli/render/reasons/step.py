"""A move between its two positions, and what each player could build in them."""

from collections.abc import Sequence
from typing import NamedTuple

from orbis_cli.compose.fill import fill_and_play
from orbis_cli.messages import Term, Words
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.terms import chosen_tile


class Step(NamedTuple):
    before: Position
    move: Move
    after: Position  # short of the refill
    names: Sequence[str]

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def mover(self) -> Player:
        """As the move leaves them."""
        return self.after.players[self.seat]

    @property
    def next_name(self) -> str:
        return self.names[self.after.seat]

    @property
    def tile(self) -> Tile | None:
        return None if self.move.cell is None else chosen_tile(self.before, self.move.cell)

    @property
    def builds_again(self) -> bool:
        return not self.mover.pyramid.full

    def tile_at(self, cell: int) -> Words:
        tile = tile_name(chosen_tile(self.before, cell))
        return Term("market tile", "the {tile} at {cell}", tile=tile, cell=CELL_NAMES[cell])


def buildable(position: Position, seat: int) -> dict[int, int]:
    """By cell, the most points that the seat would gain at once by building there, were it to move now."""
    theirs = position._replace(turn=position.turn + (seat - position.seat) % len(position.players))
    so_far = scores(theirs)[seat].total
    gains: dict[int, int] = {}
    for choice in legal_choices(theirs):
        if choice.cell is not None and not choice.waste:
            _, after = fill_and_play(theirs, choice)
            gain = scores(after)[seat].total - so_far
            gains[choice.cell] = max(gain, gains.get(choice.cell, gain))
    return gains
