"""The board of `play`: the same parts as the text board, as many as the terminal has lines for.

The market and the news come last, so that they stay in view while answers push the top away.
"""

from collections.abc import Iterable

from orbis_cli.messages import Message, Sentences, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame, Text, shortened, width_of, wrapped
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.render.text.gods import gods_in_brief, gods_table
from orbis_cli.render.text.market import add_market
from orbis_cli.render.text.players import player_in_brief, pyramid_lines

WIDTH = 79  # a full line would make some terminals skip the next
_NAME_WIDTH = 12


def screen(sight: Sight, seat: int, height: int, colour: bool = False) -> str:
    """For a game that runs, as `seat` needs it."""
    market = Frame(colour, WIDTH, has_borders=False)
    add_market(market, sight)
    caveats = str(Sentences(due_told(sight), Message("For your eyes only.") if sight.private else None))
    below_headline = wrapped(caveats, WIDTH) if caveats else []
    news, vital = _news(sight)
    room = height - 1 - len(below_headline) - len(market.lines)
    table = _players_and_gods(sight, seat, room - len(vital), room - len(_in_full(news)), colour)
    told, is_all = _fitted(sight, news, vital, room - len(table))
    gap = [""] if room - len(table) - len(told) >= 2 else []
    lines = [_headline(sight, is_all), *below_headline, *table, *gap, *market.lines, *gap, *told]
    return "\n".join(lines).rstrip() + "\n"


def _headline(sight: Sight, has_all_news: bool) -> str:
    more = "" if has_all_news else f"  {Message('(more news: {word})', word='log')}"
    headline = shortened(story.headline(sight), WIDTH - _NAME_WIDTH - 2 - width_of(more)) + more
    return f"{shortened(sight.game.name, WIDTH - width_of(headline) - 2)}  {headline}"


def _players_and_gods(sight: Sight, seat: int, room: int, spare_room: int, colour: bool) -> list[str]:
    """The fullest form that fits. `spare_room` is what the news leave if they are told in full."""
    position = sight.position
    player, count = position.players[seat], len(position.players)
    seats = [(seat + step) % count for step in range(1, count + 1)]

    def form(pyramids: list[int], gods: Iterable[Text]) -> list[str]:
        frame = Frame(colour, WIDTH, has_borders=False)
        for line in gods:
            frame.say(line)
        for each in seats:
            frame.say(shortened(player_in_brief(sight, each), WIDTH))
            frame.draw(pyramid_lines(position.players[each].pyramid, over=False) if each in pyramids else ())
        return frame.lines

    all_gods = gods_table(sight, WIDTH)
    gods = gods_table(sight, WIDTH, offers=False) if player.god else all_gods
    tokens = Message("Temple tokens: {tokens}.", tokens=", ".join(map(str, position.temple_tokens)))
    brief = [] if player.god else [gods_in_brief(sight, seat)]
    own = [] if player.pyramid.full else [seat]
    forms = (
        (form(seats, [*all_gods, tokens]), spare_room),
        (form(own, [*all_gods, tokens]), spare_room),
        (form(own, [*gods, tokens]), spare_room),
        (form(own, gods), room),
        (form(own, brief), room),
    )
    return next((lines for lines, most in forms if len(lines) <= most), form([], brief))


def _news(sight: Sight) -> tuple[list[Words], list[int]]:
    """With the places of what must stay in view: the last thing done, and the last thing said."""
    events = story.lines_of(story.recent_events(sight))
    news = [*events, *recent_sayings(sight.game)]
    done = [index for index, item in enumerate(events) if not _is_quote(item)]
    said = [index for index, item in enumerate(news) if _is_quote(item)]
    return news, [*done[-1:], *said[-1:]]


def _is_quote(item: Words) -> bool:
    return any({"text", "note"} & set(message.arguments) for message in item.messages())


def _in_full(news: list[Words]) -> list[str]:
    # What a player wrote is marked on every line, so that it cannot pass for the program's words.
    return [line for item in news for line in wrapped(item, WIDTH, '    " ' if _is_quote(item) else "    ")]


def _fitted(sight: Sight, news: list[Words], vital: list[int], room: int) -> tuple[list[str], bool]:
    """The lines, and whether they tell all. If room lacks, an item gets one line and the oldest get none."""
    if len(lines := _in_full(news)) <= room:
        return lines, True
    by_rank = [*vital, *(index for index in reversed(range(len(news))) if index not in vital)]
    return [_in_one_line(sight, news[index]) for index in sorted(by_rank[: max(room, len(vital))])], False


def _in_one_line(sight: Sight, item: Words) -> str:
    """Names give way before a move or a saying does."""
    line = str(item)
    for seat in sight.game.seats:
        line = line.replace(seat.name, shortened(seat.name, _NAME_WIDTH))
    turn = next(
        (each.arguments for each in item.messages() if {"player", "move"} <= set(each.arguments)), None
    )
    if turn and width_of(line) > WIDTH:
        line = f"{turn['turn']}. {shortened(str(turn['player']), _NAME_WIDTH)}: {turn['move']}"
    return shortened(line, WIDTH)
