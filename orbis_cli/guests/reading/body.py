"""The lines of a mail's own text, plain or HTML, without its attachments and attached mails."""

import re
from email.message import Message as Mime
from typing import TYPE_CHECKING, NamedTuple

from orbis_cli.decoding import decoded, parsed_html
from orbis_cli.limits import MIB

if TYPE_CHECKING:
    from bs4 import Tag

_TEXT_BYTES = MIB

_MOST_TAGS = 20_000
_QUOTE = re.compile(
    r"gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra|moz-forward|quoted-?(?:text|content)"
)
_QUOTE_BAR = re.compile(r"border-left: ?(?:solid|[12](?:\.\d)?p[xt])")
_KEEPS_LINES = re.compile(r"white-space:\s*+pre")
_HIDDEN = re.compile(r"display:\s*+none|line-through")
_BLOCK = re.compile(r"div|p|pre|table|tr|li|ul|ol|h[1-6]|hr|body|section|center|dd|dt")
_UNSEEN = ("style", "script", "title", "s", "strike", "del")


def body_lines(part: Mime) -> list[str]:
    inner = part.get_payload()
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_maintype() == "multipart" and isinstance(inner, list):
        texts = [body_lines(child) for child in inner if isinstance(child, Mime)]
        if part.get_content_subtype() == "alternative":
            # The last is the HTML, which is not wrapped and marks more of its quotes and signatures.
            return next((lines for lines in reversed(texts) if any(lines)), [])
        return [line for lines in texts for line in lines]
    if part.get_content_type() == "text/html":
        return html_lines(text_of_part(part))
    if part.get_content_type() != "text/plain":
        return []
    lines = text_of_part(part).splitlines()
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(lines, drops_space=str(part.get_param("delsp")).lower() == "yes")
    return lines


def text_of_part(part: Mime) -> str:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes) or len(content) > _TEXT_BYTES:
        return ""
    return decoded(content, part.get_content_charset())


def _unflowed(lines: list[str], drops_space: bool) -> list[str]:
    """RFC 3676: a line that ends in a space goes on in the next of the same depth."""
    paragraphs: list[list[str]] = []
    open_marks = None
    for line in lines:
        text = line.lstrip(">")
        marks, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if marks != open_marks or text == "-- ":
            paragraphs.append([f"{marks} " if marks else ""])
        flows = text.endswith(" ") and text != "-- "
        paragraphs[-1].append(text[:-1] if flows and drops_space else text)
        open_marks = marks if flows else None
    return ["".join(pieces) for pieces in paragraphs]


class _Element(NamedTuple):
    tag: "Tag"
    is_quote: bool = False
    is_unseen: bool = False
    keeps_lines: bool = False
    wraps_quote: bool = False  # Gmail's, in which an answer may follow the blockquote


class _Page:
    def __init__(self, root: "Tag") -> None:
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open = [_Element(root)]

    def write(self, text: str) -> None:
        if self._open[-1].is_unseen:
            return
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

    def start(self, tag: "Tag") -> None:
        names, style, link = (
            _attributes(tag, "class", "id", "name"),
            _attributes(tag, "style"),
            _attributes(tag, "href"),
        )
        is_quote = _is_blockquote(tag) or bool(
            _QUOTE.search(names) or (tag.name == "div" and _QUOTE_BAR.search(style))
        )
        if tag.name == "br" or is_quote or _BLOCK.fullmatch(tag.name):
            self.end_line(even_if_blank=tag.name == "br")
        if tag.name == "hr" or "signature" in names:
            self.end_line()
            self.write("_" * 8 if tag.name == "hr" else "--")
            self.end_line()
        elif tag.name in ("s", "strike", "del"):
            self.write("\u200b")  # so that the plain text, where nothing is struck out, is not read instead
        elif tag.name == "td":
            self.write(" ")
        elif tag.name == "a" and "mailto:" in link and "body=" in link:
            self.write("mailto:?body= ")
        outer = self._open[-1]
        is_unseen = tag.name in _UNSEEN or bool(_HIDDEN.search(style))
        self._open.append(
            _Element(
                tag,
                outer.is_quote or is_quote,
                outer.is_unseen or is_unseen,
                outer.keeps_lines or tag.name == "pre" or bool(_KEEPS_LINES.search(style)),
                wraps_quote=tag.name == "div" and "gmail_quote" in names and not outer.is_quote,
            )
        )

    def end_tags_inside(self, parent: "Tag | None") -> None:
        while self._open[-1].tag is not parent:
            outer, closed = self._open[-2:]
            ends_quote = closed.is_quote and not outer.is_quote
            if ends_quote or _BLOCK.fullmatch(closed.tag.name):
                self.end_line()
            self._open.pop()
            if _is_blockquote(closed.tag) and outer.wraps_quote:
                self._open[-1], ends_quote = outer._replace(is_quote=False), True
            if ends_quote or closed.tag.name in ("p", "table"):
                self.end_line(even_if_blank=True)


def _attributes(tag: "Tag", *names: str) -> str:
    return " ".join(value for name in names for value in tag.get_attribute_list(name)).lower()


def _is_blockquote(tag: "Tag") -> bool:
    return tag.has_attr("data-blockquote")


def html_lines(html: str) -> list[str]:
    """Quotes are marked with ">" and signatures with "--", as in plain mail. Hidden text is left out."""
    from bs4 import Tag
    from bs4.element import PreformattedString

    if html.count("<") > _MOST_TAGS:
        return []
    # A stray </div> in the quoted mail would end a blockquote, but it cannot end a table's cell.
    html = re.sub(r"(?i)<blockquote\b", "<table data-blockquote><td", html)
    root = parsed_html(re.sub(r"(?i)</blockquote\b", "</table", html))
    page = _Page(root)
    for node in root.descendants:
        page.end_tags_inside(node.parent)
        if isinstance(node, Tag):
            page.start(node)
        elif not isinstance(node, PreformattedString):  # a comment or a declaration
            page.write(str(node))
    page.end_tags_inside(root)
    page.end_line()
    return page.lines
