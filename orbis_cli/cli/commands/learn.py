"""Learn: the rules, a hint, a review, the score, the log, a picture."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    As,
    At,
    Jobs,
    Json,
    Save,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for
from orbis_cli.cli.telling import tell_facts
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Flags, Message, Remedy, Sentences
from orbis_cli.messages.language import ENGLISH
from orbis_cli.messages.sentences import Lines
from orbis_cli.render.sentences.story import opening_sentence
from orbis_cli.render.text.hint import hint_data, hint_listing
from orbis_cli.render.text.log import log_data, log_listing
from orbis_cli.render.text.review import review_data, review_listing
from orbis_cli.render.text.rule_book import chosen_topics, rules_listing
from orbis_cli.render.text.score_sheet import score_data, score_sheet

Steps = Annotated[
    int | None,
    typer.Option(metavar="N", help="How far the master bot searches each turn. 0 is a glance."),
]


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
    console.report({"topics": chosen_topics(topic, ENGLISH)}, rules_listing(topic))


def hint(
    save: Save = DEFAULT_SAVE, at: At = None, as_name: As = None, steps: Steps = None, as_json: Json = False
) -> None:
    """Suggest a move and two others, with their worth and reasons.

    With --at it looks at an earlier turn, and at the move that was played then.

    \b
    orbis hint save.json
    orbis hint save.json --at 10
    """
    report, found = session_for(save).hint(at=at, as_name=as_name, steps=steps)
    tell_facts(report)
    heading = "" if report.sight.current else f"{opening_sentence(report.sight)}\n"
    console.report(hint_data(found), heading + hint_listing(found))


def review(save: Save = DEFAULT_SAVE, steps: Steps = None, jobs: Jobs = None, as_json: Json = False) -> None:
    """Find the turns that cost each player most, and the better moves.

    The figures are the master bot's estimates. Luck of the draw is counted apart from choice.

    \b
    orbis review save.json
    orbis review save.json --steps 0
    """
    from orbis_cli.cli.progress import turn_by_turn

    report, found = session_for(save).review(steps=steps, jobs=jobs, progress=turn_by_turn)
    console.report(review_data(found), review_listing(found, save))
    console.warn(report.warnings)


def score(save: Save = DEFAULT_SAVE, at: At = None, as_json: Json = False) -> None:
    """Print the score sheet, with the reason for each line.

    \b
    orbis score save.json
    """
    report = session_for(save).look(public=True, at=at, shows=False)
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
    save: Annotated[
        Path | None,
        typer.Argument(metavar="SAVE", help="The game's JSON file, or an edition's file.", readable=False),
    ] = None,
    at: At = None,
    as_name: As = None,
    tiles: Annotated[
        bool, typer.Option("--tiles", help="Draw the save's edition, or with no save the built-in one.")
    ] = False,
    with_review: Annotated[
        bool, typer.Option("--review", help="Put a review and a chart of the expected lead on the page.")
    ] = False,
    steps: Steps = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Write a picture of the board, or a page that replays the game.

    In a sealed game it shows what everyone may see, unless you ask for your own view with --as.
    Given an edition, it draws all its tiles, gods and tokens on one sheet.

    \b
    orbis render save.json -o board.png
    orbis render save.json -o game.html
    orbis render save.json -o game.html --review
    orbis render --tiles -o tiles.png
    """
    from orbis_cli.api.editions import holds_an_edition, render_tiles
    from orbis_cli.cli.progress import turn_by_turn

    if tiles or (save and holds_an_edition(save)):
        if with_review or any(given is not None for given in (at, as_name, steps, jobs)):
            cause = Message("A sheet of tiles shows no turn, player or review.")
            raise OrbisError(
                "usage", cause, remedy=Remedy("Give only the file and {flag}.", flag=Flags("--out"))
            )
        wrote = Sentences(Message("Wrote {file}.", file=out), *render_tiles(save, out))
        console.report({"file": str(out), "private": False}, wrote)
        return
    report = session_for(save or DEFAULT_SAVE).render(
        out, at=at, as_name=as_name, review=with_review, steps=steps, jobs=jobs, progress=turn_by_turn
    )
    console.report({"file": str(out), "private": report.sight.private}, Lines(*report.remarks))
    console.warn(report.warnings)
