"""A board that fits a terminal of 80 by 40 together with a prompt."""

from collections.abc import Sequence
from itertools import zip_longest

from orbis_cli.compose.fill import Reach, waived
from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame, Text, clipped, padded, width_of, wrapped
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.next_steps import nothing_to_build, reaches_in
from orbis_cli.render.sentences.pieces import (
    GodWord,
    Series,
    god_mark,
    holding,
    price,
    reach_told,
    short_points,
    tile_effect,
)
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.render.text.board import add_pyramid, cell_heading, god_line, holdings_of, player_name
from orbis_cli.rules.market import CELLS, SIDE
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import ROWS
from orbis_cli.rules.scoring import scores
from orbis_cli.text import plain

WIDTH = 79  # a full line would make some terminals skip the next
HEIGHT = 39  # the prompt takes the last line
_CELL_WIDTH = 25
_LIST_WIDTHS = (22, 10, 17, 11, 0)
_NAME_WIDTH = 16


def compact_board(sight: Sight, seat: int, colour: bool = False) -> str:
    """For a game that runs. Only `seat` has its pyramid drawn, and the news get the lines that are left."""
    head, news = _head(sight), _news(sight)
    table = _table(sight, seat, colour, airy=True)
    if len(head) + len(_in_full(news)) + len(table) > HEIGHT:
        table = _table(sight, seat, colour, airy=False)
    return "\n".join([*head, *_fitted(news, HEIGHT - len(head) - len(table)), *table]) + "\n"


def _head(sight: Sight) -> list[str]:
    private = Message("For your eyes only.") if sight.private else None
    headline = _shortened(story.headline(sight), WIDTH - _NAME_WIDTH - 2)
    name = _shortened(sight.game.name, WIDTH - width_of(headline) - 2)
    caveats = str(Sentences(due_told(sight), private))
    return [f"{name}  {headline}", *(wrapped(caveats, WIDTH) if caveats else ())]


def _news(sight: Sight) -> list[Words]:
    return [*story.lines_of(story.recent_events(sight)), *recent_sayings(sight.game)]


def _in_full(news: Sequence[Words]) -> list[str]:
    # What a player wrote is marked on every line, so that it cannot pass for the program's words.
    return [line for item in news for line in wrapped(item, WIDTH, '    " ' if _is_quote(item) else "    ")]


def _is_quote(item: Words) -> bool:
    return any({"text", "note"} & set(message.arguments) for message in item.messages())


def _fitted(news: Sequence[Words], room: int) -> list[str]:
    if len(lines := _in_full(news)) <= room:
        return lines
    kept = news[max(0, len(news) - max(0, room - 1)) :]
    more = Message("(For all the news, type {word}.)", word="log")
    return [str(more), *(_shortened(item, WIDTH) for item in kept)]


def _shortened(text: Text, width: int) -> str:
    line = plain(str(text))
    return line if width_of(line) <= width else clipped(line, width - 3) + "..."


def _table(sight: Sight, seat: int, colour: bool, airy: bool) -> list[str]:
    frame = Frame(colour, WIDTH, has_borders=False)
    _add_market(frame, sight, airy)
    _add_gods(frame, sight.position, seat)
    if airy:
        frame.rule()
    count = len(sight.position.players)
    for step in range(1, count):
        _add_other(frame, sight, (seat + step) % count)
    if airy:
        frame.rule()
    _add_standing(frame, sight, seat)
    add_pyramid(frame, sight, seat)
    return frame.lines


def _add_market(frame: Frame, sight: Sight, airy: bool) -> None:
    """As it lies on the table if there is room, and else a tile to a line."""
    reaches = reaches_in(sight)
    cells = [_facts(sight.position, cell, reaches.get(cell)) for cell in CELLS]
    if not airy:
        frame.draw(" ".join(map(padded, facts, _LIST_WIDTHS)).rstrip() for facts in cells)
        frame.rule()
        return
    for start in CELLS[::SIDE]:
        blocks = [[each[0], *_packed(each[1:3]), *_packed(each[3:])] for each in cells[start : start + SIDE]]
        for row in zip_longest(*blocks, fillvalue=""):
            frame.draw(["| ".join(padded(text, _CELL_WIDTH) for text in row).rstrip()])
        frame.rule()
    if line := nothing_to_build(sight):
        frame.say(line)


def _facts(position: Position, cell: int, reach: Reach | None) -> list[Text]:
    tile, heading = position.market[cell], cell_heading(position, cell)
    if tile is None:
        return [heading]
    use = reach_told(reach) if reach else ""
    free = waived(tile.cost, position.mover.infinity) if reach else ""
    cost = (
        Term("price, short", "{price} less {cubes}", price=price(tile), cubes=free) if free else price(tile)
    )
    return [
        f"{heading} {short_points(tile.points)}",
        cost,
        tile_effect(tile),
        use,
        holding(position.cubes[cell]),
    ]


def _packed(facts: list[Text]) -> list[str]:
    """On one line if they fit, and else each on its own."""
    together = " " + ", ".join(str(fact) for fact in facts if fact)
    if width_of(together) <= _CELL_WIDTH:
        return [together]
    return [line for fact in facts if fact for line in wrapped(f" {fact}", _CELL_WIDTH, " ")]


def _add_gods(frame: Frame, position: Position, seat: int) -> None:
    for god in () if position.players[seat].god else position.gods:
        frame.say(god_line(god))
    frame.say(Message("Temple tokens: {tokens}.", tokens=", ".join(map(str, position.temple_tokens))))


def _add_standing(frame: Frame, sight: Sight, seat: int) -> None:
    name = _shortened(player_name(sight.game.seats[seat]), _NAME_WIDTH)
    facts = Series(
        short_points(scores(sight.position)[seat].total), holdings_of(sight.position.players[seat])
    )
    frame.say(f"{name}: {facts}")


def _add_other(frame: Frame, sight: Sight, seat: int) -> None:
    player = sight.position.players[seat]
    _add_standing(frame, sight, seat)
    rows = ("".join(player.pyramid.colours[index] for index in row) for row in ROWS)
    pyramid = Term("board", "rows {colours}", colours=" ".join(rows))
    mark = god_mark(sight.position, seat, scores(sight.position)[seat], over=False)
    god = Term("board", "god {god} {mark}", god=GodWord(player.god), mark=mark) if player.god else None
    frame.draw([f"  {Series(pyramid, god)}".rstrip()])
