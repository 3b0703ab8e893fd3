"""Bots and editions: a bot's turn, many bot games, and sets of tiles."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.api.editions import check_edition, export_edition, is_our_own, load_draft, load_edition
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    After,
    As,
    EditionOption,
    Jobs,
    Json,
    Push,
    Save,
    Send,
    Turn,
    Yes,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for
from orbis_cli.cli.telling import tell_change
from orbis_cli.editions.faults import missing_from
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Command, Lines, Message, Remedy, Term
from orbis_cli.render.text.edition import edition_listing, unfinished_listing

EditionArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="A sheet, an edition's JSON or a save. Without it, the built-in edition.",
        readable=False,
    ),
]

edition = typer.Typer(add_completion=False, help="Show, export or check a set of tiles and gods.")


@edition.command()
def show(file: EditionArgument = None, as_json: Json = False) -> None:
    """List the tiles and gods, and count what an unfinished box lacks.

    \b
    orbis edition show save.json
    """
    draft = load_draft(file)
    data = draft.edition.as_data()
    listing = edition_listing(pieces_of(draft.edition), is_our_own(draft.edition))
    if file and draft.faults:
        faults = [fault.words.in_english() for fault in draft.faults]
        data |= {"missing": missing_from(data), "faults": faults}
        listing += f"\n{unfinished_listing(draft, file)}"
    console.report(data, listing)


@edition.command()
def export(
    file: EditionArgument = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Ends in .xlsx, .csv or .json.", readable=False),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="An empty sheet with a few examples.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")] = False,
    as_json: Json = False,
) -> None:
    """Write the edition as a spreadsheet, or print it as JSON, to edit into your own.

    \b
    orbis edition export --blank --out my-box.xlsx
    orbis edition export > my-box.json
    """
    if blank and (file or not out):
        command = Command("edition", "export", "--blank", "--out", out or file or "my-box.xlsx")
        cause = Message("A blank sheet needs a file to write, and none to read.")
        raise OrbisError("usage", cause, remedy=Remedy("Write one with: {command}", command=command))
    if out is None:
        console.json_text(lay_out(load_edition(file).as_data()))
        return
    export_edition(None if blank else load_edition(file), out, force, file)
    next_step = Remedy("After editing it, check it with: {command}", command=Command("edition", "check", out))
    console.report({"ok": True, "file": str(out)}, Lines(Message("Wrote {file}.", file=out), next_step))


@edition.command()
def check(file: EditionArgument = None, as_json: Json = False) -> None:
    """List every fault of an edition.

    \b
    orbis edition check my-box.json
    """
    found = check_edition(file)
    data = {"ok": True, "name": found.name, "tiles": len(found.tiles), "gods": len(found.gods)}
    console.report(
        data,
        Message(
            "{name} is good: {tiles} tiles and {gods} gods.",
            name=found.name,
            tiles=len(found.tiles),
            gods=len(found.gods),
        ),
    )


def auto(
    save: Save = DEFAULT_SAVE,
    bot: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="random, greedy, strong (the default) or master.")
    ] = None,
    as_name: As = None,
    turn: Turn = None,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Have a bot play the next turn.

    \b
    orbis auto save.json --bot greedy
    orbis auto save.json --bot master
    """
    level = bot.lower().removeprefix("bot:") if bot else None
    tell_change(session_for(save, push, send, yes).auto(level, as_name=as_name, turn=turn, after=after))


def simulate(
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Two to four of random, greedy, strong, master, strong-STEPS and master-STEPS.",
        ),
    ] = "greedy,greedy",
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games.")] = 100,
    edition: EditionOption = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same report.")] = 0,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Play many bot games, and report on the bots and the edition.

    \b
    orbis simulate --bots greedy,random --games 200
    orbis simulate --bots master-0,strong --games 20
    """
    from orbis_cli.api.games import simulation
    from orbis_cli.cli.progress import progress_bar
    from orbis_cli.render.text.simulation import simulation_data, simulation_listing

    levels = [level.strip().lower().removeprefix("bot:") for level in bots.split(",")]
    with progress_bar(games, Term("progress bar", "game")) as advance:
        report = simulation(levels, games, seed, edition, jobs, advance)
    console.report(simulation_data(report), simulation_listing(report))
