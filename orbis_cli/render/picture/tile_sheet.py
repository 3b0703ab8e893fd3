"""Every piece of an edition on one sheet, to proofread against the box."""

from collections.abc import Iterator, Sequence

from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.render.picture.cards import CARD_WIDTH, GAP, TOKEN_STEP, god_card, temple_token, tile_face
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import (
    MARGIN,
    OPENING,
    Block,
    Line,
    box,
    stacked,
    target,
    text,
    text_block,
)
from orbis_cli.render.sentences.pieces import god_effect, tile_name
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import ERAS, PLAYER_COUNTS, Edition, God, Tile

_COLUMNS, _CARD_HEIGHT = 7, 95
_WIDTH = 2 * MARGIN + _COLUMNS * (CARD_WIDTH + GAP) - GAP
_GOD_WIDTH = (_WIDTH - 2 * MARGIN - GAP) / 2
_STARS = {
    2: Term("star on a tile", "no star"),
    3: Term("star on a tile", "red star (3 or 4 players)"),
    4: Term("star on a tile", "white star (4 players)"),
}
_UNFINISHED = Message("This box is not finished. Rows with a fault are not drawn.")
_KEY = Message("R red, Y yellow, G green, B blue, W white, * any. A card's first line has the tile's id.")


def tile_sheet(edition: Edition, unfinished: bool = False) -> str:
    warning = [Line(_UNFINISHED, 14, "mark", bold=True)] if unfinished else []
    blocks = [
        text_block(6, [Line(edition.name, 20, bold=True), *warning, Line(_KEY, 12, "faint")], _WIDTH),
        *_tiles_by_era_and_star(edition.tiles),
        _heading(Plural("{count} god", "{count} gods", len(edition.gods))),
        *(_god_row(edition.gods[first : first + 2]) for first in range(0, len(edition.gods), 2)),
        _heading(Term("heading", "Temple tokens")),
        *(_token_row(players, edition.temple_tokens.get(players, ())) for players in PLAYER_COUNTS),
    ]
    return stacked(blocks, _WIDTH, opening=f'{OPENING} class="orbis-tiles"')


def _heading(words: Words) -> Block:
    return text_block(6, [Line(words, 16, bold=True)], _WIDTH)


def _tiles_by_era_and_star(tiles: Sequence[Tile]) -> Iterator[Block]:
    """Within a colour, tiles keep the order of the owner's rows."""
    by_colour = sorted(tiles, key=lambda tile: COLOURS.index(tile.colour))
    for era in ERAS:
        for players in PLAYER_COUNTS:
            group = [tile for tile in by_colour if (tile.era, tile.min_players) == (era, players)]
            yield _heading(_group_name(era, players, len(group)))
            for first in range(0, len(group), _COLUMNS):
                yield _tile_row(group[first : first + _COLUMNS])


def _group_name(era: int, players: int, tiles: int) -> Words:
    star = _STARS[players]
    return Plural(
        "Era {era}, {star}: {count} tile", "Era {era}, {star}: {count} tiles", tiles, era=era, star=star
    )


def _tile_row(tiles: Sequence[Tile]) -> Block:
    cards = []
    for column, tile in enumerate(tiles):
        x = MARGIN + column * (CARD_WIDTH + GAP)
        drawn = box(x, 0, CARD_WIDTH, _CARD_HEIGHT) + tile_face(x, 0, tile, tile.id)
        cards.append(target("tile", tile.id, tile_name(tile), drawn))
    return Block("".join(cards), _CARD_HEIGHT + GAP)


def _god_row(gods: Sequence[God]) -> Block:
    cards, height = [], 0.0
    for column, god in enumerate(gods):
        words = Message("{name} ({god}): {effect}", name=god_name(god), god=god.id, effect=god_effect(god))
        card, bottom = god_card(MARGIN + column * (_GOD_WIDTH + GAP), 0, _GOD_WIDTH, words)
        cards.append(target("god", god.id, words, card))
        height = max(height, bottom)
    return Block("".join(cards), height + GAP)


def _token_row(players: int, tokens: Sequence[int]) -> Block:
    label = Plural("{count} player", "{count} players", players)
    first = MARGIN + measured(label, 13) + 8 + TOKEN_STEP / 2
    drawn = (temple_token(first + n * TOKEN_STEP, 17, points) for n, points in enumerate(tokens))
    return Block(text(MARGIN, 22, label) + "".join(drawn), 40)
