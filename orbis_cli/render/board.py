"""The text board: all that a player needs to choose a move on a phone."""

from collections.abc import Collection

from orbis_cli.record.game import Game
from orbis_cli.render import story
from orbis_cli.render.frame import Frame
from orbis_cli.render.words import god_effect, god_mark, region_mark, slot_takes, tile_effect
from orbis_cli.rules.cubes import ANY, COLOUR_NAMES, CUBE_LIMIT
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.position import Position, stack_sizes
from orbis_cli.rules.pyramid import LEFT, RIGHT, ROWS, SLOT_NAMES, Pyramid, open_slots
from orbis_cli.rules.scoring import Score, scores, temple_standing
from orbis_cli.text import counted, listed

_CELL_WIDTHS = (21, 21, 20)
_TILE_WIDTH = 13
_KEY = (
    "R red, Y yellow, G green, B blue, W white, * any colour.",
    "? condition not met yet, x cancelled. To learn: orbis rules",
)


def board(
    game: Game, file: str | None, seats: Collection[int] = (), colour: bool = False, private: bool = False
) -> str:
    """`file` names the save in the command to type; without it the board offers none."""
    frame, position = Frame(colour), game.position
    frame.say(f"ORBIS  {game.name}")
    frame.say(story.headline(game))
    if line := story.for_seats(game, seats):
        frame.say(line)
    if private:
        frame.say("For your eyes only: this shows what the others cannot see yet.")
    _add_recent(frame, game)
    if position.turn or position.gods:
        _add_table(frame, game)
        for seat, score in enumerate(scores(position)):
            _add_player(frame, game, seat, score)
        frame.rule()
        frame.draw(_KEY)
    frame.rule()
    for line in [*story.notices(game), *(story.next_steps(game, file) if file else ())]:
        frame.say(line, hang="      ")
    kind = "Sealed game" if game.sealed else "Game"
    frame.say(f"{kind} {game.id[:8]}, after turn {position.turn}, hash {game.short_hash}")
    return frame.text()


def _add_recent(frame: Frame, game: Game) -> None:
    events = story.recent_events(game)
    if events:
        frame.rule()
    if len(events) > story.MOST_RECENT:
        frame.say(f"(orbis log shows {len(events) - story.MOST_RECENT} more before these)")
    for event in events[-story.MOST_RECENT :]:
        frame.say(story.told(event), hang="    ")
        if note := story.note_of(event):
            frame.say(f'    " {note}', hang='    " ')


def _add_table(frame: Frame, game: Game) -> None:
    position = game.position
    if not game.over:
        for start in CELLS[::SIDE]:
            frame.rule()
            frame.columns([_cell_lines(position, cell) for cell in range(start, start + SIDE)], _CELL_WIDTHS)
    frame.rule()
    if not game.over and not all(player.god for player in position.players):
        frame.say("Gods on offer:")
        for god in position.gods:
            frame.say(f"  {god.id}: {god_effect(god)}", hang="    ")
    tokens, stacks = (
        ", ".join(map(str, numbers)) for numbers in (position.temple_tokens, stack_sizes(position))
    )
    frame.say(f"Temple tokens: {tokens}.  Tiles left by era: {stacks}.")


def _cell_lines(position: Position, cell: int) -> list[str]:
    tile = position.market[cell]
    if tile is None:
        return [f"{CELL_NAMES[cell]} face down", "", "", "holds -"]
    return [
        f"{CELL_NAMES[cell]} {COLOUR_NAMES[tile.colour].upper()} {'' if tile.kind == 'plain' else tile.kind}",
        f"{tile.points}pt, " + (f"cost {tile.cost}" if tile.cost else "free"),
        tile_effect(tile),
        f"holds {position.cubes[cell] or '-'}",
    ]


def _add_player(frame: Frame, game: Game, index: int, score: Score) -> None:
    seat, player = game.seats[index], game.position.players[index]
    frame.rule()
    handed_over = seat.bot and not seat.name.startswith("bot:")
    remark = " (resigned)" if seat.resigned else " (a bot plays)" if handed_over else ""
    parts = f"regions {score.regions}, temple {score.temple}, waste {score.wasteland}, god {score.god}"
    frame.say(f"{seat.name}{remark}: score {score.total} ({parts})")
    holdings = [f"cubes {player.cubes or '-'} ({len(player.cubes)}/{CUBE_LIMIT})"]
    if player.infinity:
        holdings.append(f"infinity {player.infinity}")
    symbols, number = temple_standing(player.pyramid)
    if symbols:
        holdings.append(f"{counted(symbols, 'temple symbol')} (no. {number})")
    frame.draw([", ".join(holdings)])
    if player.god:
        mark = god_mark(player, score, game.over)
        frame.say(f"god {player.god.id}: {god_effect(player.god)} {mark}".rstrip())
    frame.draw(_pyramid_lines(player.pyramid, game.over))
    ends = [slot for slot in open_slots(player.pyramid.colours)[ANY] if slot in (LEFT, RIGHT)]
    if ends and not game.over:
        where = f"at {listed(ends, 'or')}" if player.pyramid.width else "for the first tile"
        frame.draw([f"Row A is open to any colour {where}."])


def _pyramid_lines(pyramid: Pyramid, over: bool) -> list[str]:
    lines = []
    for level, row in reversed(list(enumerate(ROWS))):
        boxes = [_box(pyramid, index, over) for index in row]
        indent = " " * (level * _TILE_WIDTH // 2)
        halves = [
            (indent + "".join(f"{box[half]:{_TILE_WIDTH}}" for box in boxes)).rstrip() for half in (0, 1)
        ]
        lines += halves if any(halves) else []
    return lines


def _box(pyramid: Pyramid, index: int, over: bool) -> tuple[str, str]:
    name, region, inner = SLOT_NAMES[index], pyramid.regions[index], _TILE_WIDTH - 2
    if region is None:
        takes = slot_takes(pyramid, name, "any colour")
        if over or not takes:
            return "", ""
        return f"({name + ' open':^{inner}})", f"({takes:^{inner}})"
    tile = region.tile
    if region.wasteland:
        top, bottom = f"{name} * -1pt", "wasteland"
    else:
        mark = region_mark(pyramid, index, region, over)
        top = f"{name} {tile.colour} {tile.points}pt{mark}"
        bottom = f"{'' if tile.kind == 'plain' else tile.kind} {tile.needs or tile.symbols or ''}".strip()
        if len(bottom) > inner:
            bottom = f"{tile.kind[:3]}. {tile.needs}"
    return f"/{top:^{inner}.{inner}}\\", f"\\{bottom:^{inner}.{inner}}/"
