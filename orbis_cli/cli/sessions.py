"""This machine and its sessions, as one run of the command line has them."""

from functools import cache
from pathlib import Path

import typer

from orbis_cli.cli.output import console
from orbis_cli.exchange.routes import routes
from orbis_cli.messages import Words
from orbis_cli.saves.session import Session
from orbis_cli.store.machine import Machine

this_machine = cache(Machine)


def session_for(save: Path, push: bool = False, send: bool = False, yes: bool = False) -> Session:
    asks = console.can_ask and not yes
    return Session(this_machine(), save, routes(push, send), _confirm if asks else None)


def _confirm(question: Words) -> None:
    from orbis_cli.cli.prompts import confirm

    if not confirm(question, default=False):
        raise typer.Abort
