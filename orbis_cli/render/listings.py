"""Plain lists: the log, the legal moves, an edition."""

from collections.abc import Sequence
from typing import Any

from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Game
from orbis_cli.render import story
from orbis_cli.render.words import god_effect, tile_effect, tile_name
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import ERAS, Edition
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_god, chosen_tile
from orbis_cli.text import counted

_OUR_OWN = "These tiles and gods are this project's own design, not the publisher's."
_UNOFFICIAL = "The project is unofficial. Orbis is a game by Tim Armstrong, published\nby Space Cowboys."


def log_data(game: Game) -> dict[str, Any]:
    standing = {turn.entry.hash for turn in game.turns}
    entries = [
        event.entry.as_data() | ({"undone": event.entry.hash not in standing} if event.turn else {})
        for event in game.events
    ]
    return {"log": entries}


def log_listing(game: Game) -> str:
    lines = []
    for event, entry in zip(game.events, log_data(game)["log"], strict=True):
        first, *note = story.lines_of([event])
        lines += [f"{entry['time'][:10]}  {first}" + (" [taken back]" if entry.get("undone") else "")]
        lines += [" " * 12 + line for line in note]
    return "\n".join(lines) or "No turn has been played yet."


def moves_listing(position: Position, moves: Sequence[Move]) -> str:
    lines, last_heading = [], ""
    for move in moves:
        if move.cell is None:
            god = chosen_god(position, move)
            heading = f"{god.name}: {god_effect(god)}"
        else:
            tile = chosen_tile(position, move.cell)
            cost = f"cost {tile.cost}" if tile.cost else "free"
            heading = (
                f"{CELL_NAMES[move.cell]} {tile_name(tile)}, {tile.points}pt, {cost}, {tile_effect(tile)}"
            )
            heading += f", holds {position.cubes[move.cell]}" if position.cubes[move.cell] else ""
        lines += [heading] if heading != last_heading else []
        lines.append(f"    {write_move(move)}")
        last_heading = heading
    return "\n".join(lines)


def edition_listing(edition: Edition, our_own: bool) -> str:
    lines = [f"Edition: {edition.name}", *([_OUR_OWN] if our_own else []), _UNOFFICIAL]
    id_width = max(map(len, [tile.id for tile in edition.tiles] + [god.id for god in edition.gods]))
    for era in ERAS:
        tiles = [tile for tile in edition.tiles if tile.era == era]
        lines += ["", f"Era {era}, {counted(len(tiles), 'tile')}"]
        lines.append(f"  {'id':{id_width}} players {'tile':14} {'cost':6} points effect")
        lines += [
            f"  {tile.id:{id_width}} {f'{tile.min_players}+':7} {tile_name(tile):14} {tile.cost or '-':6} "
            f"{tile.points:<6} {tile_effect(tile)}"
            for tile in tiles
        ]
    lines += ["", "Gods", *(f"  {god.id:{id_width}} {god.name}: {god_effect(god)}" for god in edition.gods)]
    lines += ["", "Temple tokens"]
    lines += [
        f"  {n} players: {', '.join(map(str, tokens))}" for n, tokens in sorted(edition.temple_tokens.items())
    ]
    return "\n".join(lines)
