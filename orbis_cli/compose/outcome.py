"""What a full move does to the mover's score, and which conditions can no longer be met."""

from typing import NamedTuple

from orbis_cli.messages import Plural, Sentences, Term, Words
from orbis_cli.rules.cubes import ANY, COLOURS, Cubes
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import TILE_KINDS, WASTELAND
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import BASE, EMPTY, LEFT, SLOT_NAMES, Pyramid, index_of, unmet_needs
from orbis_cli.rules.scoring import count_of, fails, scores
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


def region_is_lost(pyramid: Pyramid, index: int) -> bool:
    """Whether a forest or lake fails even if wasteland, which is any colour, fills every empty slot."""
    region = pyramid.regions[index]
    if region is None or region.wasteland or not region.tile.needs:
        return False
    # Each tile that row A gains on its left moves the whole pyramid one slot on.
    for shift in range(BASE - pyramid.width + 1):
        shifted = (EMPTY * shift + pyramid.colours)[: len(pyramid.colours)]
        filled = pyramid._replace(colours=shifted.replace(EMPTY, ANY))
        if not unmet_needs(filled, index + shift, region.tile):
            return False
    return True


def god_is_lost(position: Position, seat: int) -> bool:
    """Only what counting proves: costs and the colours of open slots are taken to be no obstacle."""
    pyramid, god = position.players[seat].pyramid, position.players[seat].god
    if god is None or not god.things:
        return False
    if god.kind == "set":
        return _set_is_lost(position, pyramid, god.things)
    thing = god.things[0]
    rivals = [player.pyramid for other, player in enumerate(position.players) if other != seat]
    if god.kind == "most":
        return _at_most(position, pyramid, thing) < max(1, *(count_of(rival, thing) for rival in rivals))
    return any(_at_most(position, rival, thing) < count_of(pyramid, thing) for rival in rivals)


def _set_is_lost(position: Position, pyramid: Pyramid, things: tuple[str, ...]) -> bool:
    lacking = {thing for thing in things if not count_of(pyramid, thing)}
    # One tile can bring both a colour and a kind.
    tiles_needed = max(len(lacking - set(COLOURS)), len(lacking - set(TILE_KINDS)))
    if tiles_needed > pyramid.colours.count(EMPTY):
        return True
    return any(not _at_most(position, pyramid, thing) for thing in lacking)


def _at_most(position: Position, pyramid: Pyramid, thing: str) -> int:
    room = pyramid.colours.count(EMPTY)
    if thing != WASTELAND:
        untaken = [tile for tiles in (position.market, *position.stacks) for tile in tiles if tile]
        room = min(room, sum(thing in (tile.colour, tile.kind) for tile in untaken))
    return count_of(pyramid, thing) + room
