"""One whole game between bots, and what happened in it."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from orbis_cli.bots.simple import Bot, chance_of
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import Position, deal, refill, set_up


class Match(NamedTuple):
    final: Position
    offered: Counter[str]  # for each tile, the turns on which it lay in the market


def play_match(edition: Edition, bots: Sequence[Bot], deal_seed: str, bot_seed: str) -> Match:
    chance, rng = chance_of(Random(deal_seed)), Random(bot_seed)
    position = deal(set_up(edition, len(bots)), edition, chance)
    offered: Counter[str] = Counter()
    while not position.over:
        offered.update(tile.id for tile in position.market if tile)
        _, after = fill_and_play(position, bots[position.seat](position, rng))
        position = refill(after, chance)
    return Match(position, offered)
