"""What a guest asks for in a reply. An order counts only on a line of its own."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading import prose
from orbis_cli.korean import replies as korean_replies
from orbis_cli.messages.language import language_named
from orbis_cli.notation.keyboards import INVISIBLE, STOPS, straightened
from orbis_cli.notation.read import CLAUSE_WORDS, MAX_MOVE_LENGTH, read_colours, read_move
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.text import composed, folded

OrderKind = Literal[
    "move",
    "undo",
    "resign",
    "agree",
    "join",
    "yes",
    "board",
    "moves",
    "hint",
    "rules",
    "help",
    "note",
    "say",
    "away",
    "stop",
    "start",
    "language",
    "unclear",
]
Doubt = Literal["several", "in a sentence", "malformed", "nothing"]

_MOST_CHARACTERS = 20_000
_WRAPPED_WIDTHS = range(60, 81)
_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE + "\u200e\u200f\ufffc"))
_QUESTIONS = ("board", "moves", "hint", "rules", "help")
_WORD_ORDER = re.compile(
    r"(undo|resign|agree|join|yes|board|moves|hint|rules|help|stop|start)"
    r"|(rules):? ([a-z가-힣-]+)"
    r"|(away):? (?:until |till )?([a-z]*day|tomorrow|[0-9]{4}-[0-9-]+|[0-9]{1,2}월 ?[0-9]{1,2}일)"
    r"|(agree):? ([0-9a-z]{4}(?:-[0-9a-z]{4}){3}|[0-9a-f][0-9a-f -]{3,})"
)
_NOTE = re.compile(
    rf"(?i)(?:note|say|{korean_replies.NOTE}|{korean_replies.SAY})(?: ?[:\uff1a] ?|[,.]? (?:- )?)(.+)"
)
_SAY = re.compile(rf"(?i)(?:say|{korean_replies.SAY})\b")
_LANGUAGE = re.compile(r"(language:? |in )?(\w+)(?:,? please)?")
_NO_NOTE = re.compile(r"(?i)note\W+(?:this|the information in this) (?:e-?mail|message)")
_BARE_CELL = re.compile(r"[1-3] ?, ?[1-3]|take|god")


class Order(NamedTuple):
    kind: OrderKind = "unclear"
    move: Move | None = None
    note: str | None = None
    argument: str = ""  # the code to agree to, the topic of the rules, or the end of an absence
    doubt: Doubt | None = None
    candidates: tuple[Move, ...] = ()
    error: OrbisError | None = None
    language: str | None = None  # for their mail, as typed; like a note, it may come with any order


class _Line(NamedTuple):
    typed: str
    text: str  # folded, with plain quotes and dashes

    @property
    def core(self) -> str:
        """Without the quotes, the emphasis and the one closing mark that may surround an order."""
        inner = self.text.strip("\"'`*_ ")
        return re.sub(rf"(?<![{STOPS}!])(?:[{STOPS},;]|!++)$", "", inner).strip("\"'`*_ ")


_BLANK = _Line("", "")


def read_order(lines: Sequence[str]) -> Order:
    if sum(map(len, lines)) + len(lines) > _MOST_CHARACTERS:
        return Order(doubt="nothing")
    notes, rest = _split_notes([_line_of(line) for line in lines])
    language, rest = _split_language(rest)
    found, sentences = [], []
    for line, order in _readings(_with_moves_joined(rest)):
        if order:
            found.append(order)
        sentences.append("" if order else line.text)
    order = _the_one(found, prose.moves_mentioned(" ".join(sentences)))
    if _is_doubted(order, "\n".join(sentences)):
        order = Order(doubt="in a sentence", candidates=(order.move,) if order.move else ())
    if notes and order.doubt == "nothing":
        is_said = any(_SAY.match(line.strip()) for line in lines)
        order = Order("say" if is_said else "note")
    if language and order.doubt == "nothing":
        order = Order("language")
    return order._replace(note=" ".join(notes) or None, language=language)


def _line_of(line: str) -> _Line:
    typed = composed(" ".join(line.translate(_INVISIBLE).split()))
    return _Line(typed, korean_replies.in_english(straightened(folded(typed))))


def _split_language(lines: list[_Line]) -> tuple[str | None, list[_Line]]:
    for at, line in enumerate(lines):
        found = _LANGUAGE.fullmatch(korean_replies.without_politeness(line.core))
        if not found:
            continue
        lead, name = found[1] or "", found[2]
        is_a_code = name.isascii() and len(name) <= 3  # alone, Ko may be the writer's name
        if lead.startswith("language") or (language_named(name) and not is_a_code):
            return name, [*lines[:at], _BLANK, *lines[at + 1 :]]
    return None, lines


def _is_doubted(order: Order, text: str) -> bool:
    if order.kind in (*_QUESTIONS, "stop", "start", "unclear"):
        return False
    cell = order.move.cell if order.move else None
    return prose.has_second_thoughts(text, None if cell is None else CELL_NAMES[cell])


def _split_notes(lines: list[_Line]) -> tuple[list[str], list[_Line]]:
    """An order that may be the wrapped end of a note is left behind as a sentence."""
    notes: list[str] = []
    rest: list[_Line] = []
    last_of_note = _BLANK
    for line in lines:
        note = None if _NO_NOTE.match(line.typed) else _NOTE.fullmatch(line.typed)
        is_full = len(last_of_note.typed) in _WRAPPED_WIDTHS
        if note:
            notes.append(note[1])
        elif _order_of(line) and (is_full or prose.runs_on(last_of_note.text)):
            rest.append(_Line(line.typed, f"... {line.text}"))
            last_of_note = _BLANK
            continue
        elif line.text and is_full and prose.is_unfinished(last_of_note.text):
            notes.append(line.typed)
        else:
            rest.append(line)
            last_of_note = _BLANK
            continue
        rest.append(_BLANK)
        last_of_note = line
    return notes, rest


def _with_moves_joined(lines: list[_Line]) -> list[_Line]:
    """A wrapped move on one line again, even where a blank line was put after each."""
    joined: list[_Line] = []
    move_at = None
    for line in lines:
        if move_at is not None and line.text and _continues(joined[move_at], line):
            start = joined[move_at]
            joined[move_at:] = [_Line(f"{start.typed} {line.typed}", f"{start.text} {line.text}")]
            continue
        if line.text:
            is_start = prose.starts_a_move(line.core) or line.core in ("take", "god")
            move_at = len(joined) if is_start else None
        joined.append(line)
    return joined


def _continues(start: _Line, line: _Line) -> bool:
    if len(start.text) > MAX_MOVE_LENGTH:
        return False
    if start.core == "god":
        return True
    words = prose.words_of(line.core)
    if not words or not all(map(prose.is_of_a_move, words)):
        return False
    # Letters after a whole move may be more cubes, or the writer's initials.
    return not read_colours(words[0]) or prose.words_of(start.core)[-1] in CLAUSE_WORDS


def _readings(lines: list[_Line]) -> Iterator[tuple[_Line, Order | None]]:
    has_loose_clause = any(map(_is_loose_clause, lines))
    for at, line in enumerate(lines):
        order = _order_of(line)
        if order and _is_in_a_sentence(lines, at):
            order = None
        if order and order.move and (has_loose_clause or _may_go_on(order.move, lines[at + 1 : at + 3])):
            order = None
        yield line, order


def _is_in_a_sentence(lines: list[_Line], at: int) -> bool:
    """Wrapping can leave a few words of a sentence on a line of their own."""
    before = lines[at - 1] if at else _BLANK
    after = lines[at + 1] if at + 1 < len(lines) else _BLANK
    if prose.runs_on(before.text) and not _order_of(before):
        return True
    is_open = prose.is_unfinished(lines[at].text)
    return after.text.startswith("?") or (is_open and prose.carries_on(after.typed) and not _order_of(after))


def _is_loose_clause(line: _Line) -> bool:
    words = prose.words_of(line.core)
    if not words or not (words[0] in CLAUSE_WORDS or words[0] in korean.SIDES):
        return False
    return all(map(prose.is_of_a_move, words[:2]))


def _may_go_on(move: Move, following: list[_Line]) -> bool:
    """Whether what follows starts like the rest of the move, though it could not be joined to it."""
    line = next((line for line in following if line.text), _BLANK)
    first = next(iter(prose.words_of(line.core)), "")
    if read_colours(first):
        return bool(move.pay or move.gain or move.discard)
    return first in CLAUSE_WORDS or re.fullmatch(r"[a-z]+(?::[a-z]+|@[0-9])", first) is not None


def _order_of(line: _Line) -> Order | None:
    core = line.core
    if word := _WORD_ORDER.fullmatch(core.rstrip("? ")):
        kind, argument, *_ = [*filter(None, word.groups()), ""]
        is_meant = kind in _QUESTIONS or "?" not in core
        return Order(cast(OrderKind, kind), argument=argument) if is_meant else None
    if "?" in core or core.endswith("..") or not (prose.starts_a_move(core) or _BARE_CELL.fullmatch(core)):
        return None
    try:
        return Order("move", read_move(core))
    except OrbisError as error:
        mentioned = tuple(prose.moves_mentioned(core))
        if mentioned and _goes_on_in_words(core):
            return None
        return Order(doubt="malformed", candidates=mentioned, error=error)


def _goes_on_in_words(text: str) -> bool:
    """As opposed to a mistake in one of the move's clauses."""
    words = prose.words_of(text)[2:]
    stray = next((at for at, word in enumerate(words) if not prose.is_of_a_move(word)), None)
    if stray is None:
        return False
    return stray == 0 or korean.keyword_of(words[stray - 1]) not in CLAUSE_WORDS - {"waste", "skip"}


def _the_one(found: list[Order], mentioned: list[Move]) -> Order:
    orders = list(dict.fromkeys(found))
    moves = [move for order in orders for move in (order.move, *order.candidates) if move]
    seen = tuple(dict.fromkeys([*moves, *mentioned]))
    if not orders:
        doubt: Doubt = "several" if len(seen) > 1 else "in a sentence" if seen else "nothing"
        return Order(doubt=doubt, candidates=seen)
    order = orders[0]
    same = [order.move, Move(order.move.cell, order.move.god)] if order.move else order.candidates
    has_rival = order.kind not in _QUESTIONS and any(move not in same for move in mentioned)
    return Order(doubt="several", candidates=seen) if orders[1:] or has_rival else order
