"""Orbis by correspondence. The names in `__all__` are the Python API."""

from typing import TYPE_CHECKING

from orbis_cli.version import RELEASE

__version__ = RELEASE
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

if TYPE_CHECKING:
    from orbis_cli.api import (
        Game,
        OrbisError,
        Report,
        Session,
        board,
        hint,
        legal_choices,
        load,
        moves,
        play,
        register_bot,
        review,
        save,
        score,
        simulate,
        start,
        study,
        undo,
        view,
    )
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a command pays only for what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'orbis_cli' has no attribute {name!r}")
        from orbis_cli import api

        return getattr(api, name)
