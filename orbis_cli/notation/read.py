"""Text as a move, however a shell, a phone or a mail program has spelled it."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Sentences, Words, did_you_mean
from orbis_cli.notation.keyboards import INVISIBLE, STOPS, straightened
from orbis_cli.rules.cubes import ANY, COLOUR_NAMES, Cubes, ordered
from orbis_cli.rules.market import SIDE
from orbis_cli.rules.move import Burn, Move, Trade, in_order
from orbis_cli.rules.pyramid import LEFT, RIGHT, SLOT_INDEX
from orbis_cli.text import composed, excerpt, folded

MAX_MOVE_LENGTH = 1000
_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_PUNCTUATION = str.maketrans(dict.fromkeys(",()\u3001", " "))
_EXAMPLE = Message("A move looks like: {take}, or: {god}", take="take 2,1 at right", god="god love")
_COLOUR_LETTERS = {name: letter for letter, name in COLOUR_NAMES.items()} | {"any": ANY}
_COLOUR_LETTERS |= {name: letter for letter, names in korean.COLOURS.items() for name in names}
_COLOUR = "|".join([*sorted(_COLOUR_LETTERS, key=len, reverse=True), r"[rygbw*]"])
_BETWEEN_COLOURS = r"[\s,+]*"


def read_move(text: str) -> Move:
    """In the notation, or in the words of a board or a button."""
    try:
        return _read(text)
    except OrbisError:
        if len(text) > MAX_MOVE_LENGTH:
            raise
    from orbis_cli.notation.phrases import in_notation

    return _read(in_notation(_as_on_a_plain_keyboard(text)))


def _read(text: str) -> Move:
    if len(text) > MAX_MOVE_LENGTH:
        raise _unparsed(Message("A move has at most {limit} characters.", limit=MAX_MOVE_LENGTH), _EXAMPLE)
    first, *rest = _words(text)
    fields: dict[str, Any]
    if first in GOD_WORDS:
        name = _name_at_start(rest)
        fields = {"god": korean.god_of(" ".join(name))}
        del rest[: len(name)]
    elif first in TAKE_WORDS:
        fields = {"cell": _cell(rest[:2])}
        del rest[:2]
    elif first:
        hint = did_you_mean(first, TAKE_WORDS | GOD_WORDS)
        cause = Message("A move starts with 'take' or 'god', not '{word}'.", word=excerpt(first))
        raise _unparsed(cause, hint, _EXAMPLE)
    else:
        raise _unparsed(Message("The move is empty."), _EXAMPLE)
    for keyword, words in _split_clauses(korean.clauses_in_english(rest)).items():
        field, read = _CLAUSES[keyword]
        fields[field] = read(keyword, words)
    return Move(**fields)


def read_logged_move(text: str) -> Move:
    """A log is in English, so that every release can read it."""
    if korean.has_hangul(folded(text)):
        raise _unparsed(Message("A move in the log is written in English."))
    return _read(text)


def _as_on_a_plain_keyboard(text: str) -> str:
    return straightened(folded(text)).translate(_INVISIBLE)


def _words(text: str) -> list[str]:
    spaced = _as_on_a_plain_keyboard(text).translate(_PUNCTUATION)
    # Two spaces make a phone end the sentence, wherever they fall.
    spaced = re.sub(rf"(?<![{STOPS}])[{STOPS}](?=\s|$)", " ", korean.spaced_out(spaced))
    return re.sub(r" ?([:@]) ?", r"\1", " ".join(spaced.split())).split(" ")


def _name_at_start(words: list[str]) -> list[str]:
    """An id is one word. A name that an owner gave a god may be several, and ends where a clause starts."""
    first = words[0] if words else ""
    if re.fullmatch(r"[a-z0-9-]+", first):
        return [first]
    if first.isascii() or first in CLAUSE_WORDS:
        raise _unparsed(Message("'god' needs the id of a god on offer, as in: {example}", example="god love"))
    return list(takewhile(lambda word: word not in CLAUSE_WORDS, words))


def _split_clauses(words: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    current: list[str] | None = None
    for word in words:
        if word in found or word in ("take", "god"):
            raise _unparsed(
                Message("'{word}' repeats a clause.", word=word),
                Message("A move has one 'take' or 'god', and each other word once."),
            )
        if word in _CLAUSES:
            current = found[word] = []
        elif current is None:
            raise _unknown(word)
        else:
            current.append(word)
    return found


def _cell(words: list[str]) -> int:
    if len(words) != 2 or not all(word in ("1", "2", "3") for word in words):
        given = Message("'{word}' is no market cell.", word=excerpt(",".join(words))) if words else None
        raise _unparsed(given, Message("A cell is ROW,COLUMN, from 1,1 at the top left to 3,3."))
    return (int(words[0]) - 1) * SIDE + int(words[1]) - 1


def _flag(_keyword: str, words: list[str]) -> bool:
    if words:
        raise _unknown(words[0])
    return True


def _slot(_keyword: str, words: list[str]) -> str:
    slot = words[0] if words else ""
    if slot not in (LEFT, RIGHT) and slot.upper() not in SLOT_INDEX:
        given = Message("'{word}' is no slot.", word=excerpt(slot)) if slot else None
        form = Message("'at' takes left, right, A1 to A5, B1 to B4, C1 to C3, D1 or D2.")
        raise _unparsed(given, did_you_mean(slot, (LEFT, RIGHT, *korean.SIDES)), form)
    if words[1:]:
        raise _unknown(words[1])
    return slot if slot in (LEFT, RIGHT) else slot.upper()


def _letters(word: str) -> str:
    letters = read_colours(word)
    if not letters or ANY in letters:
        raise _unparsed(
            Message("'{word}' names no cubes.", word=excerpt(word)),
            did_you_mean(word, [*_COLOUR_WORDS, *CLAUSE_WORDS]),
            Message("Cubes are R, Y, G, B and W, as in: RRB"),
        )
    return letters


def _cubes(keyword: str, words: list[str]) -> Cubes:
    if not words:
        raise _unparsed(
            Message("'{clause}' needs cubes, as in: {example}", clause=keyword, example=f"{keyword} RRB")
        )
    return ordered("".join(map(_letters, words)))


def _trades(_keyword: str, words: list[str]) -> tuple[Trade, ...]:
    trades = []
    for word in words or [""]:
        sides = [read_colours(side) or "" for side in word.split(":")]
        if len(sides) != 2 or sides[0] == sides[1] or not all(side in COLOUR_NAMES for side in sides):
            given = Message("'{word}' is no trade.", word=excerpt(word)) if word else None
            form = Message(
                "A trade names two different colours: '{example}' is 3 red for 1 blue.", example="trade R:B"
            )
            raise _unparsed(given, did_you_mean(word, CLAUSE_WORDS), form)
        trades.append((sides[0], sides[1]))
    return tuple(trades)


def _burns(_keyword: str, words: list[str]) -> tuple[Burn, ...]:
    burns: list[Burn] = []
    while words or not burns:
        name, at, row = (words[0] if words else "").partition("@")
        colour = read_colours(name) or ""
        if not at or colour not in COLOUR_NAMES:
            given = Message("'{word}' does not fit.", word=excerpt(name)) if name else None
            form = Message("'burn' takes one word a cube, as in: {example}", example="burn R@1,1 B@2,3")
            raise _unparsed(given, did_you_mean(name, CLAUSE_WORDS), form)
        burns.append((colour, _cell([row, *words[1:2]])))
        words = words[2:]
    return in_order(burns)


_CLAUSES: dict[str, tuple[str, Callable[[str, list[str]], object]]] = {
    "waste": ("waste", _flag),
    "at": ("slot", _slot),
    "trade": ("trades", _trades),
    "pay": ("pay", _cubes),
    "gain": ("gain", _cubes),
    "burn": ("burn", _burns),
    "skip": ("skip", _flag),
    "discard": ("discard", _cubes),
}
TAKE_WORDS = frozenset({"take", *korean.KEYWORDS["take"]})
GOD_WORDS = frozenset({"god", *korean.KEYWORDS["god"]})
CLAUSE_WORDS = frozenset(word for keyword in _CLAUSES for word in (keyword, *korean.KEYWORDS[keyword]))
_COLOUR_WORDS = [*COLOUR_NAMES.values(), *(names[0] for names in korean.COLOURS.values())]


def _unknown(word: str) -> OrbisError:
    clauses = [korean.KEYWORDS[keyword][0] if korean.has_hangul(word) else keyword for keyword in _CLAUSES]
    return _unparsed(
        Message("'{word}' does not belong here.", word=excerpt(word)),
        did_you_mean(word, CLAUSE_WORDS),
        Message("The clauses are: {clauses}.", clauses=", ".join(clauses)),
    )


def _unparsed(*sentences: Words | None) -> OrbisError:
    return OrbisError("bad-move", Sentences(*sentences), "moves")


def read_colours(text: str) -> str | None:
    """The letters that `text` spells, in its own order, or None if it is not all colours."""
    text = composed(text).lower()
    if not re.fullmatch(f"{_BETWEEN_COLOURS}(?:(?:{_COLOUR}){_BETWEEN_COLOURS})*+", text):
        return None
    return "".join(_COLOUR_LETTERS.get(word) or word.upper() for word in re.findall(_COLOUR, text))
