"""Moves as they turn up in a person's writing: inside sentences, and across the ends of lines."""

import re
from contextlib import suppress

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.korean import replies as korean_replies
from orbis_cli.notation.read import CLAUSE_WORDS, read_colours, read_move
from orbis_cli.rules.move import Move

_LONGEST_MOVE = 60  # in words
_MOST_MENTIONS = 8
_LONGEST_GREETING = 4  # in words
_WORD = re.compile(r"[\w@:*+'-]+")
_MOVE_START = re.compile(r"\btake[ :(]*+(?=[0-9])|\bgod (?=[a-z0-9가-힣])")
_EXCLAMATION = re.compile(r"\b(?:my|oh|thank|dear|good) $")
_PLACE = re.compile(r"left|right|[a-d][1-5]|[0-9]|[a-z가-힣]*[:@][a-z0-9가-힣]*")
# A line that ends in one of these goes on, and so does the line before one that starts with it.
_LINKING = re.compile(
    r"i|you|we|he|she|they|it|to|not|never|or|and|but|if|unless|then|than|because|so|that|is|was|were|"
    r"will|would|shall|should|can|cannot|could|may|might|must|maybe|perhaps|probably|rather|instead|"
    r"later|next|just|say|said|[a-z]+n't|dont|[a-z]+'(?:ll|d)"
)
_NO_GOD = re.compile(r"bless|knows|willing|forbid|damn|this|the|no|of|in|for|what|yet|now|too")
_COURTESY = re.compile(r"(?:thank|thx|cheers|best|regards|bye|good|love|see|sent|your|have|note)")
_CELL = re.compile(r"(?<![0-9,])[1-3] ?, ?[1-3](?![0-9,])")
_SECOND_THOUGHT = re.compile(
    r"\b(?:w?h?oops|actually|instead|i meant?|scratch|never ?mind|kidding|hold on|my mind|second thoughts?|"
    r"(?:ignore|cancel|forget|disregard) (?:that|it|my|the above)|"
    r"(?:not|never|\w+n'?t) (?:play|take|do|want)|"
    r"not (?:sure|yet|that)|wait,? no|what (?:do you think|if|about)|how about|should i|i would|i might|"
    r"maybe|perhaps|thinking (?:of|about)|was going to)\b|(?:^|\n)(?:no|nope|wait)(?:[,.!]|$)"
)


def has_second_thoughts(text: str, own_cell: str | None) -> bool:
    """Whether the words around an order doubt it, take it back, or name another cell."""
    cells = {cell.replace(" ", "") for cell in _CELL.findall(text)}
    return bool(
        cells - {own_cell} or _SECOND_THOUGHT.search(text) or korean_replies.SECOND_THOUGHT.search(text)
    )


def words_of(line: str) -> list[str]:
    return _WORD.findall(line)


def is_of_a_move(word: str) -> bool:
    return word in CLAUSE_WORDS or word in korean.SIDES or bool(_PLACE.fullmatch(word) or read_colours(word))


def starts_a_move(line: str) -> bool:
    start = _MOVE_START.match(line)
    return start is not None and _is_meant(start)


def _is_meant(start: re.Match[str]) -> bool:
    """Most talk of a god is no move."""
    if start[0].startswith("take"):
        return True
    name = words_of(start.string[start.end() : start.end() + 40])[0]
    is_exclaimed = _EXCLAMATION.search(start.string, max(0, start.start() - 8), start.start())
    return not (is_exclaimed or _LINKING.fullmatch(name) or _NO_GOD.fullmatch(name))


def moves_mentioned(text: str) -> list[Move]:
    moves: dict[Move, None] = {}
    for start in filter(_is_meant, _MOVE_START.finditer(text)):
        rest = words_of(text[start.end() : start.end() + 10 * _LONGEST_MOVE])[:_LONGEST_MOVE]
        end = next((at for at, word in enumerate(rest) if at and not is_of_a_move(word)), len(rest))
        if move := _longest_move([start[0].rstrip(" :("), *rest[:end]]):
            moves[move] = None
        if len(moves) == _MOST_MENTIONS:
            break
    return list(moves)


def _longest_move(words: list[str]) -> Move | None:
    for length in range(len(words), 1, -1):
        with suppress(OrbisError):
            return read_move(" ".join(words[:length]))
    return None


def is_unfinished(line: str) -> bool:
    end = line.rstrip(",;-\"' ")
    return end[-1:].isalnum() and not korean_replies.FINISHED.search(end)


def runs_on(line: str) -> bool:
    """Whether the next line is likely the rest of this one's sentence."""
    words = words_of(line)
    if not words or not is_unfinished(line):
        return False
    is_linked = _LINKING.fullmatch(words[-1]) or korean_replies.RUNS_ON.fullmatch(words[-1])
    return len(words) > _LONGEST_GREETING or is_linked is not None


def carries_on(typed: str) -> bool:
    """Whether this line, in the case in which it was typed, is likely the rest of the one before."""
    if korean_replies.CARRIES_ON.match(typed):
        return True
    words = words_of(typed)
    if not words or not typed[0].islower() or _COURTESY.match(typed):
        return False
    return len(words) > 1 or _LINKING.fullmatch(words[0]) is not None
