"""The tiles that are still to come."""

from orbis_cli.messages import Lines, Message, Plural, Words
from orbis_cli.render.frame import padded
from orbis_cli.render.sentences.pieces import Series, price, short_points, tile_effect, tile_name
from orbis_cli.rules.pieces import ERAS, Tile
from orbis_cli.rules.position import Position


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
            lines.append(Lines(*sorted(map(_row, stack)), indent=2))
    symbols = sum(tile.symbols for tile in tiles)
    return Lines(*lines, Message("Temple symbols among them: {count}.", count=symbols))


def _row(tile: Tile) -> str:
    return (
        f"{padded(tile_name(tile), 15)} {Series(short_points(tile.points), price(tile), tile_effect(tile))}"
    )
