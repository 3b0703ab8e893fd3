"""One player's name, score, cubes, god and pyramid."""

from typing import assert_never

from orbis_cli.messages import Message, Term
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Text
from orbis_cli.render.picture.blocks import INNER, MARGIN, WIDTH, Block
from orbis_cli.render.picture.cards import god_card, points_label
from orbis_cli.render.picture.gods import god_label
from orbis_cli.render.picture.measure import measured
from orbis_cli.render.picture.pyramid import pyramid_block
from orbis_cli.render.picture.shapes import CUBE, cubes, fitted, paragraph, target, text
from orbis_cli.render.sentences.entries import landing_slot
from orbis_cli.render.sentences.pieces import god_mark, resigned
from orbis_cli.rules.position import Player
from orbis_cli.rules.scoring import Score

_MOST_LABEL = 64


def player_block(sight: Sight, index: int, score: Score) -> Block:
    player, total = sight.position.players[index], points_label(score.total)
    name_room = INNER - measured(total, 18, bold=True) - 12
    name, top = paragraph(MARGIN, 8, _name_and_role(sight, index), name_room, 16, bold=True)
    breakdown = Message(
        "regions {regions}, temple {temple}, wasteland {wasteland}, god {god}", **score._asdict()
    )
    parts = [
        f'<path d="M{MARGIN} 3H{WIDTH - MARGIN}" stroke="#9aa0a8"/>',
        name,
        text(WIDTH - MARGIN, 24, total, 18, bold=True, anchor="end"),
        _cubes_held(player, top),
        _infinity_held(player, top) if player.infinity else "",
        fitted(MARGIN, top + 36, breakdown, INNER, 12, "faint"),
    ]
    top += 42
    last = sight.turns[-1] if sight.turns and sight.turns[-1].before.seat == index else None
    if player.god:
        words = god_label(player.god, god_mark(sight.position, index, score, sight.over), sight.over)
        card, bottom = god_card(MARGIN, top + 2, INNER, words, marked=bool(last and last.move.god))
        parts.append(target("owned-god", player.god.id, words, card))
        top = bottom + 5
    marked = landing_slot(last) if last and last.move.slot else None
    pyramid = pyramid_block(player.pyramid, top, marked, sight.over)
    return Block(f'<g data-seat="{index}">{"".join(parts)}{pyramid.svg}</g>', pyramid.height)


def _cubes_held(player: Player, top: float) -> str:
    if not player.cubes:
        return fitted(MARGIN, top + 16, Term("holdings", "no cubes"), INNER / 2, 12, "faint")
    label = Term("holdings", "cubes")
    room = min(measured(label, 12), _MOST_LABEL)
    return fitted(MARGIN, top + 16, label, room, 12, "faint") + cubes(
        MARGIN + room + 6, top + 3, player.cubes
    )


def _infinity_held(player: Player, top: float) -> str:
    x = WIDTH - MARGIN - len(player.infinity) * CUBE
    label = fitted(x - 5, top + 16, Term("holdings", "infinity"), _MOST_LABEL, 12, "faint", anchor="end")
    spoken = Term("spoken", "infinity tokens: {colours}", colours=player.infinity)
    return target("infinity", player.infinity, spoken, label + cubes(x, top + 3, player.infinity))


def _name_and_role(sight: Sight, index: int) -> Text:
    seat, phase = sight.game.seats[index], sight.phase
    if seat.resigned:
        return resigned(seat.name)
    match phase:
        case Over():
            return Term("player", "{name} - winner", name=seat.name) if index in phase.winners else seat.name
        case ToMove() | BotsDue():
            moves_next = index == sight.game.signer_at(sight.position)
            return Term("player", "{name} - to move", name=seat.name) if moves_next else seat.name
        case Joining() | Agreeing():
            return seat.name
        case _:
            assert_never(phase)
