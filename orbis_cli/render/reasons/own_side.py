"""What a move does for its own player."""

from collections.abc import Iterator

from orbis_cli.compose.outcome import outcome_of
from orbis_cli.messages import Either, Message, Names, Plural, Words
from orbis_cli.render.reasons.step import Step, buildable
from orbis_cli.render.sentences.pieces import KIND_NAMES, cube_count, god_effect, point_count
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.names import colour_name, god_name, held_cubes
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.pyramid import SLOT_NAMES, index_of, open_slots, unmet_needs
from orbis_cli.rules.scoring import god_points
from orbis_cli.rules.terms import chosen_god


def points(step: Step) -> Iterator[Words]:
    gain = outcome_of(step.before, step.move).points
    if gain > 0:
        yield Plural("scores {count} point now", "scores {count} points now", gain)
    elif gain < 0:
        yield Plural("loses {count} point now", "loses {count} points now", -gain)
    else:
        yield Message("no points now")


def piece(step: Step) -> Iterator[Words]:
    tile = step.tile
    if tile is None:
        yield from _god(step)
    elif step.move.waste:
        if step.move.cell in buildable(step.before, step.seat):
            yield Message("flips a tile that you could build")
    else:
        yield from _region(step, tile)


def _god(step: Step) -> Iterator[Words]:
    god = chosen_god(step.before, step.move)
    yield Message("the god: {effect}", effect=god_effect(god))
    if step.move.skip:
        yield Message("makes no sacrifice, so the god scores nothing")
    elif outcome_of(step.before, step.move).god_lost:
        yield Message("the god's condition can never be met")
    elif god.things and god.points and not god_points(step.after.players, step.seat):
        yield Message("the god's condition is not met yet")


def _region(step: Step, tile: Tile) -> Iterator[Words]:
    kind, worth = KIND_NAMES[tile.kind], point_count(tile.points)
    if step.move.skip:
        yield Message("leaves the {kind} unused, and gives up its {points}", kind=kind, points=worth)
    elif tile.infinity and tile.infinity not in step.before.mover.infinity and step.builds_again:
        yield Message("later tiles cost you no {colour} cubes", colour=tile.infinity)
    elif tile.needs:
        index = index_of(step.before.mover.pyramid, step.move.slot or "")
        unmet = unmet_needs(step.mover.pyramid, index, tile)
        if not unmet:
            yield Message("the {kind} has the colours that it needs", kind=kind)
        elif outcome_of(step.before, step.move).tile_lost:
            yield Message("the {kind} can never score its {points} there", kind=kind, points=worth)
        else:
            yield Message(
                "the {kind} will score {points} once it touches {colours}",
                kind=kind,
                colours=unmet,
                points=worth,
            )


def conditions(step: Step) -> Iterator[Words]:
    """Those of the forests and the god that the player had already."""
    outcome = outcome_of(step.before, step.move)
    for index in outcome.met:
        yield Message("meets your forest at {slot}", slot=SLOT_NAMES[index])
    for index in outcome.lost:
        yield Message("your forest at {slot} can then never be met", slot=SLOT_NAMES[index])
    if step.before.mover.god is None:
        return
    change = god_points(step.after.players, step.seat) - god_points(step.before.players, step.seat)
    if outcome.god_lost:
        yield Message("your god's condition can then never be met")
    elif change > 0:
        yield Message("meets your god's condition")
    elif change < 0:
        yield Message("breaks your god's condition")


def colours(step: Step) -> Iterator[Words]:
    if not step.builds_again:
        return
    slots = open_slots(step.mover.pyramid.colours)
    fitting = [colour for colour in COLOURS if slots[colour]]
    shut_out = [colour for colour in COLOURS if not slots[colour]]
    if not shut_out:
        yield Message("keeps a slot open for every colour")
    elif len(shut_out) < len(fitting):
        yield Message("none of your slots then takes {colours}", colours=Either(map(colour_name, shut_out)))
    else:
        yield Message("your open slots then take only {colours}", colours=Either(map(colour_name, fitting)))


def reach(step: Step) -> Iterator[Words]:
    if not step.builds_again:
        return
    earlier, later = buildable(step.before, step.seat), buildable(step.after, step.seat)
    gained = [cell for cell in later if cell not in earlier]
    if not later:
        yield Message("you could then build none of the tiles now in the market")
    elif gained:
        yield Message(
            "brings {tile} within your reach", tile=step.tile_at(max(gained, key=later.__getitem__))
        )


def cubes(step: Step) -> Iterator[Words]:
    move = step.move
    if move.discard:
        yield Message("wastes {cubes} over the limit", cubes=cube_count(len(move.discard)))
    if move.trades:
        yield Plural(
            "needs {count} trade of three for one", "needs {count} trades of three for one", len(move.trades)
        )
    held = len(step.mover.cubes)
    change = held - len(step.before.mover.cubes)
    if change > 0:
        yield Message("you end with {cubes}, up by {change}", cubes=cube_count(held), change=change)
    elif change < 0:
        yield Message("you end with {cubes}, down by {change}", cubes=cube_count(held), change=-change)
    else:
        yield Message("you still have {cubes}", cubes=cube_count(held))


def details(step: Step) -> Iterator[Words]:
    """Said only of moves that nothing weightier tells apart."""
    move = step.move
    yield Message("you then hold {cubes}", cubes=held_cubes(step.mover.cubes))
    if move.cell is None:
        yield Message("takes {god} off the table", god=god_name(chosen_god(step.before, move)))
        return
    yield Message("takes {tile} out of the market", tile=step.tile_at(move.cell))
    if move.burn:
        cells = Names(dict.fromkeys(CELL_NAMES[cell] for _, cell in move.burn))
        yield Message("burns {cubes} from {cells}", cubes="".join(cube for cube, _ in move.burn), cells=cells)
    yield Message("fills slot {slot}", slot=SLOT_NAMES[index_of(step.before.mover.pyramid, move.slot or "")])
