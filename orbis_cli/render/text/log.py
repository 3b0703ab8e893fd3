"""A game's log, as text and as data."""

from orbis_cli.messages import Message, Term
from orbis_cli.record.beside import sets_as_data
from orbis_cli.record.game import Game
from orbis_cli.record.save import Saying
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import sides_told
from orbis_cli.render.sentences.notices import double_signings, request_in_log, study_told
from orbis_cli.render.sentences.sayings import saying_told


def log_data(game: Game) -> dict[str, list[dict[str, object]]]:
    """The entries and the records beside them, as the save has them."""
    standing = {turn.entry.hash for turn in game.turns}
    entries = [
        event.entry.as_data() | ({"undone": event.entry.hash not in standing} if event.turn else {})
        for event in game.events
    ]
    return {"log": entries} | sets_as_data(game)


def log_listing(game: Game) -> str:
    lines = [str(line) for line in study_told(game)]
    for index, (event, entry) in enumerate(zip(game.events, log_data(game)["log"], strict=True)):
        lines += [_dated(game, saying) for saying in game.sayings if saying.after == index]
        sides = sides_told(event)
        first, *note = story.lines_of([event])[len(sides) :]
        lines += [f"{event.entry.time[:10]}  {side}" for side in sides]
        if entry.get("undone"):
            first = Term("log", "{entry} [taken back]", entry=first)
        lines.append(f"{event.entry.time[:10]}  {first}")
        lines += [f"{'':12}{line}" for line in note]
    lines += [_dated(game, saying) for saying in game.sayings if saying.after >= len(game.events)]
    lines += [f"{request.time[:10]}  {request_in_log(game, request)}" for request in game.requests]
    lines += map(str, double_signings(game))
    return "\n".join(lines) or str(Message("No turn has been played yet."))


def _dated(game: Game, saying: Saying) -> str:
    return f"{saying.time[:10]}  {saying_told(game, saying)}"
