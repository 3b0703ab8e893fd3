"""The text board: all that a player needs to choose a move on a phone."""

from collections.abc import Collection
from pathlib import Path

from orbis_cli.compose.fill import Reach
from orbis_cli.compose.outcome import god_is_lost, region_is_lost
from orbis_cli.messages import Command, Either, Message, Plural, Remedy, Term, Words
from orbis_cli.notation.write import as_taught
from orbis_cli.record.game import SEALED, SEEDED, Game, Seat
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame, Text, centred, padded, width_of
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.next_steps import next_steps, nothing_to_build, reaches_in
from orbis_cli.render.sentences.notices import notices
from orbis_cli.render.sentences.pieces import (
    COLOUR_HEADINGS,
    KIND_NAMES,
    LOST,
    GodWord,
    Series,
    god_effect,
    god_mark,
    holding,
    price,
    reach_told,
    region_mark,
    resigned,
    short_points,
    slot_takes,
    special_kind,
    tile_effect,
    waiver,
)
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.rules.cubes import ANY, CUBE_LIMIT
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.pieces import WASTELAND, God
from orbis_cli.rules.position import Player, Position, stack_sizes
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, open_slots
from orbis_cli.rules.scoring import Score, scores, temple_standing

_MOST_RECENT = 12
_CELL_WIDTHS = (21, 21, 20)
_TILE_WIDTH = 13
_KEY = (
    Message("R red, Y yellow, G green, B blue, W white, * any colour."),
    Remedy("? condition not met yet, x cancelled. To learn: {command}", command=Command("rules")),
)
_SHORT_KINDS = {"forest": Term("forest, short", "for."), "lake": Term("lake, short", "lak.")}


def board(sight: Sight, file: Path | None, seats: Collection[int] = (), colour: bool = False) -> str:
    """`file` names the save in the command to type; without it the board offers none."""
    frame, position = Frame(colour), sight.position
    frame.say(f"ORBIS  {sight.game.name}")  # a board is recognised by this line, in any language
    frame.say(story.headline(sight))
    if line := story.for_seats(sight, seats):
        frame.say(line)
    if line := due_told(sight):
        frame.say(line)
    if sight.private:
        frame.say(Message("For your eyes only: this shows what the others cannot see yet."))
    _add_recent(frame, sight)
    if position.turn or position.gods:
        _add_table(frame, sight)
        for seat, score in enumerate(scores(position)):
            _add_player(frame, sight, seat, score)
        frame.rule()
        frame.draw(_KEY)
    frame.rule()
    steps = next_steps(sight, file) if file and sight.current else []
    for line in [*notices(sight), *steps]:
        frame.say(line, hang="      ")
    if sight.game.draws == SEEDED and not sight.over:
        frame.say(Message("Anyone can work out the coming tiles from this game's seed."))
    frame.say(_stamp(sight.game))
    return frame.text()


def _stamp(game: Game) -> Words:
    facts = {"id": game.id[:8], "turn": game.position.turn, "hash": game.short_hash}
    if game.draws == SEALED:
        return Message("Sealed game {id}, after turn {turn}, hash {hash}", **facts)
    return Message("Game {id}, after turn {turn}, hash {hash}", **facts)


def _add_recent(frame: Frame, sight: Sight) -> None:
    events, said = story.recent_events(sight), recent_sayings(sight.game)
    if events or said:
        frame.rule()
    if (more := len(events) - _MOST_RECENT) > 0:
        frame.say(Remedy("({command} shows {count} more before these)", command=Command("log"), count=more))
    for event in events[-_MOST_RECENT:]:
        for line in (*sides_told(event), told(event)):
            frame.say(line, hang="    ")
        if note := note_of(event):
            frame.say(f'    " {note}', hang='    " ')
    for line in said:
        frame.say(line, hang='    " ')


def _add_table(frame: Frame, sight: Sight) -> None:
    position = sight.position
    if not sight.over:
        reaches = reaches_in(sight)
        cells = [_cell_lines(position, cell, reaches.get(cell)) for cell in CELLS]
        for start in CELLS[::SIDE]:
            frame.rule()
            frame.columns(cells[start : start + SIDE], _CELL_WIDTHS)
    frame.rule()
    if line := nothing_to_build(sight):
        frame.say(line)
    if not sight.over and not all(player.god for player in position.players):
        frame.say(Message("Gods on offer:"))
        for god in position.gods:
            frame.say(f"  {GodWord(god)}: {god_effect(god)}", hang="    ")
    tokens = ", ".join(map(str, position.temple_tokens))
    stacks = ", ".join(map(str, stack_sizes(position)))
    frame.say(Message("Temple tokens: {tokens}.  Tiles left by era: {stacks}.", tokens=tokens, stacks=stacks))


def cell_heading(position: Position, cell: int) -> Text:
    tile, name = position.market[cell], CELL_NAMES[cell]
    if tile is None:
        return Term("market", "{cell} face down", cell=name)
    return f"{name} {COLOUR_HEADINGS[tile.colour]} {special_kind(tile)}".rstrip()


def _cell_lines(position: Position, cell: int, reach: Reach | None) -> list[Words | str]:
    tile, heading = position.market[cell], cell_heading(position, cell)
    if tile is None:
        return [heading, "", "", holding("")]
    for_the_mover = (reach_told(reach), waiver(tile, position.mover.infinity)) if reach else ()
    return [
        heading,
        Series(short_points(tile.points), price(tile)),
        tile_effect(tile),
        holding(position.cubes[cell]),
        *filter(None, for_the_mover),
    ]


def _add_player(frame: Frame, sight: Sight, index: int, score: Score) -> None:
    frame.rule()
    frame.say(
        Message(
            "{player}: score {total} (regions {regions}, temple {temple}, waste {wasteland}, god {god})",
            player=player_name(sight.game.seats[index]),
            **score._asdict(),
        )
    )
    frame.draw([holdings_of(sight.position.players[index])])
    add_pyramid(frame, sight, index)


def add_pyramid(frame: Frame, sight: Sight, index: int) -> None:
    """With its god above, and below where row A is open."""
    player, over = sight.position.players[index], sight.over
    if player.god:
        god, score = god_line(player.god), scores(sight.position)[index]
        is_lost = not over and god_is_lost(sight.position, index)
        mark = f"({LOST})" if is_lost else god_mark(sight.position, index, score, over)
        frame.say(f"{god} {mark}" if mark else god)
    frame.draw(_pyramid_lines(player.pyramid, over))
    ends = [slot for slot in open_slots(player.pyramid.colours)[ANY] if slot in (LEFT, RIGHT)]
    if over or not ends:
        return
    if player.pyramid.width:
        frame.draw([Message("Row A is open to any colour at {ends}.", ends=Either(map(as_taught, ends)))])
    else:
        frame.draw([Message("Row A is open to any colour for the first tile.")])


def god_line(god: God) -> Words:
    return Term("board", "god {god}: {effect}", god=GodWord(god), effect=god_effect(god))


def player_name(seat: Seat) -> Words | str:
    if seat.resigned:
        return resigned(seat.name)
    if seat.bot and not seat.name.startswith("bot:"):
        return Term("player", "{name} (a bot plays)", name=seat.name)
    return seat.name


def holdings_of(player: Player) -> Words:
    cubes = player.cubes
    holdings: list[Words] = [
        Term(
            "holdings",
            "cubes {cubes} ({count}/{limit})",
            cubes=cubes or "-",
            count=len(cubes),
            limit=CUBE_LIMIT,
        )
    ]
    if player.infinity:
        holdings.append(Term("holdings", "infinity {colours}", colours=player.infinity))
    symbols, number = temple_standing(player.pyramid)
    if symbols:
        holdings.append(
            Plural(
                "{count} temple symbol (no. {number})",
                "{count} temple symbols (no. {number})",
                symbols,
                number=number,
            )
        )
    return Series(*holdings)


def _pyramid_lines(pyramid: Pyramid, over: bool) -> list[str]:
    lines = []
    for level, row in reversed(list(enumerate(ROWS))):
        boxes = [_box(pyramid, index, over) for index in row]
        indent = " " * (level * _TILE_WIDTH // 2)
        halves = [
            (indent + "".join(padded(box[half], _TILE_WIDTH) for box in boxes)).rstrip() for half in (0, 1)
        ]
        lines += halves if any(halves) else []
    return lines


def _box(pyramid: Pyramid, index: int, over: bool) -> tuple[str, str]:
    name, region, inner = SLOT_NAMES[index], pyramid.regions[index], _TILE_WIDTH - 2
    if region is None:
        takes = slot_takes(pyramid, name, Term("slot, 11 columns", "any colour"))
        if over or not takes:
            return "", ""
        label = Term("slot, 11 columns", "{slot} open", slot=name)
        return f"({centred(label, inner)})", f"({centred(takes, inner)})"
    tile = region.tile
    if region.wasteland:
        top, bottom = f"{name} {ANY} {short_points(-1)}", str(KIND_NAMES[WASTELAND])
    else:
        points = f"{short_points(tile.points)}{region_mark(pyramid, index, region, over)}"
        is_lost = not over and region_is_lost(pyramid, index)
        top = f"{name} {tile.colour} {LOST if is_lost else points}"
        detail = tile.needs or tile.symbols
        bottom = f"{special_kind(tile)} {detail}" if detail else special_kind(tile)
        if width_of(bottom) > inner and tile.kind in _SHORT_KINDS:
            bottom = f"{_SHORT_KINDS[tile.kind]} {detail}"
    return f"/{centred(top, inner)}\\", f"\\{centred(bottom, inner)}/"
