"""Orbis by correspondence. The names in `__all__` are the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

from orbis_cli.version import RELEASE

__version__ = RELEASE
_MODULES = {
    "api.session": "Session",
    "api.folder": "Folder",
    "api.new_games": "start study",
    "api.games": "board hint load moves play review save score simulate undo view",
    "bots.levels": "register_bot",
    "errors": "OrbisError",
    "record.game": "Game",
    "rules.choices": "legal_choices",
    "report": "FolderReport Report",
}
__all__ = [
    "Folder",
    "FolderReport",
    "Game",
    "OrbisError",
    "Report",
    "Session",
    "board",
    "facts",
    "hint",
    "legal_choices",
    "load",
    "moves",
    "play",
    "register_bot",
    "review",
    "save",
    "score",
    "simulate",
    "start",
    "study",
    "undo",
    "view",
]

if TYPE_CHECKING:
    from orbis_cli import facts
    from orbis_cli.api.folder import Folder
    from orbis_cli.api.games import board, hint, load, moves, play, review, save, score, simulate, undo, view
    from orbis_cli.api.new_games import start, study
    from orbis_cli.api.session import Session
    from orbis_cli.bots.levels import register_bot
    from orbis_cli.errors import OrbisError
    from orbis_cli.record.game import Game
    from orbis_cli.report import FolderReport, Report
    from orbis_cli.rules.choices import legal_choices
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a command pays only for what it needs.
        if name == "facts":
            return import_module("orbis_cli.facts")
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"orbis_cli.{module}"), name)
        raise AttributeError(f"module 'orbis_cli' has no attribute {name!r}")
