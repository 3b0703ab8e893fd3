"""How wide text comes out. The reader's font is unknown, so the widths cover both Roboto and Arial."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from orbis_cli.render.frame import width_of
from orbis_cli.text import plain

_EMS_OF_LETTERS = {
    "ijl'|": 0.25,
    " !,.:;I[]": 0.28,
    "()-`frt{}": 0.35,
    '"*/\\': 0.43,
    "cksvxyz": 0.52,
    "0123456789abdeghnopquJL?_$+<=>": 0.57,
    "ABEFKPSTVXYZ&#^~": 0.67,
    "CDHNRUw": 0.75,
    "GOQ": 0.78,
    "Mm%": 0.89,
    "W@": 1.02,
}
_EMS = {letter: ems for letters, ems in _EMS_OF_LETTERS.items() for letter in letters}
_EMS_BY_COLUMNS = (0.0, 0.75, 1.0)
_BOLD = 1.07
_CUT = "..."
_spellings: ContextVar[Mapping[int, str] | None] = ContextVar("spellings", default=None)


@contextmanager
def respelling(spellings: Mapping[str, str]) -> Iterator[None]:
    """Letters are replaced before text is measured, so that what takes their place still fits."""
    token = _spellings.set({ord(letter): spelling for letter, spelling in spellings.items()})
    try:
        yield
    finally:
        _spellings.reset(token)


def lettering(words: object) -> str:
    """The letters that are drawn for these words."""
    text, spellings = plain(str(words)), _spellings.get()
    return text.translate(spellings) if spellings else text


def measured(words: object, size: float, bold: bool = False) -> float:
    ems = sum(_EMS.get(letter) or _EMS_BY_COLUMNS[min(2, width_of(letter))] for letter in lettering(words))
    return ems * size * (_BOLD if bold else 1)


def shortened(words: object, room: float, size: float, bold: bool = False) -> str:
    whole = lettering(words)
    if measured(whole, size, bold) <= room:
        return whole
    return whole[: _fitting(whole, room - measured(_CUT, size, bold), size, bold)].rstrip() + _CUT


def lines_within(words: object, room: float, size: float, bold: bool = False) -> list[str]:
    rest, lines = lettering(words), []
    while (fits := max(1, _fitting(rest, room, size, bold))) < len(rest):
        space = rest.rfind(" ", 1, fits + 1)
        cut = space if space > 0 else fits
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip(" ")
    return [*lines, rest]


def _fitting(words: str, room: float, size: float, bold: bool) -> int:
    for count, letter in enumerate(words):
        room -= measured(letter, size, bold)
        if room < 0:
            return count
    return len(words)
