"""The strong bot's best moves, with reasons in a player's words."""

from typing import Any

from orbis_cli.app.bot_turns import bots_chance
from orbis_cli.bots.search import Option, ranked_options
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Plural, Remedy, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render.story import game_over, signer_name
from orbis_cli.render.words import KIND_NAMES, cube_count, god_effect, point_count
from orbis_cli.rules.market import CELL_NAMES, CELLS
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import index_of, unmet_needs
from orbis_cli.rules.scoring import scores, temple_standing
from orbis_cli.rules.terms import chosen_god, chosen_tile

_ALTERNATIVES = 2


def hint(sight: Sight) -> dict[str, Any]:
    if sight.over:
        another = Remedy("Start another with: {command}", command=Command("new"))
        raise OrbisError("game-over", game_over(sight), "end", remedy=another)
    position = sight.position
    if None in position.market:
        raise OrbisError(
            "face-down",
            Message(
                "A hint needs the whole market, and only {name}'s machine can turn it up.",
                name=signer_name(sight),
            ),
        )
    ranked = ranked_options(position, bots_chance(position))
    # Another tile or god teaches more than the same tile in another slot, so those come first.
    firsts = [
        option
        for n, option in enumerate(ranked)
        if all(o.move.piece != option.move.piece for o in ranked[:n])
    ]
    chosen = (firsts + [option for option in ranked if option not in firsts])[: _ALTERNATIVES + 1]
    best, *others = (
        {"move": write_move(option.move), "reasons": list(map(str, _reasons(sight, option)))}
        for option in chosen
    )
    return best | {"alternatives": others}


def _reasons(sight: Sight, option: Option) -> list[Words]:
    before, after, seat = sight.position, option.after, sight.position.seat
    reasons = [_points_now(scores(after)[seat].total - scores(before)[seat].total)]
    if option.move.cell is None:
        reasons.append(Message("the god gives {effect}", effect=god_effect(chosen_god(before, option.move))))
    elif not option.move.waste:
        reasons += _tile_reasons(before, option, option.move.cell)
    cubes = cube_count(len(after.players[seat].cubes))
    reasons.append(Message("you go from {before} to {cubes}", before=len(before.mover.cubes), cubes=cubes))
    richest = max(CELLS, key=lambda cell: len(after.cubes[cell]))
    if not after.over and after.cubes[richest]:
        reasons.append(
            Message(
                "leaves {name} at most {cubes} to collect, at {cell}",
                name=sight.game.seats[after.seat].name,
                cubes=cube_count(len(after.cubes[richest])),
                cell=CELL_NAMES[richest],
            )
        )
    return reasons


def _points_now(gain: int) -> Words:
    if gain > 0:
        return Plural("scores {count} point now", "scores {count} points now", gain)
    if gain < 0:
        return Plural("loses {count} point now", "loses {count} points now", -gain)
    return Message("no points now")


def _tile_reasons(before: Position, option: Option, cell: int) -> list[Words]:
    tile, seat = chosen_tile(before, cell), before.seat
    if tile.infinity:
        return [Message("later tiles cost you no {colour} cubes", colour=tile.infinity)]
    if tile.symbols:
        return [_temple_race(option.after, seat)]
    if not tile.needs:
        return []
    index, kind = index_of(before.mover.pyramid, option.move.slot or ""), KIND_NAMES[tile.kind]
    if unmet := unmet_needs(option.after.players[seat].pyramid, index, tile):
        return [
            Message(
                "the {kind} still lacks {colours} for its {points}",
                kind=kind,
                colours=unmet,
                points=point_count(tile.points),
            )
        ]
    return [Message("the {kind} is met", kind=kind)]


def _temple_race(position: Position, seat: int) -> Words:
    standings = [temple_standing(player.pyramid) for player in position.players]
    symbols, _ = standings[seat]
    if standings[seat] == max(standings):
        return Plural(
            "holds the temple lead with {count} symbol", "holds the temple lead with {count} symbols", symbols
        )
    return Plural(
        "chases the temple lead with {count} symbol", "chases the temple lead with {count} symbols", symbols
    )
