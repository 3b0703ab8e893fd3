"""Reading one cell, and escaping text that a spreadsheet would take for a formula, a number or a date."""

import re
from typing import TypeVar

from orbis_cli.messages import Either, Term, Words
from orbis_cli.notation.read import read_colours
from orbis_cli.sheets.vocabulary import CUBES, NOTHING, THINGS, Vocabulary
from orbis_cli.text import composed, excerpt, folded

T = TypeVar("T")

_NEEDS_ESCAPE = re.compile(
    r"(?is)(?!\d+(?: \+ \d+)+\Z)'*+(?:[-=+@\s\d.,($€£₩#].*|.*\s|true|false"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]*\d.*)"
)
_SEPARATORS = r"[\s,;+&/]+"


class CellError(Exception):
    def __init__(self, problem: Words) -> None:
        self.problem = problem


class Date(str):
    """What a spreadsheet made of something such as 2-7. The typed text is lost."""


def escaped(text: str) -> str:
    return "'" + text if _NEEDS_ESCAPE.fullmatch(text) else text


def text_in(cell: str) -> str:
    cell = re.sub(r"[\t\r\n]+", " ", cell)
    is_escaped = cell.startswith("'") and _NEEDS_ESCAPE.fullmatch(cell[1:])
    return composed(cell[1:] if is_escaped else cell.strip())


def is_nothing(text: str) -> bool:
    return not text or bool(NOTHING.meaning(text))


def word_in(text: str, vocabulary: Vocabulary[T]) -> T:
    meaning = vocabulary.meaning(re.sub(r"[.,]0+$", "", _in_digits(text)))
    if meaning is None:
        choices = Either(vocabulary.word.values())
        raise CellError(
            Term("fault of a field", "should be {choices}, not {found}", choices=choices, found=_shown(text))
        )
    return meaning


def number_in(text: str) -> int:
    # Not three zeros: 1,000 may be a thousand.
    found = re.fullmatch(
        r"\+?([0-9]{1,9})(?:[.,]00?)?(?: ?(?:점|개|pts?|points?))?", folded(_in_digits(text))
    )
    if not found:
        raise CellError(
            Term("fault of a field", "should be a whole number from 0 up, not {found}", found=_shown(text))
        )
    return int(found[1])


def _in_digits(text: str) -> str:
    """A column in scientific format is saved as 1E+00."""
    is_scientific = re.fullmatch(r"(?i)[0-9](?:[.,][0-9]+)?e\+0[0-8]", text)
    return f"{float(text.replace(',', '.')):.9g}" if is_scientific else text


def numbers_in(text: str) -> list[int]:
    """Dots, dashes and slashes are refused, as they are the marks of a list turned into a number or date."""
    if not re.fullmatch(r"[0-9]{1,9}(?:[\s,;+&]+[0-9]{1,9})*", text):
        raise CellError(
            Term(
                "fault of a field",
                "should be the tokens' points, such as 2 + 4 + 7, not {found}",
                found=_shown(text),
            )
        )
    return [int(number) for number in re.findall("[0-9]+", text)]


def cubes_in(text: str) -> str:
    """`red red any`, `2 red, 1 any`, `red x2 any 1` and `RR*` are the same."""
    if is_nothing(text) or text == "0":
        return ""
    words = re.sub(r"\b(?:colou?r|cubes?|and)\b", " ", folded(text))
    words = re.sub(r"(?<=[0-9]) ?개", " ", words).strip(" ,;")
    if words[-1:].isdigit() and not words[:1].isdigit():  # each count follows its colour
        words = re.sub(r"([^0-9\s,;+&/]+?) ?[x\u00d7]? ?([0-9]+)", r" \2 \1 ", words)
    cubes, times = "", None
    for word in re.findall(r"[0-9]+ ?[x\u00d7]?|[^0-9\s,;+&/]+", words):
        if count := re.fullmatch(r"([1-9][0-9]?) ?[x\u00d7]?", word):
            if times:
                raise _not_cubes(text)
            times = int(count[1])
            continue
        letters = CUBES.meaning(word) or read_colours(word)
        if not letters or (times and len(letters) > 1):
            raise _not_cubes(text)
        cubes += letters * (times or 1)
        times = None
    if times or not cubes:
        raise _not_cubes(text)
    return cubes


def things_in(text: str) -> list[str]:
    return [word_in(word, THINGS) for word in re.split(_SEPARATORS, text) if folded(word) != "and"]


def _not_cubes(text: str) -> CellError:
    return CellError(
        Term(
            "fault of a field",
            "should be colours, such as 'red red any' or '2 red 1 any', not {found}",
            found=_shown(text),
        )
    )


def _shown(text: str) -> Words | str:
    return f"'{excerpt(text)}'" if text else Term("what a cell holds", "empty")
