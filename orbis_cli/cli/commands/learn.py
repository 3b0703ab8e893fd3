"""Learning the game: the rules, a hint, a picture."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.app.look import look
from orbis_cli.cli.options import DEFAULT_SAVE, As, At, Json, Save
from orbis_cli.cli.output import console
from orbis_cli.render.rule_book import topic_named, topics
from orbis_cli.render.summaries import hint_listing
from orbis_cli.resources import read_resource
from orbis_cli.text import shell_path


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
    console.report({"topics": chosen}, "\n\n".join([*chosen.values(), f"Topics: {', '.join(known)}"]))


def hint(save: Save = DEFAULT_SAVE, as_name: As = None, as_json: Json = False) -> None:
    """Suggest a move and two others, with reasons.

    \b
    orbis hint save.json
    """
    from orbis_cli.app.hint import hint as find_hint

    sight = look(save, as_name=as_name)
    found = find_hint(sight.game)
    console.report(found, hint_listing(found))
    console.warn(sight.table.warnings)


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

    sight = write_picture(save, out, at, as_name)
    private = " It shows what only you may see yet, so keep it to yourself." if sight.private else ""
    console.report({"file": str(out), "private": sight.private}, f"Wrote {shell_path(out)}.{private}")
    console.warn(sight.table.warnings)
