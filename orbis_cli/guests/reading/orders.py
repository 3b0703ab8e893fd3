"""What a guest asks for in a reply. An order counts only on a line of its own."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple, cast, get_args
from urllib.parse import unquote_plus

from orbis_cli import korean
from orbis_cli.compose.complete import god_key
from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading import prose
from orbis_cli.guests.reading.quotes import Line, Place
from orbis_cli.korean import replies as korean_replies
from orbis_cli.messages.language import language_named
from orbis_cli.notation.keyboards import STOPS, straightened
from orbis_cli.notation.read import CLAUSE_WORDS, MAX_MOVE_LENGTH, read_colours, read_move
from orbis_cli.notation.values import is_like_a_date
from orbis_cli.record.digest import digest
from orbis_cli.rules.move import Move
from orbis_cli.text import folded

Question = Literal["board", "moves", "hint", "rules", "help"]
Deed = Literal["move", "undo", "resign", "agree", "join", "yes"]
OrderKind = Literal[Question, Deed, "note", "say", "away", "stop", "start", "language", "unclear"]
Doubt = Literal["several", "in a sentence", "second thoughts", "may be quoted", "malformed", "nothing"]

_MOST_LINES = 400
_QUESTIONS = get_args(Question)
_DEEDS = (*get_args(Deed), "unclear")
_WORD_ORDER = re.compile(
    r"(?:(?:w?h?oops|sorry|please)[,.!]? )?(undo)"
    r"|(resign|agree|join|yes|board|moves|hint|rules|help|stop|start)"
    r"|(rules):? ([a-z가-힣-]+)"
    r"|(away):? (?:until |till |to )?(.+)"
    r"|(agree):? ([0-9a-z]{4}(?:-[0-9a-z]{4}){3}|[0-9a-f][0-9a-f -]{3,})"
)
_ASSENT = re.compile(rf"ok(?:ay)?|yep|yeah|sure|{korean_replies.ASSENT}")
_LANGUAGE = re.compile(r"(language:? |in )?(\w+)")
_MOVE_START = re.compile(r"(?:take|build|flip)[ :(]*+[0-9]|take$|god\b")
_ENCODED = re.compile(r"(?i)(?:[a-z0-9.+-]|%[0-9a-f]{2})+")
# What may follow an order on its line: a smiley, a polite word, and one closing mark.
_TRIMMINGS = re.compile(
    rf"(?:[,.!]? (?:please|pls|thanks|thank you|thx))?(?<![{STOPS}!])(?:[{STOPS},;]|!++)?"
    r"(?: ?(?:[:;]-?\)++|:-?\(|\^\^|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])| [:;]-?[dp])*$"
)


class Order(NamedTuple):
    kind: OrderKind = "unclear"
    move: Move | None = None
    note: str | None = None
    argument: str = ""  # the code to agree to, the topic of the rules, or the end of an absence
    doubt: Doubt | None = None
    likely: tuple["Order", ...] = ()  # in doubt, the likeliest first
    because: str = ""  # the line that raised second thoughts
    error: OrbisError | None = None
    language: str | None = None  # for their mail, as typed; like a note, it may come with any order
    withheld: str = ""  # a line that may be a note, or part of a signature


class Offer(NamedTuple):
    """The buttons of an answer, and the `objections` of the reply that it answered."""

    replies: Collection[str] = ()
    despite: Collection[str] = ()


class _Line(NamedTuple):
    typed: str = ""
    text: str = ""  # folded, with plain quotes and dashes, and Korean orders in English
    place: Place = "typed"
    order: Order | None = None
    is_note: bool = False

    @property
    def core(self) -> str:
        return _TRIMMINGS.sub("", self.text.strip("\"'`*_ "), count=1).strip("\"'`*_ ")


def read_order(
    own: Sequence[Line], gods: Collection[str] = korean.GODS.values(), offer: Offer | None = None
) -> Order:
    """`gods` has the ids and names of the edition's."""
    keys = set(map(god_key, gods))
    lines = [line._replace(order=_order_in(line, keys)) for line in _with_moves_joined(own)]
    notes, withheld = _take_notes(lines)
    _blank_what_was_added(lines)
    languages = [line.order.language for line in lines if _is(line, "language") and line.order]
    lines = [_Line() if _is(line, "language") else line for line in lines]
    order = (offer and _accepted(lines, offer)) or _the_one(lines, keys)
    if order.doubt == "nothing" and notes:
        order = Order("say" if any(note[2] for note in notes) else "note")
    elif order.doubt == "nothing" and languages:
        order = Order("language")
    note = " ".join(note["words"] for note in notes) or None
    return order._replace(note=note, language=next(iter(languages), None), withheld=withheld)


def objections(own: Sequence[Line]) -> list[str]:
    """Digests of the lines that seem to take a move back. Found again, they are of a signature."""
    return [_mark_of(line) for line in map(_line_of, own[:_MOST_LINES]) if prose.TAKES_BACK.search(line.text)]


def _mark_of(line: _Line) -> str:
    return digest("line", ascii(re.sub(r"[\W\d]", "", line.text)))[:12]


def _is(line: _Line, *kinds: str) -> bool:
    return line.order is not None and line.order.kind in kinds


def _line_of(line: Line) -> _Line:
    is_encoded = "%" in line.text and _ENCODED.fullmatch(line.text)  # a button's link, left as it was
    typed = unquote_plus(line.text) if is_encoded else line.text
    return _Line(typed, korean_replies.in_english(straightened(folded(typed))), line.place)


def _with_moves_joined(own: Sequence[Line]) -> list[_Line]:
    """A wrapped move on one line again, even where a blank line was put after each."""
    joined: list[_Line] = []
    move_at = None
    for line in map(_line_of, own[:_MOST_LINES]):
        if move_at is not None and _continues(start := joined[move_at], line):
            joined[move_at:] = [
                _Line(f"{start.typed} {line.typed}", f"{start.text} {line.text}", start.place)
            ]
            continue
        if line.text:
            move_at = len(joined) if _MOVE_START.match(line.core) else None
        joined.append(line)
    return joined


def _continues(start: _Line, line: _Line) -> bool:
    words = prose.words_of(line.core)
    if not words or len(start.text) > MAX_MOVE_LENGTH or line.place != start.place:
        return False
    last = prose.words_of(start.core)[-1]
    if last in ("take", "god"):
        return True
    # Letters after a whole move may be more cubes, or the writer's initials. A number is of a telephone.
    is_apart = (read_colours(words[0]) and last not in CLAUSE_WORDS) or (words[0].isdigit() and words[1:])
    return all(map(prose.is_of_a_move, words)) and not is_apart and re.search(r"\w", line.core) is not None


def _order_in(line: _Line, gods: Collection[str]) -> Order | None:
    core = line.core
    if word := _WORD_ORDER.fullmatch(core.rstrip("? ")):
        kind, argument, *_ = [*filter(None, word.groups()), ""]
        is_meant = (kind in _QUESTIONS or "?" not in core) and (kind != "away" or is_like_a_date(argument))
        return Order(cast(OrderKind, kind), argument=argument) if is_meant else None
    if asked := _LANGUAGE.fullmatch(korean_replies.without_politeness(core)):
        is_a_code = asked[2].isascii() and len(asked[2]) <= 3  # alone, Ko may be the writer's name
        if (asked[1] or "").startswith("language") or (language_named(asked[2]) and not is_a_code):
            return Order("language", language=asked[2])
    if not core or "?" in core or core.endswith("..") or len(core) > MAX_MOVE_LENGTH:
        return None
    try:
        move = read_move(core)
    except OrbisError as error:
        mentioned = _mentioned(core, gods)
        if not _MOVE_START.match(core) or (core.startswith("god ") and not mentioned):
            return None
        return None if mentioned and _goes_on_in_words(core) else Order(likely=mentioned, error=error)
    return Order("move", move) if _is_known(move, gods) else None


def _is_known(move: Move, gods: Collection[str]) -> bool:
    return move.god is None or god_key(move.god) in gods


def _mentioned(text: str, gods: Collection[str]) -> tuple[Order, ...]:
    return tuple(Order("move", move) for move in prose.moves_mentioned(text) if _is_known(move, gods))


def _goes_on_in_words(text: str) -> bool:
    """As opposed to a mistake in one of the move's clauses."""
    words = prose.words_of(text)[2:]
    stray = next((at for at, word in enumerate(words) if not prose.is_of_a_move(word)), None)
    if stray is None:
        return False
    return stray == 0 or korean.keyword_of(words[stray - 1]) not in CLAUSE_WORDS - {"waste", "skip"}


def _take_notes(lines: list[_Line]) -> tuple[list[re.Match[str]], str]:
    """Blanks them in `lines`. Returns them, and a line that may have been meant as one."""
    notes, withheld = [], ""
    for at, line in enumerate(lines):
        if not (found := prose.NOTE.fullmatch(line.typed)) or line.place == "quoted":
            continue
        end = at + 1
        while end < len(lines) and _is_wrapped(lines[end - 1]) and lines[end].text and not lines[end].order:
            end += 1
        whole = " ".join(each.typed for each in lines[at:end])
        is_a_systems = not line.typed[0].islower() and prose.is_like_a_signature(folded(whole))
        if line.place != "unsure" and _is_own_note(lines, at, is_a_systems, ":" in found[3]):
            notes.append(prose.NOTE.fullmatch(whole) or found)
        elif not is_a_systems and line.place != "signature":
            withheld = whole
        # An order below may be the wrapped end of the note, so a line is left that runs on.
        runs_on = prose.runs_on(lines[end - 1].text) and not is_a_systems
        lines[at:end] = [_Line(text="and" if runs_on else "", is_note=True)] * (end - at)
    return notes, withheld


def _is_wrapped(line: _Line) -> bool:
    return prose.is_full(line.typed) and len(line.typed) <= 80 and prose.is_unfinished(line.text)


def _is_own_note(lines: Sequence[_Line], at: int, is_a_systems: bool, has_colon: bool) -> bool:
    """A signature's or a banner's "Note" has a capital. A person's stands with their move, or alone."""
    line, above = lines[at], [each for each in lines[:at] if each.text and not each.is_note]
    if at and prose.runs_on(lines[at - 1].text) and not (lines[at - 1].order or lines[at - 1].is_note):
        return False
    if line.typed[0].islower() or not (has_colon or line.typed[0].isascii() or line.place == "signature"):
        return True
    if is_a_systems or line.place == "signature":
        return False
    if has_colon:
        return lines[at - 1].order is not None if above else not any(each.order for each in lines)
    return not any(each.order for each in above) or above[-1].order is not None


def _blank_what_was_added(lines: list[_Line]) -> None:
    """Banners and footers, and those lone words of a signature that look like orders, such as Help."""
    has_order = has_text = False
    added = prose.added_by_a_system(["" if line.order else line.text for line in lines])
    for at, (line, is_added) in enumerate(zip(list(lines), added, strict=True)):
        is_a_word = line.order is not None and not _is(line, "move", "unclear")
        is_below = has_text and (line.place == "signature" or (has_order and not _is(line, *_DEEDS)))
        is_stray = not _is(line, *_DEEDS) and (
            line.place == "quoted" or (line.place == "unsure" and has_order)
        )
        if (is_added and not line.order) or (is_a_word and (is_below or is_stray)):
            lines[at] = _Line()
        has_text = not line.order and (has_text or bool(line.typed))
        has_order |= lines[at].order is not None


def _accepted(lines: Sequence[_Line], offer: Offer) -> Order | None:
    """The offered button's text, or yes, wherever it stands. Only another order or new words can undo it."""
    replies = {"yes", *map(folded, offer.replies)}
    if "yes" not in offer.replies:  # which a resignation asks for
        yes = _Line("yes", "yes", order=Order("yes"))
        lines = [yes if line.place == "typed" and _ASSENT.fullmatch(line.core) else line for line in lines]
    taken = [at for at, line in enumerate(lines) if line.order and line.core in replies]
    orders = {line.order for at, line in enumerate(lines) if at in taken or line.place == "typed"}
    meant = orders - {None, Order("yes")} or {Order("yes")}
    chosen = next((lines[at].order for at in taken if {lines[at].order} == meant), None)
    if chosen is None or chosen.kind == "undo":
        return chosen
    below = [
        line for line in lines[taken[-1] :] if line.place != "quoted" and _mark_of(line) not in offer.despite
    ]
    return None if any(prose.TAKES_BACK.search(line.text) for line in below) else chosen


def _the_one(lines: Sequence[_Line], gods: Collection[str]) -> Order:
    fresh = [_Line() if line.place == "quoted" else line for line in lines]
    fresh = [
        line._replace(order=None) if _is_in_a_sentence(fresh, at) else line for at, line in enumerate(fresh)
    ]
    found = list(dict.fromkeys(line.order for line in reversed(fresh) if line.order))
    # A move's line is read with the text below it too, which may hold more of the move.
    mentioned = _mentioned(" ".join(map(_as_prose, fresh)), gods)[::-1]
    likely = tuple(dict.fromkeys(_meant_by([*mentioned, *found])))
    if not found:
        return Order(doubt="in a sentence", likely=likely) if likely else _in_want_of_an_order(lines, gods)
    order = found[0]
    moves = [each.move for each in (order, *order.likely) if each.move]
    same = [*moves, *(Move(move.cell, move.god) for move in moves)]
    rivals = [each for each in mentioned if each.move not in same and order.kind not in _QUESTIONS]
    if found[1:] or (rivals and not order.error):
        return Order(doubt="several", likely=likely)
    if order.error:
        return order._replace(doubt="malformed")
    if order.kind in _DEEDS and (because := next(_second_thoughts(fresh, order), "")):
        return Order(doubt="second thoughts", likely=(order,), because=because)
    is_sure = any(line.order == order and line.place != "unsure" for line in fresh)
    return order if is_sure or order.kind in _QUESTIONS else Order(doubt="may be quoted", likely=(order,))


def _as_prose(line: _Line) -> str:
    if not line.order:
        return prose.without_stray_cells(line.text)
    # Of a move in a board's words, such as "flip 1,1 on the left", a mention would be only a part.
    is_label = _is(line, "move") and not all(map(prose.is_of_a_move, prose.words_of(line.core)[2:]))
    return "" if is_label else line.text


def _meant_by(orders: Sequence[Order]) -> Iterator[Order]:
    for order in orders:
        yield from order.likely if order.error else [order]


def _in_want_of_an_order(lines: Sequence[_Line], gods: Collection[str]) -> Order:
    quoted = [line.order for line in lines if line.order and line.place == "quoted"]
    if likely := tuple(dict.fromkeys(_meant_by(quoted))):
        return Order(doubt="may be quoted", likely=likely)
    for line in lines:  # a misspelt god, which the rules will name
        if line.place == "typed" and re.fullmatch(r"god \w+", line.core) and line.core != "god bless":
            return Order("move", Move(god=line.core[4:]))
    likely = tuple(dict.fromkeys(_mentioned(" ".join(map(_as_prose, lines)), gods)))
    return Order(doubt="may be quoted" if likely else "nothing", likely=likely)


def _is_in_a_sentence(lines: Sequence[_Line], at: int) -> bool:
    """Wrapping can leave a few words of a sentence on a line of their own."""
    line, before, after = lines[at], lines[at - 1] if at else _Line(), (*lines[at + 1 : at + 2], _Line())[0]
    if not line.order:
        return False
    if prose.runs_on(before.text) and not before.order and not line.typed[0].isupper():
        return True
    is_open = prose.is_unfinished(line.text) and not after.order
    return after.text.startswith("?") or (is_open and prose.carries_on(after.typed))


def _second_thoughts(lines: Sequence[_Line], order: Order) -> Iterator[str]:
    """An "oops" above a move, or beside an undo, is about an earlier move."""
    last = max(at for at, line in enumerate(lines) if line.order)
    for at, line in enumerate(lines):
        words = prose.words_of(line.core)[:2]
        is_clause = (
            words and words[0] in (*CLAUSE_WORDS, *korean.SIDES) and all(map(prose.is_of_a_move, words))
        )
        takes_back = at > last and order.kind != "undo" and prose.TAKES_BACK.search(line.text)
        hesitates = line.place != "signature" and (is_clause or prose.HESITATES.search(line.text))
        if not line.order and (takes_back or hesitates):
            yield line.typed
