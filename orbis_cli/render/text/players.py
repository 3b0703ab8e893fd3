"""A player on a text board: score, holdings and pyramid."""

from orbis_cli.messages import Message, Term, Words
from orbis_cli.notation.write import as_taught
from orbis_cli.record.game import Seat
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame, Text, centred, shortened, width_of
from orbis_cli.render.sentences.pieces import (
    GodWord,
    Series,
    region_mark,
    resigned,
    short_points,
    slot_takes,
    special_kind,
)
from orbis_cli.render.text.gods import mark_of
from orbis_cli.rules.cubes import ANY, CUBE_LIMIT
from orbis_cli.rules.position import Player
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, open_slots, unmet_needs
from orbis_cli.rules.scoring import scores, temple_standing

_INSIDE_TILE = 11
_NAME_WIDTH = 12


def add_player(frame: Frame, sight: Sight, seat: int) -> None:
    player = sight.position.players[seat]
    frame.say(
        Message(
            "{player}: score {total} (regions {regions}, temple {temple}, waste {wasteland}, god {god})",
            player=_name(sight.game.seats[seat], sight.game.seats[seat].name),
            **scores(sight.position)[seat]._asdict(),
        )
    )
    cubes = Term(
        "holdings",
        "cubes {cubes} ({count}/{limit})",
        cubes=player.cubes or "-",
        count=len(player.cubes),
        limit=CUBE_LIMIT,
    )
    symbols, number = temple_standing(player.pyramid)
    temples = Term("holdings", "temple {count} (no. {number})", count=symbols, number=number)
    frame.draw([Series(cubes, _infinity(player), temples if symbols else None, _god(sight, seat))])
    frame.draw(pyramid_lines(player.pyramid, sight.over))


def player_in_brief(sight: Sight, seat: int) -> Text:
    player = sight.position.players[seat]
    symbols, _ = temple_standing(player.pyramid)
    facts = Series(
        short_points(scores(sight.position)[seat].total),
        Term("holdings", "cubes {cubes}", cubes=player.cubes or "-"),
        _infinity(player),
        Term("holdings", "temple {count}", count=symbols) if symbols else None,
        _god(sight, seat),
    )
    return f"{_name(sight.game.seats[seat], shortened(sight.game.seats[seat].name, _NAME_WIDTH))}: {facts}"


def _name(seat: Seat, shown: str) -> Text:
    if seat.resigned:
        return resigned(shown)
    if seat.bot and not seat.name.startswith("bot:"):
        return Term("player", "{name} (a bot plays)", name=shown)
    return shown


def _god(sight: Sight, seat: int) -> Words | None:
    god = sight.position.players[seat].god
    return god and Term("board", "god {god} {mark}", god=GodWord(god), mark=mark_of(sight, god, seat))


def _infinity(player: Player) -> Words | None:
    return Term("holdings", "infinity {colours}", colours=player.infinity) if player.infinity else None


def pyramid_lines(pyramid: Pyramid, over: bool) -> list[str]:
    """A line for each row that has a tile or an open slot."""
    lines: list[str] = []
    for level, row in enumerate(ROWS):
        boxes = "".join(_box(pyramid, index, over) for index in row).rstrip()
        boxes += _open_ends(pyramid) if level == 0 and not over else ""
        if boxes:
            lines.insert(0, f"{SLOT_NAMES[row[0]][0]}: {' ' * (level * (_INSIDE_TILE + 2) // 2)}{boxes}")
    return lines


def _open_ends(pyramid: Pyramid) -> str:
    if not pyramid.width:
        return f"({Term('slot, 11 columns', 'any colour')})"
    ends = [as_taught(slot) for slot in open_slots(pyramid.colours)[ANY] if slot in (LEFT, RIGHT)]
    return f"({'/'.join(ends)})" if ends else ""


def _box(pyramid: Pyramid, index: int, over: bool) -> str:
    name, region = SLOT_NAMES[index], pyramid.regions[index]
    if region is None:
        takes = None if over else slot_takes(pyramid, name, Term("any colour, short", "any"))
        return f"({centred(f'{name} {takes}', _INSIDE_TILE)})" if takes else " " * (_INSIDE_TILE + 2)
    if region.wasteland:
        return f"[{centred(Term('slot, 11 columns', '* waste -1'), _INSIDE_TILE)}]"
    tile, mark = region.tile, region_mark(pyramid, index, region, over)
    points = f"{tile.points}{mark}"
    if mark == "?":
        lacking = unmet_needs(pyramid, index, tile)
        text = str(
            Term(
                "slot, 11 columns",
                "{colour} {points} if {lacking}",
                colour=tile.colour,
                points=points,
                lacking=lacking,
            )
        )
    else:
        text = " ".join(filter(None, (tile.colour, special_kind(tile), points)))
    return f"[{centred(text if width_of(text) <= _INSIDE_TILE else f'{tile.colour} {points}', _INSIDE_TILE)}]"
