"""The Python API, over the same actions and the same session as the command line. See docs/python.md."""

from orbis_cli.api.games import board, load, moves, play, save, score, simulate, start, study, undo, view
from orbis_cli.api.learning import hint, review
from orbis_cli.api.session import Session
from orbis_cli.bots.levels import register_bot
from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Game
from orbis_cli.rules.choices import legal_choices
from orbis_cli.saves.report import Report

__all__ = [
    "Game",
    "OrbisError",
    "Report",
    "Session",
    "board",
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
