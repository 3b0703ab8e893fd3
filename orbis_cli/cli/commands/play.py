"""Play: starting a game, playing a turn, taking one back, and looking at the board."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.api.session import Complete
from orbis_cli.cli.language import preferred_language
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    After,
    As,
    At,
    EditionOption,
    Json,
    Note,
    Push,
    Save,
    Send,
    Turn,
    Yes,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for
from orbis_cli.cli.telling import tell_change, tell_facts, tell_look, tell_unseen
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Flags, Message, Remedy, Term


def new(
    save: Save = DEFAULT_SAVE,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="A count (2 if not given), or names with the youngest first: "
            "Ann, 'Bo <bo@example.org>', bot:strong.",
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The game's name.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same tiles.")] = None,
    edition: EditionOption = None,
    sealed: Annotated[
        bool, typer.Option("--sealed", help="Hide the coming tiles, and sign every turn.")
    ] = False,
    pace: Annotated[str | None, typer.Option(metavar="TIME", help="The time for a turn, such as 3d.")] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The language of the shared files: en or ko. By default, yours."),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="OTHER", help="Study a position of this save.", readable=False),
    ] = None,
    at: Annotated[int | None, typer.Option(metavar="N", help="With --from: start after N turns.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace SAVE if it is there.")] = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Start a game.

    \b
    orbis new
    orbis new friday.json --players Ann,Bo,Cy
    orbis new --players Ann,bot:strong
    orbis new study.json --from save.json --at 10
    """
    from orbis_cli.api.new_games import start, study_of_file

    if source is None and at is not None:
        flags = Flags("--from", Term("placeholder", "FILE"))
        remedy = Remedy("Add that game's save: {flags}", flags=flags)
        raise OrbisError("usage", Message("--at names a turn of another game."), remedy=remedy)
    if source is not None and edition is not None:
        cause = Message("A study has the edition of the game that it comes from.")
        raise OrbisError("usage", cause, remedy=Remedy("Drop --edition."))
    if source is None:
        seats = 2 if players is None else players
        language = preferred_language() if language is None else language
        game = start(
            seats, name=name, seed=seed, edition=edition, sealed=sealed, pace=pace, language=language
        )
    else:
        switches = [flag for flag, is_on in (("--force", force), ("--push", push), ("--send", send)) if is_on]
        game = study_of_file(source, save, at, players, name, seed, sealed, pace, language, switches)
    tell_change(session_for(save, push, send).new(game, force=force))


def move(
    save: Save,
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="The move. See: orbis rules moves")],
    as_name: As = None,
    turn: Turn = None,
    after: After = None,
    exact: Annotated[bool, typer.Option("--exact", help="Fill in nothing: the move must be full.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")
    ] = False,
    note: Note = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Play one turn.

    What you leave out is filled in, or asked for at a terminal.

    \b
    orbis move 2,1
    orbis move save.json take 2,1 at B2 trade R:B pay GG
    orbis move save.json god love --note "Your move!"
    """
    complete: Complete | None = None
    if console.can_ask and not (yes or exact):
        from orbis_cli.cli.prompts import ask

        complete = ask
    report = session_for(save, push, send, yes).play(
        " ".join(words),
        as_name=as_name,
        turn=turn,
        after=after,
        exact=exact,
        note=note,
        dry_run=dry_run,
        complete=complete,
    )
    tell_change(report)


def undo(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    note: Note = None,
    after: After = None,
    yes: Yes = False,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Take the last turn back. The log keeps it, and everyone is told.

    \b
    orbis undo save.json
    """
    tell_change(session_for(save, push, send, yes).undo(as_name=as_name, after=after, note=note))


def show(
    save: Save = DEFAULT_SAVE,
    at: At = None,
    as_name: As = None,
    public: Annotated[
        bool, typer.Option("--public", help="In a sealed game, only what everyone may see.")
    ] = False,
    unseen: Annotated[bool, typer.Option("--unseen", help="List the tiles still to come, too.")] = False,
    as_json: Json = False,
) -> None:
    """Print the board, now or after N turns.

    \b
    orbis show save.json
    orbis show save.json --at 10
    orbis show save.json --unseen
    """
    tell = tell_unseen if unseen else tell_look
    tell(session_for(save).look(as_name, public=public, at=at))


def moves(save: Save = DEFAULT_SAVE, at: At = None, as_name: As = None, as_json: Json = False) -> None:
    """List what can be played, with the points that each move gains.

    \b
    orbis moves save.json
    orbis moves save.json --at 10
    """
    from orbis_cli.render.text.moves import moves_data, moves_listing

    report = session_for(save).look(as_name, at=at)
    tell_facts(report)
    legal = report.moves
    console.report(moves_data(report.sight.position, legal), moves_listing(report.sight, legal, save))
