"""`watch`: being told."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbis_cli.cli.language import preferred_language, printed_language
from orbis_cli.cli.options import Folder, Json
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import this_machine
from orbis_cli.cli.telling import finish_collecting
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Words, speaking

if TYPE_CHECKING:
    from orbis_cli.exchange.watcher import Round, Watcher

_DAY_SECONDS = 24 * 60 * 60


def watch(
    folder: Folder = Path(),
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
    from orbis_cli.exchange.watcher import Watcher

    if not 1 <= every <= _DAY_SECONDS:
        cause = Message("--every takes from 1 to {most} seconds.", most=_DAY_SECONDS)
        example = Remedy("For example: {command}", command=Command("watch", "--every", 60))
        raise OrbisError("usage", cause, remedy=example)
    if console.can_ask and not once:
        console.say(Sentences(Message("Watching {folder}.", folder=folder), Message("Ctrl-C stops it.")))
    watcher = Watcher(this_machine(), folder, _print)
    with _no_keyboard():
        done = _round(watcher)
        if once:
            console.warn(done.warnings)
            finish_collecting(tuple(done.errors), _data(done))
        else:
            _keep_watching(watcher, done, folder, every)


def _keep_watching(watcher: "Watcher", done: "Round", folder: Path, every: int) -> None:
    """A fault is told when it begins, and not again while it lasts."""
    from orbis_cli.exchange.pauses import Pauses
    from orbis_cli.exchange.watcher import Round

    pauses = Pauses(this_machine().home, folder, every)
    told: set[tuple[str, Words]] = set()
    while True:
        faults = {_gist(error): error.advice for error in done.errors}
        console.warn([*done.warnings, *(advice for gist, advice in faults.items() if gist not in told)])
        told = set(faults)
        if console.as_json and done.given:
            console.data(_data(done))
        pauses.wait(done.errors)
        try:
            done = _round(watcher)
        except OrbisError as error:
            done = Round(errors=[error])


def _round(watcher: "Watcher") -> "Round":
    """An alert on a phone is in the player's language, whatever the output here has to be."""
    with speaking(preferred_language()):
        return watcher.round()


def _gist(error: OrbisError) -> tuple[str, Words]:
    """Without git's own words, which may hold a time that differs at each attempt."""
    return error.code, Lines(*error.cause.messages()) if error.code == "git-failed" else error.cause


def _print(title: Words, text: Words) -> bool:
    if not console.as_json:
        with speaking(printed_language()):
            console.say(Lines(title, Lines(text, indent=2)))
    return console.output_failure is None


def _data(done: "Round") -> dict[str, Any]:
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
