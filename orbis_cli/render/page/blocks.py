"""What the page's panel, dialogs and list of games are made of. data/page/types.d.ts has their shapes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from orbis_cli.messages import Message, Term, Words

Data = dict[str, object]  # words in it are put into the reader's language as it is sent
Request = Mapping[str, object]
Text = Words | str


def text(
    words: Text, look: Literal["plain", "heading", "note", "small", "warning", "drawing"] = "plain"
) -> Data:
    return {"kind": "text", "text": words, "look": look}


def button(
    label: Text,
    request: Request,
    look: Literal["plain", "main", "row"] = "plain",
    detail: Text | None = None,
) -> Data:
    """It sends the request, with the values of any fields beside it."""
    return {"kind": "button", "label": label, "request": request, "look": look, "detail": detail}


def field(name: str, label: Text, longest: int, value: str = "") -> Data:
    return {"kind": "field", "name": name, "label": label, "longest": longest, "value": value}


def share(message: str) -> Data:
    labels = {"label": Term("button", "Share the link"), "copied": Message("Copied. Paste it in your chat.")}
    return {
        "kind": "share",
        "text": message,
        "selected": Message("Copy this, and paste it in your chat."),
        **labels,
    }


def table(rows: Iterable[Sequence[Text]], look: Literal["plain", "totals"] = "plain") -> Data:
    return {"kind": "table", "rows": list(map(list, rows)), "look": look}


def fold(label: Text, blocks: Iterable[Data], is_open: bool = False, group: str | None = None) -> Data:
    """Of one group, only one is open at a time."""
    return {"kind": "fold", "label": label, "blocks": list(blocks), "open": is_open, "group": group}


def chart(
    label: Text, names: Sequence[str], rows: Sequence[Sequence[float]], first: int, unit: str = ""
) -> Data:
    """A line for each name, through a figure in each row. Row 0 stands after `first` turns."""
    return {
        "kind": "chart",
        "label": label,
        "names": list(names),
        "rows": list(map(list, rows)),
        "first": first,
        "unit": unit,
    }


def sheet(title: Text, blocks: Iterable[Data]) -> Data:
    return {"sheet": {"title": title, "blocks": list(blocks)}}
