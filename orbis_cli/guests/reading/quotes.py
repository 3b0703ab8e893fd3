"""The lines that a reply's writer typed, without what it quotes. Text that may be either is dropped.

Only text above the first sign of a quote, or below its certain end, is fresh. The head of a quote is known
by its shape rather than by its words, since every language and mail program has its own.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby, takewhile

from orbis_cli.notation.keyboards import INVISIBLE, straightened
from orbis_cli.text import folded

_LONGEST_HEAD = 400
_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE + "\u200e\u200f\u202a\u202b\u202c"))
_MARK = re.compile(r">|\||[a-z]{1,12}> ")
_OUR_LINK = re.compile(r"[?&;]body=")
_SIGNATURE = re.compile(r"--?|__")
_RULE = re.compile(r"[-_=*\u2500\u2501]{3,}|[-_=]{2,}+ ?[^-_= ].*[-_=]{2}|-{4,}+ ?\w.*")
_TRADE = (
    r".*\b(?:trade|교환)\b|(?:[rygbw]|red|yellow|green|blue|white|(?:빨|노|녹|초|파|흰|하양|하얀)\w{0,2}) ?:"
)
_NOTE = r"(?:note|메모|말)\b"
_ORDER = r"(?:agree|rules|language|동의|규칙|언어|가져가기)\b"
_FIELD = re.compile(
    rf"\*?(?!{_NOTE}|{_ORDER}|https?:|mailto:|{_TRADE})([^\W\d][\w .-]{{0,24}}?) ?\*?(?!(?<=\d):\d):"
)
_SENDER_LABEL = re.compile(
    r"from|von|de|da|van|od|fra|från|от|보낸 ?사람|보낸 ?이|발신[자인]?|差出人|发件人|寄件者"
)
_ADDRESS_OR_DATE = re.compile(r"\w@[a-z0-9-]++\.[a-z]|(?<!\d)20\d\d(?!\d)|\d:\d\d|\d/\d\d?/\d")
_WROTE = re.compile(
    r"wrote|writes|said|says|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|kirjoitti|napisał|pisze|"
    r"пишет|писал|작성|썼습니다|쓴 글|写道|寫道|メッセージ|書きました|forwarded|original message|전달된|원본"
)


class _Is(Enum):
    BLANK = auto()
    TEXT = auto()
    MARKED = auto()
    HEAD = auto()  # "Ann wrote:"
    FIELD = auto()  # "From: Ann"
    RULE = auto()
    SIGNATURE = auto()
    OPENING = auto()
    LINK = auto()
    CLOSING = auto()


def fresh_lines(lines: Sequence[str]) -> tuple[str, ...]:
    """Blank lines stay between the others, since they show where a sentence cannot go on."""
    texts = [straightened(folded(line)).translate(_INVISIBLE).strip() for line in lines]
    kinds = [_kind(texts, at) for at in range(len(texts))]
    start = _length_of_text(kinds)
    above = lines[:start] if _is_text_before(kinds[start:]) else []
    end = _end_of_quote(kinds, texts, start)
    below = lines[end : end + _length_of_text(kinds[end:])] if _is_text_before(kinds[end:]) else []
    stripped = (line.strip() for line in (*above, "", *below))
    paragraphs = [list(group) for has_text, group in groupby(stripped, bool) if has_text]
    return tuple(line for paragraph in paragraphs for line in ("", *paragraph))[1:]


def _kind(texts: list[str], at: int) -> _Is:
    text = texts[at]
    if not text:
        return _Is.BLANK
    if _MARK.match(text) and text != "> wrote:":  # that ">" closes a wrapped address
        return _Is.MARKED
    if "[/orbis]" in text:
        return _Is.CLOSING
    if _is_field(texts, at):
        return _Is.FIELD
    if "[orbis]" in text:
        return _Is.OPENING
    if _OUR_LINK.search(text):
        return _Is.LINK
    if _SIGNATURE.fullmatch(text):
        return _Is.SIGNATURE
    if _RULE.fullmatch(text[:_LONGEST_HEAD]):
        return _Is.RULE
    return _Is.HEAD if _is_head(texts, at) else _Is.TEXT


def _is_field(texts: list[str], at: int) -> bool:
    field = _FIELD.match(texts[at][:_LONGEST_HEAD])
    if field is None or _WROTE.search(field[1]):
        return False
    if _SENDER_LABEL.fullmatch(field[1]):
        return True
    near = [text[:_LONGEST_HEAD] for text in texts[max(0, at - 3) : at + 4]]
    fields = list(filter(_FIELD.match, near))
    return len(fields) > 1 and any(map(_ADDRESS_OR_DATE.search, fields))


def _is_head(texts: list[str], at: int) -> bool:
    text = texts[at][-_LONGEST_HEAD:]
    if not text.endswith(":"):
        return bool(_WROTE.search(text) and _ADDRESS_OR_DATE.search(text)) and not re.match(_NOTE, text)
    with_wrapped_start = " ".join(texts[max(0, at - 2) : at + 1])[-_LONGEST_HEAD:]
    return bool(_WROTE.search(text) or _ADDRESS_OR_DATE.search(with_wrapped_start))


def _length_of_text(kinds: list[_Is]) -> int:
    return len(list(takewhile(lambda kind: kind in (_Is.BLANK, _Is.TEXT), kinds)))


def _is_text_before(kinds: list[_Is]) -> bool:
    """Not if a part of our mail comes before any start of a quote: that start was cut off."""
    starts = (_Is.MARKED, _Is.HEAD, _Is.FIELD, _Is.OPENING)
    before = takewhile(lambda kind: kind not in starts, kinds)
    return not any(kind in (_Is.LINK, _Is.CLOSING) for kind in before)


def _end_of_quote(kinds: list[_Is], texts: list[str], start: int) -> int:
    """Where fresh text may begin again, which is past the last line if that is in doubt."""
    ends = [at + 1 for at, kind in enumerate(kinds) if kind in (_Is.MARKED, _Is.CLOSING)]
    if not ends or _Is.SIGNATURE in kinds[: ends[-1]]:
        return len(kinds)
    end = ends[-1]
    quote: list[_Is] = [kind for kind in kinds[start:end] if kind != _Is.BLANK]
    is_closed = "".join(texts[start:end]).rstrip("> ").endswith("[/orbis]")
    if _is_marked_quote(quote):
        # The rest of a re-wrapped line has no mark, and stands right below it.
        is_apart = texts[end : end + 1] == [""] or not texts[end - 1].strip("> ")
        is_rewrapped = _Is.TEXT in quote or _Is.LINK in quote
        is_certain = is_closed or (is_apart and not is_rewrapped)
    else:
        is_certain = is_closed and _is_our_mail_alone(kinds[start:end], texts[start:end])
    return end if is_certain else len(kinds)


def _is_marked_quote(quote: list[_Is]) -> bool:
    """Marks below fields or a second head may be those of an earlier reply that is itself unmarked."""
    while quote[0] == _Is.RULE:
        quote = quote[1:]
    first, *rest = quote[1:] if quote[0] == _Is.HEAD else quote
    return first == _Is.MARKED and _Is.HEAD not in rest and _Is.FIELD not in rest


def _is_our_mail_alone(quote: list[_Is], texts: list[str]) -> bool:
    """With one head at most. Under two, what follows our mail may be an earlier reply to it."""
    if quote.count(_Is.OPENING) != 1 or quote.count(_Is.CLOSING) != 1 or quote[-1] != _Is.CLOSING:
        return False
    head = quote[: quote.index(_Is.OPENING)]
    if _Is.FIELD not in head:
        return [kind for kind in head if kind != _Is.BLANK] in ([], [_Is.HEAD])
    blocks = [kind for kind, _ in groupby(head) if kind != _Is.BLANK]
    labels = [text.partition(":")[0] for text in texts[: len(head)] if text]
    return blocks in ([_Is.FIELD], [_Is.RULE, _Is.FIELD]) and len(set(labels)) == len(labels)
