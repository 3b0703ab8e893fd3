"""Plain lists: the log, the legal moves, an edition."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from orbis_cli.compose.outcome import outcome_of, score_told
from orbis_cli.compose.reach import reach
from orbis_cli.formats.edition_census import PRINTED_TILES_BY_ERA, shortfalls, tally
from orbis_cli.formats.edition_draft import Draft
from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.beside import sets_as_data
from orbis_cli.record.game import Game
from orbis_cli.record.save import Saying
from orbis_cli.record.sight import Sight
from orbis_cli.render import story
from orbis_cli.render.entries import sides_told
from orbis_cli.render.frame import padded, width_of
from orbis_cli.render.next_steps import next_steps
from orbis_cli.render.notices import double_signings, study_told
from orbis_cli.render.reach import nothing_to_build
from orbis_cli.render.requests import request_in_log
from orbis_cli.render.sayings import saying_told
from orbis_cli.render.words import (
    Series,
    Statements,
    god_effect,
    holding,
    price,
    reach_told,
    short_points,
    tile_effect,
    tile_name,
    waiver,
)
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import ERAS, Edition
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import chosen_god, chosen_tile

_OUR_OWN = Message("These tiles and gods are this project's own design, not the publisher's.")
_UNOFFICIAL = Message(
    "The project is unofficial. Orbis is a game by Tim Armstrong, published\nby Space Cowboys."
)
_TILE_HEADINGS = (
    Term("column", "id"),
    Term("column", "players"),
    Term("column", "tile"),
    Term("column", "cost"),
    Term("column", "points"),
    Term("column", "effect"),
)


def log_data(game: Game) -> dict[str, Any]:
    standing = {turn.entry.hash for turn in game.turns}
    entries = [
        event.entry.as_data() | ({"undone": event.entry.hash not in standing} if event.turn else {})
        for event in game.events
    ]
    return {"log": entries} | sets_as_data(game)


def log_listing(game: Game) -> str:
    lines = [str(line) for line in study_told(game)]
    for index, (event, entry) in enumerate(zip(game.events, log_data(game)["log"], strict=True)):
        lines += [_dated(saying) for saying in game.sayings if saying.after == index]
        sides = sides_told(event)
        first, *note = story.lines_of([event])[len(sides) :]
        lines += [f"{entry['time'][:10]}  {side}" for side in sides]
        if entry.get("undone"):
            first = Term("log", "{entry} [taken back]", entry=first)
        lines.append(f"{entry['time'][:10]}  {first}")
        lines += [f"{'':12}{line}" for line in note]
    lines += [_dated(saying) for saying in game.sayings if saying.after >= len(game.events)]
    lines += [f"{request.time[:10]}  {request_in_log(game, request)}" for request in game.requests]
    lines += map(str, double_signings(game))
    return "\n".join(lines) or str(Message("No turn has been played yet."))


def _dated(saying: Saying) -> str:
    return f"{saying.time[:10]}  {saying_told(saying)}"


def moves_data(position: Position, moves: Sequence[Move]) -> dict[str, Any]:
    points = {write_move(move): outcome_of(position, move).points for move in moves}
    return {"moves": list(map(write_move, moves))} | ({"points": points} if points else {})


def moves_listing(sight: Sight, moves: Sequence[Move], file: Path) -> str:
    position = sight.position
    lines: list[Words | str] = [story.opening_sentence(sight)]
    if moves and (line := nothing_to_build(sight)):
        lines.append(line)
    for (cell, _), alike in groupby(moves, lambda move: (move.cell, move.god)):
        choices = list(alike)
        lines.append(_god_heading(position, choices[0]) if cell is None else _tile_heading(position, cell))
        lines += [_with_outcome(write_move(move), position, move) for move in choices if not move.waste]
    # What a flip scores depends on its slot alone.
    if flips := {move.slot: move for move in moves if move.waste}:
        lines.append(Message("Any of these tiles can be flipped to wasteland:"))
        cell_word = Term("placeholder", "ROW,COL")
        lines += [_with_outcome(f"take {cell_word} waste at {slot}", position, flips[slot]) for slot in flips]
    if None in position.market and not sight.over:
        lines += next_steps(sight, file, own=True)
    return "\n".join(map(str, lines))


def _with_outcome(typed: str, position: Position, move: Move) -> str:
    return f"    {padded(typed, 30)}  {Statements(*score_told(outcome_of(position, move)))}"


def _god_heading(position: Position, move: Move) -> str:
    god = chosen_god(position, move)
    return f"{god_name(god)}: {god_effect(god)}"


def _tile_heading(position: Position, cell: int) -> str:
    tile, lying = chosen_tile(position, cell), position.cubes[cell]
    facts = Series(
        tile_name(tile),
        short_points(tile.points),
        price(tile),
        waiver(tile, position.mover.infinity),
        tile_effect(tile),
        holding(lying) if lying else None,
    )
    return f"{CELL_NAMES[cell]} {facts}: {reach_told(reach(position, cell))}"


def edition_listing(edition: Edition, our_own: bool) -> str:
    lines: list[Words | str] = [Message("Edition: {name}", name=edition.name)]
    lines += [_OUR_OWN, _UNOFFICIAL] if our_own else [_UNOFFICIAL]
    ids = [tile.id for tile in edition.tiles] + [god.id for god in edition.gods]
    id_width = max(map(width_of, ids), default=2)

    def row(*cells: object) -> str:
        widths = (id_width, 7, 14, 6, 6, 0)
        return "  " + " ".join(padded(str(cell), width) for cell, width in zip(cells, widths, strict=True))

    for era in ERAS:
        tiles = [tile for tile in edition.tiles if tile.era == era]
        lines += ["", Plural("Era {era}, {count} tile", "Era {era}, {count} tiles", len(tiles), era=era)]
        lines.append(row(*_TILE_HEADINGS))
        lines += [
            row(
                tile.id,
                f"{tile.min_players}+",
                tile_name(tile),
                tile.cost or "-",
                tile.points,
                tile_effect(tile),
            )
            for tile in tiles
        ]
    lines += ["", Term("heading", "Gods")]
    lines += [f"  {padded(god.id, id_width)} {god_name(god)}: {god_effect(god)}" for god in edition.gods]
    lines += ["", Term("heading", "Temple tokens")]
    for count, tokens in sorted(edition.temple_tokens.items()):
        players = Plural("{count} player", "{count} players", count)
        lines.append(f"  {players}: {', '.join(map(str, tokens))}")
    return "\n".join(map(str, lines))


def unfinished_listing(draft: Draft, file: Path) -> Words:
    """What follows the listing of a box that cannot be played yet."""
    data = draft.edition.as_data()
    counts = [Message("{pieces}: {count}", pieces=pieces, count=count) for pieces, count in shortfalls(data)]
    by_era = []
    for era, printed in PRINTED_TILES_BY_ERA.items():
        stars = [tile.min_players for tile in draft.edition.tiles if tile.era == era]
        by_era.append(
            Message(
                "era {era}: {count} (no star {none}, red star {red}, white star {white})",
                era=era,
                count=tally(len(stars), printed),
                none=stars.count(2),
                red=stars.count(3),
                white=stars.count(4),
            )
        )
    return Lines(
        "",
        Message("This box cannot be played yet. A piece that cannot be read is neither shown nor counted."),
        Lines(*counts, indent=2) if counts else None,
        Message("Compared with the printed game:"),
        Lines(*by_era, indent=2),
        Remedy("List every fault with: {command}", command=Command("edition", "check", file)),
    )
