"""A guest's mail as HTML for a phone.

Styles are inline, since mail programs drop the others. The page sets no colours of its own, so it is light
or dark with the reader's screen, and whatever has a background also sets the colour of its text.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import assert_never

from orbis_cli.messages import Term
from orbis_cli.render.frame import Text
from orbis_cli.render.mail.marks import CLOSING, harmless, opening
from orbis_cli.render.mail.parts import Card, Choice, Paragraph, Part, Picture
from orbis_cli.render.picture.blocks import WIDTH
from orbis_cli.render.picture.shapes import FILLS

Linker = Callable[[str], str | None]
"""The address that starts a mail with this reply, if there is one."""

_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
    '<meta name="color-scheme" content="light dark">'
)
_PAGE = (
    "max-width:440px;margin:0 auto;font:16px/1.4 Roboto,Helvetica,Arial,sans-serif;"
    "overflow-wrap:anywhere;word-break:break-word"
)
_LOOKS = {
    "plain": ("p", "margin:10px 0"),
    "title": ("h1", "margin:10px 0;font-size:22px"),
    "heading": ("h2", "margin:22px 0 6px;font-size:18px"),
    "item": ("p", "margin:6px 0"),
    "note": ("p", "margin:6px 0;padding-left:10px;border-left:4px solid #c060b0"),
    "small": ("p", "margin:6px 0;font-size:14px"),
    "fixed": ("pre", "font-size:14px;white-space:pre-wrap"),
}
_MARK = "margin:8px 0;font-size:12px;color:#808080"
_CARD = "margin:10px 0;padding:8px 10px;border:1px solid #888;border-radius:8px"
_BUTTON = "display:block;margin-top:8px;padding:11px 10px;border-radius:6px;text-decoration:none"
_LOUD = "background:#1d5bb0;color:#fff"
_QUIET = "border:1px solid #888;color:inherit"


def as_html(game_name: str, parts: Sequence[Part], link: Linker) -> str:
    language = escape(str(Term("the code of this language", "en")))
    lines = [
        f'<!DOCTYPE html>\n<html lang="{language}"><head>{_HEAD}</head><body><div style="{_PAGE}">',
        f'<p style="{_MARK}">{escape(opening(game_name))}</p>',
        *(_part(part, link) for part in parts),
        f'<p style="{_MARK}">{CLOSING}</p>',
        "</div></body></html>\n",
    ]
    return "\n".join(lines)


def _part(part: Part, link: Linker) -> str:
    match part:
        case Paragraph(words, look):
            tag, style = _LOOKS[look]
            content = "\n".join(map(_safe, str(words).split("\n"))) if look == "fixed" else _safe(words)
            return f'<{tag} style="{style}">{content}</{tag}>'
        case Choice():
            return _choice(part, link)
        case Card():
            edge = f";border-left:10px solid {_edge_colour(part.colour)}" if part.colour else ""
            facts = "".join(f"<br>{_safe(fact)}" for fact in part.facts)
            choices = "".join(f"\n{_choice(choice, link)}" for choice in part.choices)
            return f'<div style="{_CARD}{edge}"><div><b>{_safe(part.title)}</b>{facts}</div>{choices}</div>'
        case Picture():
            source = f'src="cid:{escape(part.id)}" alt="{escape(harmless(part.description))}"'
            return f'<p><img {source} width="{WIDTH}" style="width:100%;height:auto;border-radius:8px"></p>'
        case _:
            assert_never(part)


def _edge_colour(colour: str) -> str:
    """White would not show on a light screen."""
    return "#dcdcdc" if colour == "W" else FILLS[colour]


def _choice(choice: Choice, link: Linker) -> str:
    address = link(choice.reply)
    reply = _safe(Term("what to write", "reply with: {reply}", reply=choice.reply))
    if choice.label is None:
        content = f"<b>{reply}</b>"
    else:
        small = [_safe(choice.detail)] if choice.detail else []
        content = f"<b>{_safe(choice.label)}</b><br><small>{'<br>'.join([*small, reply])}</small>"
    if address is None:
        return f'<p style="margin:8px 0">{content}</p>'
    look = _QUIET if choice.is_quiet else _LOUD
    return f'<div><a href="{escape(address)}" style="{_BUTTON};{look}">{content}</a></div>'


def _safe(words: Text) -> str:
    return escape(harmless(words), quote=False)
