"""Why one move differs from others. The facts come from the rules, and not from a bot's evaluation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from orbis_cli.compose.fill import fill_and_play
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.messages import Either, Message, Names, Plural, Term, Words
from orbis_cli.render.sentences.pieces import KIND_NAMES, cube_count, god_effect, point_count, tile_name
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import colour_name, god_name, held_cubes
from orbis_cli.rules.pieces import Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import SLOT_NAMES, index_of, open_slots, unmet_needs
from orbis_cli.rules.scoring import god_points, scores, temple_standing
from orbis_cli.rules.terms import chosen_god, chosen_tile
from orbis_cli.rules.turn import play

_MOST = 4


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


def reasons_for(position: Position, moves: Sequence[Move], names: Sequence[str]) -> list[list[Words]]:
    """For each full move, a few things that are true of it and not of them all."""
    steps = [Step(position, move, play(position, move), names) for move in moves]
    weighty = [[fact for topic in _TOPICS for fact in topic(step)] for step in steps]
    everything = [[*facts, *_details(step)] for facts, step in zip(weighty, steps, strict=True)]
    return [
        _telling(weighty[index], facts, everything[:index] + everything[index + 1 :])
        for index, facts in enumerate(everything)
    ]


def _telling(weighty: list[Words], facts: list[Words], others: list[list[Words]]) -> list[Words]:
    chosen = [fact for fact in weighty if not others or any(fact not in other for other in others)][:_MOST]
    for other in others:
        if all(fact in other for fact in chosen):
            chosen += [fact for fact in facts if fact not in other][:1]
    return chosen or facts[:1]


# What a move does for its own player


def _points(step: Step) -> Iterator[Words]:
    gain = outcome_of(step.before, step.move).points
    if gain > 0:
        yield Plural("scores {count} point now", "scores {count} points now", gain)
    elif gain < 0:
        yield Plural("loses {count} point now", "loses {count} points now", -gain)
    else:
        yield Message("no points now")


def _piece(step: Step) -> Iterator[Words]:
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


def _conditions(step: Step) -> Iterator[Words]:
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


def _colours(step: Step) -> Iterator[Words]:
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


def _reach(step: Step) -> Iterator[Words]:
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


def _cubes(step: Step) -> Iterator[Words]:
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


def _details(step: Step) -> Iterator[Words]:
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


# What it takes from the others, and leaves to the next of them


def _temple_race(step: Step) -> Iterator[Words]:
    tile = step.tile
    if tile is None or not tile.symbols or step.move.waste:
        return
    symbols, _ = temple_standing(step.mover.pyramid)
    if not _leads_temples(step.after, step.seat):
        yield Plural(
            "chases the temple lead with {count} symbol",
            "chases the temple lead with {count} symbols",
            symbols,
        )
    elif _leads_temples(step.before, step.seat):
        yield Plural(
            "widens the temple lead with {count} symbol",
            "widens the temple lead with {count} symbols",
            symbols,
        )
    else:
        yield Plural(
            "takes the temple lead with {count} symbol", "takes the temple lead with {count} symbols", symbols
        )


def _leads_temples(position: Position, seat: int) -> bool:
    standings = [temple_standing(player.pyramid) for player in position.players]
    symbols, _ = standings[seat]
    return symbols > 0 and standings[seat] == max(standings)


def _points_taken(step: Step) -> Iterator[Words]:
    for seat, (earlier, later) in enumerate(zip(scores(step.before), scores(step.after), strict=True)):
        if seat == step.seat:
            continue
        name = step.names[seat]
        if later.temple < earlier.temple:
            lost = point_count(earlier.temple - later.temple)
            yield Message("costs {name} {points} in the temple race", name=name, points=lost)
        if later.god < earlier.god:
            yield Message("breaks the condition of {name}'s god", name=name)
        elif later.god > earlier.god:
            yield Message("meets the condition of {name}'s god", name=name)


def _denied(step: Step) -> Iterator[Words]:
    if step.after.over:
        return
    if step.move.cell is None:
        yield from _god_denied(step)
        return
    earlier = buildable(step.before, step.after.seat)
    gain = earlier.get(step.move.cell, 0)
    # Taking one of several tiles that are as good denies nothing.
    if gain > max([0, *buildable(step.after, step.after.seat).values()]):
        yield Message(
            "takes the tile that {name} could build for {points}",
            name=step.next_name,
            points=point_count(gain),
        )


def _god_denied(step: Step) -> Iterator[Words]:
    god = chosen_god(step.before, step.move)
    for seat, rival in enumerate(step.after.players):
        with_it = list(step.after.players)
        with_it[seat] = rival._replace(god=god)
        if rival.god is None and god.things and god_points(with_it, seat):
            yield Message("keeps the god from {name}, who meets its condition", name=step.names[seat])


def _left_to_build(step: Step) -> Iterator[Words]:
    after, name = step.after, step.next_name
    if after.over or after.mover.pyramid.full:
        return
    earlier, later = buildable(step.before, after.seat), buildable(after, after.seat)
    if not later:
        yield Message("leaves {name} no tile to build, unless the new one fits", name=name)
        return
    best = max(later, key=later.__getitem__)
    tile, worth = step.tile_at(best), point_count(later[best])
    if later[best] > 0 and best not in earlier:
        yield Message("puts {tile} within {name}'s reach, for {points}", tile=tile, name=name, points=worth)
    elif later[best] > 0:
        yield Message("{name}'s best tile is then {tile}, for {points}", name=name, tile=tile, points=worth)
    temples = [cell for cell in later if chosen_tile(after, cell).symbols]
    if temples and not (best in temples and later[best] > 0):
        yield Message("lets {name} build {tile}", name=name, tile=step.tile_at(temples[0]))
    burnt = [cell for cell in earlier if cell not in later and cell != step.move.cell]
    if burnt:
        tile = step.tile_at(max(burnt, key=earlier.__getitem__))
        yield Message("puts {tile} out of {name}'s reach", tile=tile, name=name)


def _left_to_collect(step: Step) -> Iterator[Words]:
    if step.after.over or step.after.mover.pyramid.full:
        return
    if most := max(map(len, step.after.cubes)):
        yield Message("leaves {name} at most {cubes} to collect", name=step.next_name, cubes=cube_count(most))
    else:
        yield Message("leaves {name} no cubes to collect", name=step.next_name)


# What tends to weigh most comes first.
_TOPICS = (
    _points,
    _piece,
    _conditions,
    _temple_race,
    _points_taken,
    _denied,
    _left_to_build,
    _colours,
    _reach,
    _cubes,
    _left_to_collect,
)
