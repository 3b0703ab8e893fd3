"""This computer and its sessions, as one run of the command line has them."""

from functools import cache
from pathlib import Path

import typer

from orbis_cli.api.computer import Computer
from orbis_cli.api.session import Session
from orbis_cli.cli.output import console
from orbis_cli.messages.sentences import Words

this_computer = cache(Computer)


def session_for(save: Path, push: bool = False, send: bool = False, yes: bool = False) -> Session:
    asks = console.can_ask and not yes
    return Session(save, home=this_computer(), push=push, send=send, confirm=_confirm if asks else None)


def _confirm(question: Words) -> None:
    from orbis_cli.cli.prompts import confirm

    if not confirm(question, default=False):
        raise typer.Abort
