"""Going through a folder's games."""

from contextlib import suppress
from pathlib import Path

from orbis_cli.api.folder import Folder
from orbis_cli.cli.output import console
from orbis_cli.cli.playing.newcomer import offer_first_game
from orbis_cli.cli.playing.place import Failures, Place
from orbis_cli.cli.playing.prompt import Prompt
from orbis_cli.cli.playing.visit import Visit
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_computer
from orbis_cli.errors import TRANSPORT
from orbis_cli.facts import Failed, Invited, LinkToShare, Logged, Renamed
from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Sentences, Words
from orbis_cli.messages.sentences import Names
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.story import state
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.report import Report


def play_all(target: Path) -> int:
    """The result is the exit status: that of the worst failure."""
    failures, prompt = Failures(), Prompt()
    games = _collected(target, failures)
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


def _collected(target: Path, failures: Failures) -> dict[Path, Report | None]:
    """The games that can be played, each with how it arrived, if it did."""
    folder, found = Folder(target, home=this_computer()), []
    with failures.told():
        found.append(folder.collect(lambda question: confirm(question, default=False)))
    for game in [
        fact.game for each in found for fact in each.facts if isinstance(fact, Invited) and target.is_dir()
    ]:
        names = Names(seat.name for seat in game.seats)
        if confirm(
            Message("You are invited to '{game}', with {names}. Take it?", game=game.name, names=names), False
        ):
            with failures.told():
                found.append(folder.fetch(accept=game.id[:8]))
    games: dict[Path, Report | None] = dict.fromkeys(folder.saves())
    for each in found:
        failures.tell(*each.errors)
        failures.warn(*each.warnings)
        for report in each.reports:
            was_renamed = any(fact.old.resolve() == target.resolve() for fact in report.facts_of(Renamed))
            known = next((path for path in games if path.resolve() == report.path.resolve()), None)
            if was_renamed:
                games = {}
            if known or was_renamed or target.is_dir():
                games[known or report.path] = report
    # With a server out of reach, a turn can still be played.
    failed = [fact for each in found for fact in each.facts if isinstance(fact, Failed)]
    stuck = {fact.file.resolve() for fact in failed if fact.file and fact.error.status != TRANSPORT}
    return {path: report for path, report in games.items() if path.resolve() not in stuck}


def _visit(place: Place, prompt: Prompt, arrival: Report | None, lingers: bool) -> Words | None:
    """The result says how the game was left. It is None for one that was over long since."""
    before = place.look()
    events = [fact.event for fact in before.facts_of(Logged)]
    if arrival:
        place.failures.warn(*arrival.warnings)
        console.say(*arrival.remarks)
    if events and not lingers and place.mover(before) is None:
        console.say(Message("News in '{game}':", game=before.game.name), *lines_of(events))
    if before.game.over and not (events or lingers):
        return None
    Visit(place, prompt).run(lingers)
    after = place.look()
    sight = public_sight(after.game)
    if sight.over and place.session.passes_on and not (lingers and before.game.over):
        console.say(score_sheet(sight))
    standing = Message("{file}: {state}.", file=place.path, state=state(sight))
    return Sentences(standing, _next_step(place, after, played=after.game.hash != before.game.hash))


def _next_step(place: Place, report: Report, played: bool) -> Words | None:
    if played and place.mover(report) is None and place.here.goes_by_link:
        with place.failures.told():
            shared = place.here.send(link=True)
            console.say(*shared.remarks)
            place.failures.warn(*shared.warnings)
            return Lines(
                Message("Share this in your chat:"), *shared.facts_of(LinkToShare)[0].text.split("\n")
            )
    if report.game.over:
        return Remedy("To play again: {command}", command=Command("rematch", place.path))
    if not played or place.mover(report) is not None:
        return None
    if place.session.passes_on:
        return Remedy("To undo, or to say something: {command}", command=Command("play", place.path))
    return Remedy("Pass the save on.")
