"""Playing a turn, and taking one back."""

from typing import Annotated

import typer

from orbis_cli.app.play import Order, let_bot_play, make_move, undo_turn
from orbis_cli.app.turns import checked_note
from orbis_cli.cli.changing import carry_out
from orbis_cli.cli.options import DEFAULT_SAVE, As, Json, Push, Save, Send, Yes
from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move


def move(
    save: Save,
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="The move. See: orbis rules moves")],
    as_name: As = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Refuse unless turn N is next.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Fill in nothing: the move must be full.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")
    ] = False,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="A few words for the others.")] = None,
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
    if str(save).lower() in ("take", "god") and not save.exists():
        raise OrbisError("usage", f"The save comes first: orbis move save.json {save} {' '.join(words)}")
    order = Order(read_move(" ".join(words)), as_name, turn, exact, dry_run, checked_note(note))
    ask = None
    if console.can_ask and not (yes or exact):
        from orbis_cli.cli import prompts as asking

        ask = asking.ask
    carry_out(
        save,
        lambda: make_move(save, order, ask),
        push and not dry_run,
        send and not dry_run,
        turn,
        is_move=True,
    )


def undo(
    save: Save = DEFAULT_SAVE,
    as_name: As = None,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Take the last turn back. The log keeps it, and everyone is told.

    \b
    orbis undo save.json
    """
    carry_out(save, lambda: undo_turn(save, as_name), push, send)


def auto(
    save: Save = DEFAULT_SAVE,
    bot: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="random, greedy or strong (the default).")
    ] = None,
    as_name: As = None,
    push: Push = False,
    send: Send = False,
    as_json: Json = False,
) -> None:
    """Have a bot play the next turn.

    \b
    orbis auto save.json --bot greedy
    """
    level = bot.lower().removeprefix("bot:") if bot else None
    carry_out(save, lambda: let_bot_play(save, level, as_name), push, send, is_move=True)
