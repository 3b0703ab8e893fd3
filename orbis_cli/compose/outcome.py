"""What a full move does to the mover's score and conditions."""

from typing import NamedTuple

from orbis_cli.compose.lost import god_is_lost, region_is_lost
from orbis_cli.messages import Plural, Sentences, Term, Words
from orbis_cli.rules.cubes import Cubes
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, SLOT_NAMES, Pyramid, index_of
from orbis_cli.rules.scoring import fails, scores
from orbis_cli.rules.turn import play


class Statements(Sentences):
    """Statements that could each stand alone, with semicolons between them."""

    separator = "; "


class Outcome(NamedTuple):
    """Slots are counted as they were before the move. Only a forest can be met or lost by a later tile."""

    points: int  # the change in the score, as if the game ended now
    cubes: Cubes
    pyramid: Pyramid
    met: tuple[int, ...]
    lost: tuple[int, ...]
    tile_lost: bool  # the condition of the tile just placed
    god_lost: bool


def outcome_of(position: Position, full: Move) -> Outcome:
    seat, after = position.seat, play(position, full)
    old, new = position.mover.pyramid, after.players[seat].pyramid
    shift = 1 if full.slot == LEFT else 0
    open_forests = [
        (index, region)
        for index, region in old.placed()
        if region.tile.needs and fails(old, index, region) and not region_is_lost(old, index)
    ]
    return Outcome(
        points=scores(after)[seat].total - scores(position)[seat].total,
        cubes=after.players[seat].cubes,
        pyramid=new,
        met=tuple(index for index, region in open_forests if not fails(new, index + shift, region)),
        lost=tuple(index for index, _ in open_forests if region_is_lost(new, index + shift)),
        tile_lost=bool(full.slot) and region_is_lost(new, index_of(old, full.slot or "")),
        god_lost=god_is_lost(after, seat) and not god_is_lost(position, seat),
    )


def score_told(outcome: Outcome) -> list[Words]:
    """The points, and each condition that is met or lost."""
    told: list[Words] = [Plural("{count:+} point", "{count:+} points", outcome.points)]
    told += [Term("outcome", "meets the forest at {slot}", slot=SLOT_NAMES[index]) for index in outcome.met]
    told += [Term("outcome", "loses the forest at {slot}", slot=SLOT_NAMES[index]) for index in outcome.lost]
    if outcome.tile_lost:
        told.append(Term("outcome", "its condition can never be met"))
    if outcome.god_lost:
        told.append(Term("outcome", "loses the god's points"))
    return told
