"""Small pieces of the page's markup. Text passes through `safe`, so that it stays text."""

from collections.abc import Iterable
from html import escape

from orbis_cli.messages import Words
from orbis_cli.render.picture.shapes import FONT, WIDTH
from orbis_cli.text import plain

_DASHES = ("none", "8 4", "2 4", "10 4 2 4")


def safe(content: Words | str) -> str:
    return escape(plain(str(content)))


def tag(name: str, content: Words | str) -> str:
    return f"<{name}>{safe(content)}</{name}>"


def svg(content: str, height: float, label: Words | None = None) -> str:
    spoken = f' role="img" aria-label="{safe(label)}"' if label else ""
    return f'<svg viewBox="0 0 {WIDTH} {height:g}" font-family="{FONT}"{spoken}>{content}</svg>'


def line_style(seat: int) -> str:
    return f'class="series seat{seat}" stroke-dasharray="{_DASHES[seat]}"'


def legend(names: Iterable[str]) -> str:
    """Outside the chart, so that the browser wraps long names."""
    entries = (
        f'<li><svg viewBox="0 0 32 8" aria-hidden="true"><path {line_style(seat)} d="M0 4h32"/></svg>'
        f"{tag('bdi', name)}</li>"
        for seat, name in enumerate(names)
    )
    return f'<ul class="legend">{"".join(entries)}</ul>'
