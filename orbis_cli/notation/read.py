"""Text as a move, however a shell, a phone or a mail program has spelled it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.notation.colours import read_colours
from orbis_cli.rules.cubes import ANY, COLOUR_NAMES, Cubes, ordered
from orbis_cli.rules.market import SIDE
from orbis_cli.rules.move import Burn, Move, Trade, in_order
from orbis_cli.rules.pyramid import LEFT, RIGHT, SLOT_INDEX
from orbis_cli.text import excerpt, folded, nearest

MAX_MOVE_LENGTH = 1000
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\u00ad"))
_PUNCTUATION = str.maketrans(dict.fromkeys(",()\u3001", " "))
_EXAMPLE = "A move looks like: take 2,1 at right, or: god love"


@lru_cache(maxsize=1 << 12)  # a folder of games repeats the same moves
def read_move(text: str) -> Move:
    if len(text) > MAX_MOVE_LENGTH:
        raise _unparsed(f"A move has at most {MAX_MOVE_LENGTH} characters. {_EXAMPLE}")
    spaced = folded(text).translate(_INVISIBLE).translate(_PUNCTUATION)
    first, *rest = re.sub(r" ?([:@]) ?", r"\1", " ".join(spaced.split())).split(" ")
    fields: dict[str, Any]
    if first == "god":
        if not rest or not re.fullmatch(r"[a-z0-9-]+", rest[0]):
            raise _unparsed("'god' needs the id of a god on offer, as in: god love")
        fields = {"god": rest.pop(0)}
    elif first == "take":
        fields = {"cell": _cell(rest[:2])}
        del rest[:2]
    elif first:
        is_cell = first.isdigit() and rest
        hint = f" Did you mean 'take {excerpt(text)}'?" if is_cell else nearest(first, ("take", "god"))
        raise _unparsed(f"A move starts with 'take' or 'god', not '{excerpt(first)}'.{hint} {_EXAMPLE}")
    else:
        raise _unparsed(f"The move is empty. {_EXAMPLE}")
    for keyword, words in _split_clauses(rest).items():
        field, read = _CLAUSES[keyword]
        fields[field] = read(keyword, words)
    return Move(**fields)


def _split_clauses(words: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    current: list[str] | None = None
    for word in words:
        if word in found or word in ("take", "god"):
            raise _unparsed(
                f"'{word}' repeats a clause. A move has one 'take' or 'god', and each other word once."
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
        given = f"'{excerpt(','.join(words))}' is no market cell. " if words else ""
        raise _unparsed(f"{given}A cell is ROW,COLUMN, from 1,1 at the top left to 3,3.")
    return (int(words[0]) - 1) * SIDE + int(words[1]) - 1


def _flag(_keyword: str, words: list[str]) -> bool:
    if words:
        raise _unknown(words[0])
    return True


def _slot(_keyword: str, words: list[str]) -> str:
    slot = words[0] if words else ""
    if slot not in (LEFT, RIGHT) and slot.upper() not in SLOT_INDEX:
        given = f"'{excerpt(slot)}' is no slot.{nearest(slot, (LEFT, RIGHT))} " if slot else ""
        raise _unparsed(f"{given}'at' takes left, right, A1 to A5, B1 to B4, C1 to C3, D1 or D2.")
    if words[1:]:
        raise _unknown(words[1])
    return slot if slot in (LEFT, RIGHT) else slot.upper()


def _letters(word: str) -> str:
    letters = read_colours(word)
    if not letters or ANY in letters:
        hint = nearest(word, [*COLOUR_NAMES.values(), *_CLAUSES])
        raise _unparsed(f"'{excerpt(word)}' names no cubes.{hint} Cubes are R, Y, G, B and W, as in: RRB")
    return letters


def _cubes(keyword: str, words: list[str]) -> Cubes:
    if not words:
        raise _unparsed(f"'{keyword}' needs cubes, as in: {keyword} RRB")
    return ordered("".join(map(_letters, words)))


def _trades(_keyword: str, words: list[str]) -> tuple[Trade, ...]:
    trades = []
    for word in words or [""]:
        sides = [read_colours(side) or "" for side in word.split(":")]
        if len(sides) != 2 or sides[0] == sides[1] or not all(side in COLOUR_NAMES for side in sides):
            given = f"'{excerpt(word)}' is no trade.{nearest(word, _CLAUSES)} " if word else ""
            raise _unparsed(f"{given}A trade names two different colours: 'trade R:B' is 3 red for 1 blue.")
        trades.append((sides[0], sides[1]))
    return tuple(trades)


def _burns(_keyword: str, words: list[str]) -> tuple[Burn, ...]:
    burns: list[Burn] = []
    while words or not burns:
        name, at, row = (words[0] if words else "").partition("@")
        colour = read_colours(name) or ""
        if not at or colour not in COLOUR_NAMES:
            given = f"'{excerpt(name)}' does not fit.{nearest(name, _CLAUSES)} " if name else ""
            raise _unparsed(f"{given}'burn' takes one word a cube, as in: burn R@1,1 B@2,3")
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


def _unknown(word: str) -> OrbisError:
    is_slot = word in (LEFT, RIGHT) or word.upper() in SLOT_INDEX
    hint = f" Did you mean 'at {word}'?" if is_slot else nearest(word, _CLAUSES)
    return _unparsed(f"'{excerpt(word)}' does not belong here.{hint} The clauses are: {', '.join(_CLAUSES)}.")


def _unparsed(message: str) -> OrbisError:
    return OrbisError("bad-move", message, "moves")
