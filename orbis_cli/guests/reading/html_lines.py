"""A mail's HTML as lines of text, with quotes and signatures marked as plain mail marks them."""

import re
from html import unescape
from typing import NamedTuple

# html.parser takes quadratic time on broken markup, and raises on some.
_MARKUP = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<[!?][^<>]*+>"
    r"|<(/?)([a-z][a-z0-9:-]*+)((?:[\s/](?:\"[^\"<]*+\"|[^<>])*+)?)>"
)
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{20,}")
_NAMES = re.compile(r"""\b(?:class|id|name)\s*+=\s*+("[^"]*+|'[^']*+|\S*+)""")
_QUOTE = re.compile(
    r"gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra|moz-forward|quoted-?(?:text|content)"
)
_SIGNATURE = re.compile(r"(?<!applemail)signature")  # iPhones have put the typed text in theirs
_KEEPS_LINES = re.compile(r"white-space:\s*+pre")
_HIDDEN = re.compile(r"display:\s*+none|line-through")
_BLOCK = re.compile(r"div|p|blockquote|pre|table|tr|li|ul|ol|h[1-6]|hr|body|section|center|dd|dt")
_UNSEEN = ("style", "script", "title", "s", "strike", "del")
_EMPTY = ("br", "hr", "img", "meta", "link", "wbr", "input", "col", "base")
_DEEPEST = 200


class _Element(NamedTuple):
    tag: str
    is_quote: bool = False
    is_unseen: bool = False
    keeps_lines: bool = False
    wraps_quote: bool = False  # Gmail's, in which an answer may follow the blockquote


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open = [_Element("")]

    def write(self, markup: str) -> None:
        if self._open[-1].is_unseen:
            return
        text = unescape(_ENDLESS_NUMBER.sub("", markup))
        first, *rest = text.split("\n") if self._open[-1].keeps_lines else [text]
        self._line.append(first)
        for line in rest:
            self.end_line(even_if_blank=True)
            self._line.append(line)

    def end_line(self, even_if_blank: bool = False) -> None:
        text = " ".join("".join(self._line).split())
        self._line = []
        if text or even_if_blank:
            self.lines.append(f"> {text}" if self._open[-1].is_quote else text)

    def start(self, tag: str, attributes: str) -> None:
        names = " ".join(_NAMES.findall(attributes))
        is_quote = tag == "blockquote" or bool(_QUOTE.search(names))
        if tag == "br" or is_quote or _BLOCK.fullmatch(tag):
            self.end_line(even_if_blank=tag == "br")
        if tag == "hr":
            self.write("_" * 8)
            self.end_line()
        elif tag == "td":
            self.write(" ")
        elif tag == "a" and "mailto:" in attributes and "body=" in attributes:
            self.write("mailto:?body= ")
        if tag in _EMPTY:
            return
        outer = self._open[-1]
        is_unseen = tag in _UNSEEN or bool(_SIGNATURE.search(names) or _HIDDEN.search(attributes))
        self._open.append(
            _Element(
                tag,
                outer.is_quote or is_quote,
                outer.is_unseen or is_unseen,
                outer.keeps_lines or tag == "pre" or bool(_KEEPS_LINES.search(attributes)),
                wraps_quote=tag == "div" and "gmail_quote" in names and not outer.is_quote,
            )
        )

    def end(self, tag: str) -> None:
        nearest = range(len(self._open) - 1, max(0, len(self._open) - _DEEPEST), -1)
        at = next((at for at in nearest if self._open[at].tag == tag), None)
        if at is None:
            return
        closed, outer = self._open[at], self._open[at - 1]
        if tag != "blockquote" and any(inner.tag == "blockquote" for inner in self._open[at:]):
            return  # a stray end tag in the quoted mail must not end the quote
        ends_quote = closed.is_quote and not outer.is_quote
        if ends_quote or _BLOCK.fullmatch(tag):
            self.end_line()
        del self._open[at:]
        if tag == "blockquote" and outer.wraps_quote:
            self._open[-1], ends_quote = outer._replace(is_quote=False), True
        if ends_quote or tag == "p":
            self.end_line(even_if_blank=True)


def html_lines(html: str) -> list[str]:
    page, at = _Page(), 0
    for found in _MARKUP.finditer(html):
        page.write(html[at : found.start()])
        at = found.end()
        if found[1]:
            page.end(found[2].lower())
        elif found[2]:
            page.start(found[2].lower(), found[3].lower())
    page.write(html[at:])
    page.end_line()
    return page.lines
