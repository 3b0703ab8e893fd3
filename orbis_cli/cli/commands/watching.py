"""`watch`: being told."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from orbis_cli.api.folder import Folder
from orbis_cli.cli.language import preferred_language, printed_language
from orbis_cli.cli.options import FolderArgument, Json
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import this_computer
from orbis_cli.cli.telling import finish_collecting
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Words, speaking
from orbis_cli.notation.values import DAY
from orbis_cli.render.sentences.alerts import Round


def watch(
    folder: FolderArgument = Path(),
    once: Annotated[bool, typer.Option("--once", help="Look once and stop, as for cron.")] = False,
    every: Annotated[int, typer.Option(metavar="SECONDS", help="The time between two looks.")] = 60,
    as_json: Json = False,
) -> None:
    """Collect turns, serve guests and alert you, unattended.

    Alerts go to the Apprise URL in the setting notify, or else are printed.

    \b
    orbis watch
    orbis watch games --once
    """
    if not 1 <= every <= DAY:
        cause = Message("--every takes from 1 to {most} seconds.", most=DAY)
        example = Remedy("For example: {command}", command=Command("watch", "--every", 60))
        raise OrbisError("usage", cause, remedy=example)
    if console.can_ask and not once:
        console.say(Sentences(Message("Watching {folder}.", folder=folder), Message("Ctrl-C stops it.")))
    rounds = Folder(folder, home=this_computer()).watch(_print, every)
    with _no_keyboard(), closing(rounds):
        if not once:
            _keep_watching(rounds)
        done = _next_of(rounds)
    console.warn(done.warnings)
    finish_collecting(tuple(done.errors), _data(done))


def _keep_watching(rounds: Iterator[Round]) -> None:
    """A fault is told when it begins, and not again while it lasts."""
    told: set[tuple[str, Words]] = set()
    while True:
        done = _next_of(rounds)
        faults = {_gist(error): error.advice for error in done.errors}
        console.warn([*done.warnings, *(advice for gist, advice in faults.items() if gist not in told)])
        told = set(faults)
        if console.as_json and done.given:
            console.data(_data(done))


def _next_of(rounds: Iterator[Round]) -> Round:
    """An alert on a phone is in the player's language, whatever the output here has to be."""
    with speaking(preferred_language()):
        return next(rounds)


def _gist(error: OrbisError) -> tuple[str, Words]:
    """Without git's own words, which may hold a time that differs at each attempt."""
    return error.code, Lines(*error.cause.messages()) if error.code == "git-failed" else error.cause


def _print(title: Words, text: Words) -> bool:
    if not console.as_json:
        with speaking(printed_language()):
            console.say(Lines(title, Lines(text, indent=2)))
    return console.output_failure is None


def _data(done: Round) -> dict[str, Any]:
    alerts = [
        {"id": game_id, "name": name, "kind": alert.kind, "text": str(alert.words)}
        for game_id, name, alert in done.given
    ]
    return {"alerts": alerts}


@contextmanager
def _no_keyboard() -> Iterator[None]:
    """With a terminal for its input, git may ask for a password and wait for ever."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = keyboard
