"""Which language the player at this terminal reads."""

import json
import os
import sys
from contextlib import suppress

from orbis_cli.errors import OrbisError
from orbis_cli.home import default_home
from orbis_cli.messages import ENGLISH, Message, Remedy, Sentences, Term, Words, speaking
from orbis_cli.messages.language import language_named


def preferred_language() -> str:
    return language_named(os.environ.get("ORBIS_LANG", "")) or _from_settings() or _from_system() or ENGLISH


def printed_language() -> str:
    """English, where the preferred language would be nothing but question marks."""
    preferred = preferred_language()
    return preferred if _can_print(preferred) else ENGLISH


def warnings_about_encoding() -> list[Words]:
    if _can_print(preferred_language()):
        return []
    cause = Message(
        "The output's encoding, {encoding}, lacks the letters of your language, so orbis prints English.",
        encoding=_encoding(),
    )
    return [
        Sentences(
            cause, Remedy("Use a UTF-8 terminal, and set {variable}.", variable="PYTHONIOENCODING=utf-8")
        )
    ]


def _from_settings() -> str | None:
    # A command that needs the settings will say what is wrong with them.
    with suppress(OrbisError, OSError, ValueError, RecursionError):
        match json.loads((default_home() / "settings.json").read_bytes()):
            case {"language": str(language)}:
                return language_named(language)
    return None


def _from_system() -> str | None:
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return None  # how a script asks every program for English
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), locale or _windows_locale()]
    return next(filter(None, map(language_named, wishes)), None)


def _windows_locale() -> str:
    if sys.platform != "win32":
        return ""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.WinDLL("kernel32").GetUserDefaultUILanguage(), "")


def _can_print(language: str) -> bool:
    with speaking(language):
        sample = str(Term("help", "Usage:"))
    try:
        sample.encode(_encoding())
    except UnicodeEncodeError:
        return False
    return True


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "ascii"
