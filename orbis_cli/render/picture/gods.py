"""The gods and temple tokens that are still to be had."""

from orbis_cli.messages import Message, Term, Words
from orbis_cli.render.picture.blocks import INNER, MARGIN, WIDTH, Block
from orbis_cli.render.picture.cards import TOKEN_STEP, god_card, temple_token
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.shapes import fitted, target
from orbis_cli.render.sentences.pieces import GodWord, god_effect
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Position, stack_sizes

_MOST_HEADING = 110


def gods_and_tokens_block(position: Position) -> Block:
    parts, top = [], 0.0
    for god in position.gods if not all(player.god for player in position.players) else ():
        words = god_label(god)
        card, bottom = god_card(MARGIN, top + 1, INNER, words)
        parts.append(target("god", god.id, words, card))
        top = bottom + 4
    heading = Term("heading", "Temple tokens")
    room = min(measured(heading, 13), _MOST_HEADING)
    parts.append(fitted(MARGIN, top + 22, heading, room))
    x = MARGIN + room + 6
    for points in position.temple_tokens:
        parts.append(temple_token(x + TOKEN_STEP / 2, top + 18, points))
        x += TOKEN_STEP
    left = Message("Tiles left: {stacks}", stacks=", ".join(map(str, stack_sizes(position))))
    parts.append(fitted(WIDTH - MARGIN, top + 22, left, WIDTH - MARGIN - x - 6, 13, "faint", anchor="end"))
    return Block("".join(parts), top + 40)


def god_label(god: God, failure: str = "", over: bool = False) -> Words:
    name, effect = GodWord(god), god_effect(god)
    if failure == "?":
        return Message("God {god}: {effect} (not met yet)", god=name, effect=effect)
    if failure == "x" and god.things and not over:
        return Message("God {god}: {effect} (lost)", god=name, effect=effect)
    if failure == "x":
        return Message("God {god}: {effect} (not met)", god=name, effect=effect)
    return Message("God {god}: {effect}", god=name, effect=effect)
