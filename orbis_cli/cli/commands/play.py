"""Play: starting a game, playing a turn, taking one back, and looking at the board."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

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
from orbis_cli.cli.sessions import session_for, this_machine
from orbis_cli.cli.telling import tell_change, tell_look, tell_unseen
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Flags, Message, Remedy, Term
from orbis_cli.messages.sentences import Word
from orbis_cli.notation.read import GOD_WORDS, TAKE_WORDS, read_move
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.saves.actions.turns import Play, Undo
from orbis_cli.saves.cautions import warnings_about_copies
from orbis_cli.saves.entries import checked_note
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.past import look_back
from orbis_cli.saves.sights import moves_in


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
        typer.Option(metavar="CODE", help="The language of the files that the players share: en or ko."),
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
    from orbis_cli.saves.start import new_game, start
    from orbis_cli.saves.study import new_study, require_own_files
    from orbis_cli.store.editions import load_edition

    machine = this_machine()
    if source is None:
        if at is not None:
            cause = Message("--at names a turn of another game.")
            flags = Flags("--from", Term("placeholder", "FILE"))
            raise OrbisError("usage", cause, remedy=Remedy("Add that game's save: {flags}", flags=flags))
        seats = 2 if players is None else players
        game = new_game(machine.now(), seats, name, seed, load_edition(edition), sealed, pace, language)
    else:
        if edition is not None:
            cause = Message("A study has the edition of the game that it comes from.")
            raise OrbisError("usage", cause, remedy=Remedy("Drop --edition."))
        studied = machine.load(source)
        values: dict[str, Word | None] = {
            "--from": source,
            "--players": players,
            "--name": name,
            "--seed": seed,
            "--pace": pace,
            "--language": language,
        }
        require_own_files(save, source, _as_typed(values | {"--at": at}, {"--sealed": sealed}))
        switches = {"--sealed": sealed, "--force": force, "--push": push, "--send": send}
        typed: list[Word] = ["new", save, *_as_typed(values, switches)]
        game = new_study(machine.now(), studied, at, players, name, seed, sealed, pace, language, typed)
    report = start(session_for(save, push, send), game, force)
    tell_change(report._replace(remarks=()) if as_json else report)


def _as_typed(values: Mapping[str, "Word | None"], switches: Mapping[str, bool]) -> list[Word]:
    words = [word for flag, value in values.items() if value is not None for word in (flag, value)]
    return [*words, *(flag for flag, is_on in switches.items() if is_on)]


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
    """Play one turn. What you leave out is filled in, or asked for at a terminal.

    \b
    orbis move save.json take 2,1
    orbis move save.json take 2,1 at B2 trade R:B pay GG
    orbis move save.json god love --note "Your move!"
    """
    if str(save).lower() in TAKE_WORDS | GOD_WORDS and not save.exists():
        file = DEFAULT_SAVE if DEFAULT_SAVE.exists() else Term("placeholder", "FILE")
        whole = Command("move", file, AsTyped(" ".join([str(save), *words])))
        raise OrbisError(
            "usage", Message("The save comes first."), remedy=Remedy("Type: {command}", command=whole)
        )
    typed, note = read_move(" ".join(words)), checked_note(note)
    session, guards = session_for(save, push, send, yes), Guards(as_name, turn, after)
    if console.can_ask and not (yes or exact):
        from orbis_cli.cli.prompts import ask

        start, guards = session.begin_turn(guards, dry_run)
        if start.may_look:
            typed = ask(start.position, typed)
    tell_change(session.do(Play(typed, exact, note, dry_run), guards))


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
    tell_change(session_for(save, push, send, yes).do(Undo(note), Guards(as_name, after=after)))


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
    session = session_for(save)
    past = look_back(session, at, as_name)
    tell = tell_unseen if unseen else tell_look
    tell(past or session.look(as_name, public, mend=True))
    if past and not past.warnings:
        console.warn(warnings_about_copies(session.machine, session.machine.load(save), save))


def moves(save: Save = DEFAULT_SAVE, at: At = None, as_name: As = None, as_json: Json = False) -> None:
    """List what can be played, with the points that each move gains.

    \b
    orbis moves save.json
    orbis moves save.json --at 10
    """
    from orbis_cli.compose.complete import full_moves
    from orbis_cli.render.text.moves import moves_data, moves_listing

    session = session_for(save)
    past = look_back(session, at, as_name)
    report = past or session.look(as_name)
    legal = full_moves(past.sight.position) if past and not past.sight.over else moves_in(report.sight)
    console.say(*lines_of(report.events))
    console.report(moves_data(report.sight.position, legal), moves_listing(report.sight, legal, save))
    console.warn(report.warnings)
