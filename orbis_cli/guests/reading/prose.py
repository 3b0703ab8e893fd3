"""A person's writing, and what a mail system adds to it. The text is folded, unless it is called `typed`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.korean import replies as korean_replies
from orbis_cli.notation.read import CLAUSE_WORDS, read_colours, read_move
from orbis_cli.rules.move import Move

_LONGEST_MOVE = 60  # in words
_MOST_MENTIONS = 20
_LONGEST_GREETING = 4  # in words
_WRAPPED_WIDTH = 45  # in bytes, so that Korean counts for more

NOTE = re.compile(
    r"(?i)(?!say(?:,| h(?:i|ello) to)|(?-i:Note that)|note to self)"  # which is prose
    rf"(note|{korean_replies.NOTE}|(say|{korean_replies.SAY}))( ?[:\uff1a] ?|[,.]? (?:- )?)(?P<words>.+)"
)
_WORD = re.compile(r"[\w@:*+'-]+")
_MENTION = re.compile(
    r"\b(?:take|build|flip)[ :(]*+[0-9]|\bgod (?=[a-z0-9가-힣])|(?<![\w@,.$-])[1-3],[1-3](?![0-9]|,[0-9])"
)
_PLACE = re.compile(r"left|right|[a-d][1-5]|[0-9]|[a-z가-힣]*[:@][a-z0-9가-힣]*")
# A line that ends in one of these goes on, and so does the line before one that starts with it.
_LINKING = re.compile(
    r"i|you|we|he|she|they|it|to|not|never|or|and|but|if|unless|then|than|because|so|that|is|was|were|"
    r"will|would|shall|should|can|cannot|could|may|might|must|maybe|perhaps|probably|rather|instead|"
    r"later|next|just|say|said|please|with|[a-z]+n't|dont|[a-z]+'(?:ll|d)"
)
COURTESY = (
    r"thank|thx|cheers|best|regards|bye|good|love|see|sent|your|have|note|say|please|pls|costs|free|trades"
)

_ABOUT_MAIL = re.compile(
    r"\b(?:e-?)?mails?\b|\bmessages?\b|sender|recipient|addressee|confidential|privileged|attachment|virus|"
    r"unsubscribe|communication|transmission|disclaimer|environment|" + korean_replies.ABOUT_MAIL
)
_CONTACT_DETAILS = re.compile(
    r"\b(?:mobile|phone|tel|fax|office|address|hours|number)\b|[0-9][0-9 -]{4}|\w@\w|://|"
    + korean_replies.CONTACT_DETAILS
)
_ABOUT_A_CHOICE = re.compile(
    r"\b(?:take|build|flip|i|no|or|one|tile|rather|better|sorry|meant?|it|w?h?oops)\b|^\W*[1-3],[1-3]\W*$|"
    + korean_replies.ABOUT_A_CHOICE
)
_PERSONAL = re.compile(r"\b(?:i|my|me|take [0-9]|w?h?oops)\b|\b[1-3],[1-3]\b|" + korean_replies.PERSONAL)

_NO = (
    r"\b(?:scratch that|never ?mind|kidding|hold on|my mind|second thoughts?|wait,? no|not (?:sure|yet|that)|"
    r"(?:ignore|cancel|forget|disregard) (?:that|this|it|my|the above)|"
    r"(?:not|never|\w+n'?t) (?:play|want (?:that|this|it)|(?:take|do) (?:that|this|it)))\b|"
    rf"^(?:no|nope|wait|cancel)(?:[,.!]|$)|{korean_replies.NO}"
)
TAKES_BACK = re.compile(
    r"\b(?:w?h?oops|actually|i meant?|mistake|accident(?:ally)?|mis-?(?:click|tap|typ)\w*|typo|correction|"
    r"wrong(?: (?:one|move|button|tile|slot|god)|\W*$)|take (?:that|it) back)\b|"
    rf"{korean_replies.MISTAKE}|{_NO}"
)
HESITATES = re.compile(
    r"\b(?:instead|is better|"
    r"what (?:do you think|if)|how about|should i|i (?:would|might)(?! like)|maybe|perhaps|"
    rf"thinking (?:of|about)|was going to)\b|{korean_replies.HESITATION}|{_NO}"
)


def added_by_a_system(texts: Sequence[str]) -> Iterator[bool]:
    """For each line, whether it is of a banner or a footer: long, impersonal, and about mail."""
    start = 0
    for end, text in enumerate(texts, 1):
        if end == len(texts) or not is_full(text):
            yield from [_is_boilerplate(" ".join(texts[start:end]))] * (end - start)
            start = end


def _is_boilerplate(text: str) -> bool:
    return len(text.encode()) > 40 and bool(_ABOUT_MAIL.search(text)) and not _PERSONAL.search(text)


def is_like_a_signature(text: str) -> bool:
    return bool(_ABOUT_MAIL.search(text) or _CONTACT_DETAILS.search(text))


def is_own_question(text: str) -> bool:
    asks = re.search(rf"\?+(?:\s|$)|{korean_replies.QUESTION}", text)
    return bool(asks) and not _is_boilerplate(text) and not NOTE.match(text)


def words_of(line: str) -> list[str]:
    return _WORD.findall(line)


def is_of_a_move(word: str) -> bool:
    return word in CLAUSE_WORDS or word in korean.SIDES or bool(_PLACE.fullmatch(word) or read_colours(word))


def moves_mentioned(text: str) -> Iterator[Move]:
    """A cell alone counts. So does any word after "god", which the caller must check."""
    for start in islice(_MENTION.finditer(text), _MOST_MENTIONS):
        first, *rest = words_of(text[start.start() :][: 10 * _LONGEST_MOVE].replace(":(", " "))[
            :_LONGEST_MOVE
        ]
        words = [first.rstrip(":"), *rest[:1], *takewhile(is_of_a_move, rest[1:])]
        for length in range(len(words), 1, -1):
            with suppress(OrbisError):
                move = read_move(" ".join(words[:length]))
                yield move
                break


def without_stray_cells(text: str) -> str:
    """An address has numbers such as 3,1 too. They are a cell only in words about a choice."""
    return text if _ABOUT_A_CHOICE.search(text) else re.sub(r"[0-9],[0-9]", "", text)


def is_full(line: str) -> bool:
    return len(line.encode(errors="replace")) >= _WRAPPED_WIDTH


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
    """Whether this line is likely the rest of the one before."""
    if korean_replies.CARRIES_ON.match(typed):
        return True
    words = words_of(typed)
    if not words or not typed[0].islower() or re.match(COURTESY, typed):
        return False
    return len(words) > 1 or _LINKING.fullmatch(words[0]) is not None
