"""The strong bot's best moves, with reasons in a player's words."""

from typing import Any

from orbis_cli.app.turns import bots_chance, require_running
from orbis_cli.bots.search import Option, ranked_options
from orbis_cli.errors import OrbisError
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Game
from orbis_cli.render.words import god_effect
from orbis_cli.rules.market import CELL_NAMES, CELLS
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import index_of, unmet_needs
from orbis_cli.rules.scoring import scores, temple_standing
from orbis_cli.rules.terms import chosen_god, chosen_tile
from orbis_cli.text import counted

_ALTERNATIVES = 2


def hint(game: Game) -> dict[str, Any]:
    require_running(game)
    position = game.position
    if None in position.market:
        name = game.seats[game.acting_seat].name
        raise OrbisError(
            "face-down", f"A hint needs the whole market, and only {name}'s machine can turn it up."
        )
    ranked = ranked_options(position, bots_chance(position))
    # Another tile or god teaches more than the same tile in another slot, so those come first.
    firsts = [
        option for n, option in enumerate(ranked) if all(o.move[:2] != option.move[:2] for o in ranked[:n])
    ]
    chosen = (firsts + [option for option in ranked if option not in firsts])[: _ALTERNATIVES + 1]
    best, *others = (
        {"move": write_move(option.move), "reasons": _reasons(game, option)} for option in chosen
    )
    return best | {"alternatives": others}


def _reasons(game: Game, option: Option) -> list[str]:
    before, after, seat = game.position, option.after, game.position.seat
    gain = scores(after)[seat].total - scores(before)[seat].total
    reasons = [
        f"{'scores' if gain > 0 else 'loses'} {counted(abs(gain), 'point')} now" if gain else "no points now"
    ]
    if option.move.cell is None:
        reasons.append(f"the god gives {god_effect(chosen_god(before, option.move))}")
    elif not option.move.waste:
        reasons += _tile_reasons(before, option, option.move.cell)
    reasons.append(
        f"you go from {len(before.mover.cubes)} to {counted(len(after.players[seat].cubes), 'cube')}"
    )
    richest = max(CELLS, key=lambda cell: len(after.cubes[cell]))
    if not after.over and after.cubes[richest]:
        pile = counted(len(after.cubes[richest]), "cube")
        reasons.append(
            f"leaves {game.seats[after.seat].name} at most {pile} to collect, at {CELL_NAMES[richest]}"
        )
    return reasons


def _tile_reasons(before: Position, option: Option, cell: int) -> list[str]:
    tile, seat = chosen_tile(before, cell), before.seat
    if tile.infinity:
        return [f"later tiles cost you no {tile.infinity} cubes"]
    if tile.symbols:
        standings = [temple_standing(player.pyramid) for player in option.after.players]
        verb = "holds" if standings[seat] == max(standings) else "chases"
        return [f"{verb} the temple lead with {counted(standings[seat][0], 'symbol')}"]
    if tile.needs:
        index = index_of(before.mover.pyramid, option.move.slot or "")
        unmet = unmet_needs(option.after.players[seat].pyramid, index, tile)
        return [
            f"the {tile.kind} still lacks {unmet} for its {tile.points} points"
            if unmet
            else f"the {tile.kind} is met"
        ]
    return []
