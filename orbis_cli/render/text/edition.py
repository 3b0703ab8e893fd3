"""An edition's tiles and gods, and what an unfinished one lacks."""

from pathlib import Path

from orbis_cli.editions.faults import PRINTED_TILES_BY_ERA, shortfalls, tally
from orbis_cli.editions.file import Draft
from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Term, Words
from orbis_cli.render.frame import padded, width_of
from orbis_cli.render.sentences.pieces import god_effect, tile_effect, tile_name
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import ERAS, Edition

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
