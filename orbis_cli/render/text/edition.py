"""Lists of pieces: an edition's, what an unfinished one lacks, and the tiles that are still to come."""

from pathlib import Path

from orbis_cli.editions.faults import PRINTED_TILES_BY_ERA, shortfalls, tally
from orbis_cli.editions.file import Draft
from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Term, Words
from orbis_cli.render.frame import padded, table
from orbis_cli.render.sentences.pieces import Series, god_effect, price, short_points, tile_effect, tile_name
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import ERAS, Edition, Tile
from orbis_cli.rules.position import Position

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


def edition_listing(edition: Edition, our_own: bool) -> str:
    lines: list[Words | str] = [Message("Edition: {name}", name=edition.name)]
    lines += [_OUR_OWN, _UNOFFICIAL] if our_own else [_UNOFFICIAL]
    headings, *rows = (f"  {line}" for line in table([_TILE_HEADINGS, *map(_tile_cells, edition.tiles)]))
    for era in ERAS:
        own = [row for tile, row in zip(edition.tiles, rows, strict=True) if tile.era == era]
        title = Plural("Era {era}, {count} tile", "Era {era}, {count} tiles", len(own), era=era)
        lines += ["", title, headings, *own]
    lines += ["", Term("heading", "Gods")]
    lines += table((f"  {god.id}", f"{god_name(god)}: {god_effect(god)}") for god in edition.gods)
    lines += ["", Term("heading", "Temple tokens")]
    for count, tokens in sorted(edition.temple_tokens.items()):
        players = Plural("{count} player", "{count} players", count)
        lines.append(f"  {players}: {', '.join(map(str, tokens))}")
    return "\n".join(map(str, lines))


def _tile_cells(tile: Tile) -> tuple[object, ...]:
    return tile.id, f"{tile.min_players}+", tile_name(tile), tile.cost or "-", tile.points, tile_effect(tile)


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


def unseen_listing(position: Position) -> Words:
    tiles = [tile for stack in position.stacks for tile in stack]
    if not tiles:
        return Message("No tile is left to come.")
    lines: list[Words] = [
        Plural(
            "After turn {turn}, {count} tile is unseen.",
            "After turn {turn}, {count} tiles are unseen. They come era by era, in no known order.",
            len(tiles),
            turn=position.turn,
        )
    ]
    if face_down := position.market.count(None):
        lines.append(
            Plural(
                "{count} of them lies face down in the market.",
                "{count} of them lie face down in the market.",
                face_down,
            )
        )
    for era, stack in zip(ERAS, position.stacks, strict=True):
        if stack:
            lines.append(Plural("Era {era}, {count} tile", "Era {era}, {count} tiles", len(stack), era=era))
            lines.append(Lines(*sorted(map(_unseen_row, stack)), indent=2))
    symbols = sum(tile.symbols for tile in tiles)
    return Lines(*lines, Message("Temple symbols among them: {count}.", count=symbols))


def _unseen_row(tile: Tile) -> str:
    return (
        f"{padded(tile_name(tile), 15)} {Series(short_points(tile.points), price(tile), tile_effect(tile))}"
    )
