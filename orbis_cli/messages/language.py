"""The language in which sentences are being worded, and its gettext catalogue."""

import gettext
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from orbis_cli import korean

ENGLISH = "en"
DOMAIN = "orbis"
CATALOGUES = Path(__file__).parent / "catalogues"

_NAMES = {"english": "en", "korean": "ko"} | korean.LANGUAGE_NAMES

_language = ContextVar("language", default=ENGLISH)
_NO_TRANSLATIONS = gettext.NullTranslations()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    return _language.get()


def languages() -> list[str]:
    """English, and each language that has a catalogue."""
    return [ENGLISH, *sorted(file.parts[-3] for file in CATALOGUES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))]


def language_named(text: str) -> str | None:
    """The code of the language that a word or a locale names: ko for KO, ko_KR.UTF-8, Korean or 한국어."""
    word = re.split("[-_.@]", unicodedata.normalize("NFC", text).strip().lower())[0]
    if word in _NAMES.values():
        return word
    return _NAMES.get(word) or (word if word in languages() else None)


def catalogue() -> gettext.NullTranslations:
    language = _language.get()
    return _NO_TRANSLATIONS if language == ENGLISH else _catalogue_in(CATALOGUES, language)


@cache
def _catalogue_in(folder: Path, language: str) -> gettext.NullTranslations:
    """A language that has no catalogue is worded in English."""
    return gettext.translation(DOMAIN, folder, [language], fallback=True)
