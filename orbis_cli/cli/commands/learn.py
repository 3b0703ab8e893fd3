"""Learn: the rules, a hint, the score, the log, a picture."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.app.past import look_back
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    As,
    At,
    Json,
    Save,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for
from orbis_cli.messages import Message, Sentences
from orbis_cli.render.listings import log_data, log_listing
from orbis_cli.render.rule_book import rules_listing, topic_named, topics
from orbis_cli.render.score_sheet import score_data, score_sheet
from orbis_cli.render.story import lines_of
from orbis_cli.render.summaries import hint_listing
from orbis_cli.resources import read_resource


def rules(
    topic: Annotated[
        str | None, typer.Argument(metavar="TOPIC", help="One part of the rules, such as turn or gods.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the rules, or one topic of them.

    \b
    orbis rules
    orbis rules pyramid
    """
    known = topics(read_resource("docs/rules.md"))
    chosen = known if topic is None else {(name := topic_named(topic, known)): known[name]}
    console.report({"topics": chosen}, rules_listing(chosen, known))


def hint(save: Save = DEFAULT_SAVE, as_name: As = None, as_json: Json = False) -> None:
    """Suggest a move and two others, with reasons.

    \b
    orbis hint save.json
    """
    from orbis_cli.app.hint import hint as find_hint

    report = session_for(save).look(as_name)
    console.say(*lines_of(report.events))
    found = find_hint(report.sight)
    console.report(found, hint_listing(found))
    console.warn(report.warnings)


def score(save: Save = DEFAULT_SAVE, at: At = None, as_json: Json = False) -> None:
    """Print the score sheet, with the reason for each line.

    \b
    orbis score save.json
    """
    session = session_for(save)
    report = look_back(session, at) or session.look(public=True, shows=False)
    console.report(score_data(report.sight), score_sheet(report.sight))
    console.warn(report.warnings)


def log(save: Save = DEFAULT_SAVE, as_json: Json = False) -> None:
    """List what was played, with notes and undos.

    \b
    orbis log save.json
    """
    report = session_for(save).look(public=True, shows=False)
    console.report(log_data(report.game), log_listing(report.game))
    console.warn(report.warnings)


def render(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="Ends in .svg, .png or .html.", readable=False)
    ],
    save: Save = DEFAULT_SAVE,
    at: At = None,
    as_name: As = None,
    as_json: Json = False,
) -> None:
    """Write a picture of the board, or a page that replays the game.

    In a sealed game it shows what everyone may see, unless you ask for your own view with --as.

    \b
    orbis render save.json -o board.png
    orbis render save.json -o game.html
    """
    from orbis_cli.app.pictures import render as write_picture

    report = write_picture(session_for(save), out, at, as_name)
    private = report.sight.private
    caution = Message("It shows what only you may see yet, so keep it to yourself.") if private else None
    console.report(
        {"file": str(out), "private": private}, Sentences(Message("Wrote {file}.", file=out), caution)
    )
    console.warn(report.warnings)
