"""A game as an SVG picture, upright and narrow, for a phone's screen."""

from orbis_cli.messages import Message, Sentences
from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.market import NEW, gods_and_tokens_block, market_block
from orbis_cli.render.picture.player import player_block
from orbis_cli.render.picture.shapes import OPENING, Block, Line, stacked, text_block
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.sentences.next_steps import nothing_to_build
from orbis_cli.render.sentences.notices import notices
from orbis_cli.rules.scoring import scores

KEY = Message(
    "R red, Y yellow, G green, B blue, W white, * any. A heavy outline marks what the last move took, "
    'and "{new}" the tile that refilled the market.',
    new=NEW,
)
_OPENING = f'{OPENING} class="orbis-board"'


def looks_like_picture(raw: bytes) -> bool:
    return raw.startswith(_OPENING.encode())


def picture(sight: Sight) -> str:
    return stacked([_header(sight), *table_blocks(sight), _footer(sight)], opening=_OPENING)


def table_blocks(sight: Sight) -> list[Block]:
    """The market, the gods and tokens, and each player."""
    players = [player_block(sight, seat, score) for seat, score in enumerate(scores(sight.position))]
    return [market_block(sight), gods_and_tokens_block(sight.position), *players]


def _header(sight: Sight) -> Block:
    lines = [Line(f"ORBIS  {sight.game.name}", 14, "faint"), Line(story.headline(sight), 18, bold=True)]
    if sight.events:
        lines.append(Line(told(sight.events[-1]), style="mark"))
    if stuck := nothing_to_build(sight):
        lines.append(Line(stuck))
    return text_block(6, lines)


def _footer(sight: Sight) -> Block:
    record = sight.game
    stamp = Message("After turn {turn}, hash {hash}.", turn=record.position.turn, hash=record.short_hash)
    return text_block(4, [Line(line, 12, "faint") for line in (*notices(sight), Sentences(KEY, stamp))])
