"""The market, the gods and the pyramids of one position."""

from collections.abc import Iterator
from typing import Literal

from orbis_cli.compose.fill import waived, why_unbuildable
from orbis_cli.compose.prospects import Gain, Obstacle, prospect
from orbis_cli.messages import Message, Plural, Sentences, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.page import guide
from orbis_cli.render.page.blocks import Data
from orbis_cli.render.sentences.entries import landing_slot
from orbis_cli.render.sentences.pieces import god_mark, point_count, region_mark, resigned
from orbis_cli.render.text.score_sheet import god_reason, region_reason, temple_reason
from orbis_cli.rules.cubes import ANY, COLOURS, without
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import WASTELAND, God, Tile
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_INDEX, SLOT_NAMES, Pyramid, open_slots
from orbis_cli.rules.scoring import Score, scores, temple_standing

Mark = Literal["last", "played", "better"]
_NOTHING_PICKED = {"waste": False, "skip": False, "pay": "", "gain": "", "burn": [], "discard": ""}
_TAKE_ANEW: Data = {**_NOTHING_PICKED, "trades": [], "giving": ""}


def table_of(sight: Sight, can_choose: bool = False, marked: dict[Mark, Move] | None = None) -> Data:
    """`marked` has moves of the player to move. Without it, the last move is marked."""
    position = sight.position
    last = sight.turns[-1] if sight.turns and not marked else None
    moves: dict[Mark, Move] = marked or ({"last": last.move} if last else {})

    def marks(piece: int | str) -> list[Mark]:
        return [mark for mark, move in moves.items() if move.piece == piece]

    players = [_player(sight, seat, score, marked or {}) for seat, score in enumerate(scores(position))]
    return {
        "market": [{**_card(sight, cell, can_choose), "marks": marks(cell)} for cell in CELLS],
        "gods": [
            {**_god_on_offer(sight, god, can_choose), "marks": marks(god.id)}
            if god in position.gods
            else None
            for god in (sight.turns[0].before if sight.turns else position).gods  # each keeps its place
        ],
        "players": players,
        "last": last
        and {
            "seat": last.before.seat,
            "from": piece_key(last.move),
            "to": f"{last.before.seat}/{'god' if last.move.god else SLOT_NAMES[landing_slot(last)]}",
        },
    }


def piece_key(move: Move) -> str:
    return f"god:{move.god}" if move.cell is None else f"cell:{move.cell}"


def tile_of(tile: Tile, is_wasteland: bool = False) -> Data:
    if is_wasteland:
        return {"colour": ANY, "art": WASTELAND, "points": -1, "effect": []}
    return {"colour": tile.colour, "art": tile.kind, "points": tile.points, "effect": _effect(tile)}


def _effect(tile: Tile) -> list[Data]:
    match tile.kind:
        case "farm" if tile.infinity:
            return [{"icon": "infinity"}, {"cubes": tile.infinity}]
        case "farm":
            return [{"icon": "plus"}, {"cubes": tile.cubes}]
        case "village":
            return [{"icon": "minus"}, {"cubes": ANY * tile.offering}]
        case "volcano":
            return [{"icon": "flame"}, {"cubes": tile.cubes}]
        case "forest":
            return [{"icon": "beside"}, {"tiles": tile.needs}]
        case "lake":
            return [{"icon": "beneath"}, {"tiles": tile.needs}]
        case "temple":
            pillar: Data = {"icon": "pillar"}
            return [*[pillar] * tile.symbols, {"text": f"#{tile.number}"}]
    return []


def _card(sight: Sight, cell: int, can_choose: bool) -> Data:
    position = sight.position
    tile, card = position.market[cell], {"key": f"cell:{cell}", "cubes": position.cubes[cell]}
    if tile is None:
        return {**card, "about": guide.face_down(sight)}
    takes_tiles = can_choose and not position.mover.pyramid.full
    free = waived(tile.cost, position.mover.infinity) if takes_tiles else ""
    obstacle = why_unbuildable(position, cell) if takes_tiles else None
    return {
        **card,
        "tile": tile_of(tile),
        "cost": without(tile.cost, free),
        "waived": free,
        "about": guide.market_tile(tile, position.cubes[cell]),
        "flag": flag_of(position, cell) if takes_tiles else None,
        "dim": obstacle is not None,
        "change": {**_TAKE_ANEW, "cell": cell, "god": None} if takes_tiles else None,
    }


def flag_of(position: Position, cell: int) -> Words | None:
    """What stands between the mover and the tile's points, in a word or two."""
    match prospect(position, cell):
        case Obstacle(lacking=""):
            return Term("on a tile, 12 columns", "no slot")
        case Obstacle():
            return Term("on a tile, 12 columns", "cannot pay")
        case Gain(is_void=True):
            return Term("on a tile, 12 columns", "scores 0")
        case Gain(needs_trade=True):
            return Term("on a tile, 12 columns", "needs trade")
    return None


def god_of(sight: Sight, god: God) -> Data:
    things: list[Data] = [{"tiles": thing} if thing in COLOURS else {"art": thing} for thing in god.things]
    effects: dict[str, list[Data]] = {
        "gift": [{"text": f"+{god.gift}"}, {"cubes": ANY}],
        "sacrifice": [{"text": f"\u2212{god.offering}"}, {"cubes": ANY}],
        "most": [{"icon": "most"}, *things],
        "fewest": [{"icon": "fewest"}, *things],
    }
    return {
        "id": god.id,
        "number": sight.game.edition.gods.index(god),  # which gives an owner's god its face
        "name": god_name(god),
        "points": god.points,
        "effect": effects.get(god.kind, things),
    }


def _god_on_offer(sight: Sight, god: God, can_choose: bool) -> Data:
    has_one = can_choose and sight.position.mover.god is not None
    return {
        "key": f"god:{god.id}",
        "god": god_of(sight, god),
        "about": Sentences(guide.god(god), Message("Each player takes only one god.") if has_one else None),
        "dim": has_one,
        "change": {**_TAKE_ANEW, "cell": None, "god": god.id} if can_choose and not has_one else None,
    }


def _player(sight: Sight, seat: int, score: Score, marked: dict[Mark, Move]) -> Data:
    position, name = sight.position, sight.game.seats[seat].name
    player, is_mover = position.players[seat], seat == position.seat and not sight.over
    symbols, _ = temple_standing(player.pyramid)
    god = player.god and {
        "god": god_of(sight, player.god),
        "state": god_mark(position, seat, score, sight.over),
        "about": Sentences(guide.scoring(score.god, god_reason(sight, seat)), guide.god_rule(player.god)),
    }
    slots = list(_slots(sight, seat))
    for slot in slots if is_mover else ():
        slot["marks"] = [mark for mark, move in marked.items() if move.slot == slot["name"]]
    return {
        "name": resigned(name) if sight.game.seats[seat].resigned else name.removeprefix("bot:"),
        "isBot": sight.game.seats[seat].bot is not None,
        "points": score.total,
        "summary": Term("standing", "{name}: {points}", name=name, points=point_count(score.total)),
        "toMove": is_mover,
        "wins": seat in sight.winners,
        "hand": {"cubes": player.cubes, "infinity": player.infinity, "about": guide.hand(player)},
        "temple": {
            "symbols": symbols,
            "points": score.temple,
            "about": Sentences(
                guide.scoring(score.temple, temple_reason(sight, seat)),
                Plural(
                    "The most temple symbols win the token {tokens}.",
                    "The most temple symbols win the tokens {tokens}, in that order.",
                    len(position.temple_tokens),
                    tokens=", ".join(map(str, position.temple_tokens)),
                ),
            ),
        },
        "god": god,
        "slots": slots,
    }


def _slots(sight: Sight, seat: int) -> Iterator[Data]:
    pyramid = sight.position.players[seat].pyramid
    for index, region in pyramid.placed():
        if region.wasteland:
            about: Words = guide.WASTELAND
        else:
            reason = region_reason(pyramid, index, region, sight.over)
            about = Sentences(guide.built(SLOT_NAMES[index], reason), guide.effect(region.tile))
        yield {
            **_place(pyramid, SLOT_NAMES[index]),
            "tile": tile_of(region.tile, region.wasteland),
            "state": region_mark(pyramid, index, region, sight.over),
            "about": about,
        }
    takes = open_slots(pyramid.colours)
    for slot in () if sight.over else takes[ANY]:
        colours = "".join(colour for colour in COLOURS if slot in takes[colour])
        yield {
            **_place(pyramid, slot),
            "takes": "" if colours == COLOURS else colours,
            "about": guide.open_slot(colours),
        }


def _place(pyramid: Pyramid, slot: str) -> Data:
    """`x` is in tiles from the middle of row A."""
    if slot in (LEFT, RIGHT):
        row, column = 0, -1 if slot == LEFT else pyramid.width
    else:
        row = next(number for number, indexes in enumerate(ROWS) if SLOT_INDEX[slot] in indexes)
        column = SLOT_INDEX[slot] - ROWS[row].start
    return {"name": slot, "row": row, "x": column + row / 2 - (pyramid.width - 1) / 2}
