"""Going through a folder's games."""

from contextlib import suppress
from pathlib import Path

from orbis_cli.cli.output import console
from orbis_cli.cli.playing.collecting import Collector
from orbis_cli.cli.playing.failures import Failures
from orbis_cli.cli.playing.newcomer import offer_first_game
from orbis_cli.cli.playing.place import Place
from orbis_cli.cli.playing.prompt import Prompt
from orbis_cli.cli.playing.visit import Visit
from orbis_cli.messages import Command, Message, Plural, Remedy, Sentences, Words
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.story import state
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.saves.report import Report


def play_all(target: Path) -> int:
    """The result is the exit status: that of the worst failure."""
    failures, prompt = Failures(), Prompt()
    games = Collector(target, failures).collect()
    is_folder = target.is_dir()
    if is_folder and not games and not failures.status and (first := offer_first_game(target)):
        games[first] = None
    closing: list[Words | None] = []
    with suppress(EOFError):
        for path, arrival in games.items():
            with failures.told():
                closing.append(_visit(Place(path, failures), prompt, arrival, lingers=not is_folder))
    console.say(*filter(None, closing))
    if earlier := closing.count(None):
        finished = Plural("{count} game here is over.", "{count} games here are over.", earlier)
        console.say(Sentences(finished, Remedy("See: {command}", command=Command("standings"))))
    return failures.status


def _visit(place: Place, prompt: Prompt, arrival: Report | None, lingers: bool) -> Words | None:
    """The result says how the game was left. It is None for one that was over long since."""
    before = place.look()
    events = max(before.events, arrival.events if arrival else (), key=len)
    if arrival:
        place.failures.warn(*arrival.warnings)
        console.say(*arrival.remarks, *(receipt.words for receipt in arrival.receipts))
    if events and not lingers and place.mover(before) is None:
        console.say(Message("News in '{game}':", game=before.game.name), *lines_of(events))
    if before.game.over and not (events or lingers):
        return None
    Visit(place, prompt).run(lingers)
    after = place.look()
    sight = public_sight(after.game)
    if sight.over and place.routes and not (lingers and before.game.over):
        console.say(score_sheet(sight))
    standing = Message("{file}: {state}.", file=place.path, state=state(sight))
    return Sentences(standing, _next_step(place, after, played=after.game.hash != before.game.hash))


def _next_step(place: Place, report: Report, played: bool) -> Remedy | None:
    if report.game.over:
        return Remedy("To play again: {command}", command=Command("rematch", place.path))
    if not played or place.mover(report) is not None:
        return None
    if place.routes:
        return Remedy("To undo, or to say something: {command}", command=Command("play", place.path))
    return Remedy("Pass the save on.")
