"""What a move takes from the other players, and what it leaves to the next of them."""

from collections.abc import Iterator

from orbis_cli.messages import Message, Plural, Words
from orbis_cli.render.reasons.step import Step, buildable
from orbis_cli.render.sentences.pieces import cube_count, point_count
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import god_points, scores, temple_standing
from orbis_cli.rules.terms import chosen_god, chosen_tile


def temple_race(step: Step) -> Iterator[Words]:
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


def points_taken(step: Step) -> Iterator[Words]:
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


def denied(step: Step) -> Iterator[Words]:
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


def left_to_build(step: Step) -> Iterator[Words]:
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


def left_to_collect(step: Step) -> Iterator[Words]:
    if step.after.over or step.after.mover.pyramid.full:
        return
    if most := max(map(len, step.after.cubes)):
        yield Message("leaves {name} at most {cubes} to collect", name=step.next_name, cubes=cube_count(most))
    else:
        yield Message("leaves {name} no cubes to collect", name=step.next_name)
