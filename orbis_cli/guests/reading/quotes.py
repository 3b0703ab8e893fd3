"""Which lines of a reply its writer typed.

Marked lines are dropped, and so is our own mail, which is known by its content. Of the rest, a heading or a
question only casts doubt on what follows, so a wrong guess costs a tap.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from orbis_cli.guests.reading import prose
from orbis_cli.korean import replies as korean
from orbis_cli.notation.keyboards import INVISIBLE, straightened
from orbis_cli.text import composed, folded

# A move that is "unsure" is a rival to a typed one. One that is "quoted" is only better than none.
Place = Literal["typed", "signature", "unsure", "quoted"]

_LONGEST_LINE = 2000
_LONGEST_HEADING = 300
_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE + "\u200e\u200f\u202a\u202b\u202c\ufffc"))
_OPENING, _CLOSING = "[orbis]", "[/orbis]"
_OUR_BUTTON = re.compile(rf"[?&;]body=|reply with:|{korean.REPLY_WITH}")
_TYPED_INTO_OURS = re.compile(
    r"(?:take|가져가기) ?[0-9]|god \w|(?:yes|예)\W*$"
)  # none of our lines starts so
_COPIED_MOVE = re.compile(rf"^(?:reply with:|{korean.REPLY_WITH}) (?:take|god) ")
_MARK = re.compile(r">|\||[a-z]{1,12}> ")
_OPEN_ADDRESS = re.compile(r"[^<>]*<[^<>@]+@[^<>]+")  # a wrapped heading, whose ">" starts the next line
_SIGNATURE = re.compile(r"--|__")

# Samsung's plain text has no line breaks.
_LOST_BREAK = re.compile(
    rf"(?=Sent from (?:my|Outlook|Yahoo|Mail)|Get Outlook|{korean.PHONE_SIGNATURE})|(?<!-)(?=-{{4,}}+ ?\w)"
    r"|(?=\[/?Orbis\])|(?<=\[/Orbis\])"
)
_GLUED_WORD = re.compile(r"(?:(?<=[0-9])|(?<=[a-z]{2}))(?=[A-Z][a-z]+\b)")

_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d(?!\d)|\d\d?([./])\d\d?\1\d\d)")
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@[a-z0-9-]++\.[a-z]")
_FIELD = re.compile(r"\*?[^\W\d][\w .-]{0,24}\*?:\*?(?: |$)")
_UNDATED_HEADING = re.compile(
    r"^\W*(?:from|보낸 ?사람|보낸 ?이|발신[자인]?) ?\*?:|^[^:]{1,25}: [^@:]{0,60}<\S+@\S+>$"
    r"|^\W{0,3}[-_=]{2,}+ ?\w.*[-_=]{2}\W{0,3}$|\b(?:wrote|writes|said|says|message|작성) ?:$"
)


class Line(NamedTuple):
    text: str
    place: Place = "typed"


def own_lines(lines: Sequence[str]) -> tuple[Line, ...]:
    """Blank lines stay, also for what was dropped, since they show where a sentence cannot go on."""
    reading = _Reading()
    for above, line in zip(["", *lines], lines, strict=False):
        tidy = composed(" ".join(line[:_LONGEST_LINE].translate(_INVISIBLE).split()))
        if _MARK.match(tidy.lower()) and not _OPEN_ADDRESS.fullmatch(above[:_LONGEST_LINE]):
            reading.pass_marked(line.lower())
        else:
            for piece in _unglued(tidy):
                reading.take(piece)
    return tuple(reading.lines)


def _unglued(line: str) -> list[str]:
    first, *rest = [piece.strip() for piece in _LOST_BREAK.split(line) if piece.strip()] or [""]
    return [first, *rest] if prose.NOTE.match(first) else [*_GLUED_WORD.split(first, maxsplit=1), *rest]


class _Reading:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._place: Place = "typed"
        self._our_mail: Literal["", "marked", "unmarked"] = ""
        self._heading: tuple[int, Place] | None = None  # the one in force: its line, and the place above it
        self._below_mark = False  # a line that was wrapped anew goes on without its mark
        self._quote_end: int | None = None

    def pass_marked(self, text: str) -> None:
        if self._heading:
            start, above = self._heading
            heading = "\n".join(line.text for line in self.lines[start:]).strip().split("\n")
            if len(heading) <= 2 and not any(map(_FIELD.match, heading[:-1])):  # it was of these lines
                self._place = above
            self._heading = None
        elif self._quote_end is not None:
            self._demote(self._quote_end, "unsure")
        if _CLOSING in text:
            self._close()
        elif _OPENING in text:
            self._our_mail = self._our_mail or "marked"
        self._below_mark = bool(text.strip(">| \t\xa0")) and _CLOSING not in text
        self._add("")
        self._quote_end = len(self.lines)

    def take(self, typed: str) -> None:
        text = straightened(folded(typed))
        self._below_mark &= bool(text)
        if _OPENING in text:
            self._our_mail, self._heading = "unmarked", None
        is_ours = _CLOSING in text or _OUR_BUTTON.search(text) is not None
        if is_ours and not (self._our_mail or self._below_mark or self._place == "quoted"):
            # The start of our mail is cut off, so any line above may belong to it.
            self._demote(0, "quoted")
            self._place = "quoted"
        if _CLOSING in text:
            self._close()
        if is_ours and not self._our_mail and _COPIED_MOVE.search(text):
            self._add(typed, "quoted")
        elif is_ours or (self._our_mail == "unmarked" and not _TYPED_INTO_OURS.match(text)):
            self._add("")
        elif self._below_mark or self._our_mail == "unmarked":
            self._add(typed, "quoted")
        elif _SIGNATURE.fullmatch(text):
            self._add("")
            self._place = "signature" if self._place == "typed" else self._place
        else:
            self._take_text(typed, text)

    def _take_text(self, typed: str, text: str) -> None:
        if self._place != "quoted" and _is_heading(text):
            self._heading, self._place = (len(self.lines), self._place), "quoted"
        self._add(typed, "unsure" if self._our_mail and self._place != "quoted" else self._place)
        if self._place == "typed" and prose.is_own_question(text):
            self._place = "unsure"

    def _close(self) -> None:
        self._our_mail, self._below_mark = "", False
        if self._place == "quoted":
            self._place = "unsure"

    def _add(self, text: str, place: Place = "typed") -> None:
        if text or (self.lines and self.lines[-1].text):
            self.lines.append(Line(text, place if text else "typed"))

    def _demote(self, start: int, place: Place) -> None:
        self.lines[start:] = [
            line._replace(place=place) if line.text and line.place != "quoted" else line
            for line in self.lines[start:]
        ]


def _is_heading(text: str) -> bool:
    if len(text) > _LONGEST_HEADING or prose.NOTE.match(text) or text.startswith(("away", "부재")):
        return False
    is_dated = _DATE.search(text) and (text.endswith(":") or _TIME_OR_ADDRESS.search(text))
    return bool(is_dated or _UNDATED_HEADING.search(text))
