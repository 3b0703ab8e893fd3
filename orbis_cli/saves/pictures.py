"""A picture or a replay page of a saved game, or a sheet of an edition's tiles."""

import os
from collections.abc import Callable
from pathlib import Path

from orbis_cli.analysis.review import Review
from orbis_cli.editions.model import pieces_of
from orbis_cli.errors import OrbisError
from orbis_cli.facts import Notice, Rendered
from orbis_cli.messages import Command, Message, Remedy, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.page.export import exported
from orbis_cli.render.picture.board import picture
from orbis_cli.render.picture.tile_sheet import tile_sheet
from orbis_cli.report import Report
from orbis_cli.saves.past import look_back
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.editions import load_draft
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import looks_like_save
from orbis_cli.store.outputs import write_output

_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")


def render(
    saved: SavedGame,
    out: Path,
    at: int | None = None,
    as_name: str | None = None,
    reviewer: Callable[[Sight], Review] | None = None,
) -> Report:
    """A file may be passed on, so it shows a face-down tile only if the player asks for their own view."""
    suffix = out.suffix.lower()
    if suffix not in (".svg", ".png", ".html"):
        cause = Message("{file} must end in .svg or .png for a picture, or .html for a page.", file=out)
        raise OrbisError("usage", cause)
    if reviewer and suffix != ".html":
        as_page = Command("render", saved.path, "-o", out.with_suffix(".html"), "--review")
        cause = Message("A review goes on the replay page, and not in a picture.")
        raise OrbisError("usage", cause, remedy=Remedy("Write the page: {command}", command=as_page))
    report = look_back(saved, at, as_name) or saved.look(as_name, public=as_name is None, shows=False)
    sight = report.sight
    if suffix == ".html":
        review = reviewer(sight) if reviewer else None
        content = exported(sight, review).encode()
    else:
        content, warnings = _encoded(lambda: picture(sight), suffix)
        report = report.adding(*map(Notice, warnings))
    write_output(out, content, sight.private, saved.path)
    return report.adding(Rendered(out, sight.private))


def holds_an_edition(path: Path) -> bool:
    """In doubt it is a save, so that a damaged one gets the advice for saves."""
    suffix = path.suffix.lower()
    if not os.path.isfile(path):
        return suffix in _SHEET_SUFFIXES
    raw = read_file(path)
    if looks_like_save(raw):
        return False
    if suffix == ".txt" and b"\t" in raw:
        return True
    letters = raw.replace(b"\0", b"")  # UTF-16 has a zero beside each
    return suffix in _SHEET_SUFFIXES or (b'"tiles"' in letters and b'"setup"' not in letters)


def render_tiles(source: Path | None, out: Path) -> tuple[Words, ...]:
    """Draw an edition file, a save's edition, or with no source the built-in one. Returns any cautions."""
    suffix = out.suffix.lower()
    if suffix not in (".svg", ".png"):
        as_picture = Command("render", *([source] if source else []), "--tiles", "-o", "tiles.png")
        cause = Message("{file} must end in .svg or .png for a sheet of tiles.", file=out)
        raise OrbisError("usage", cause, remedy=Remedy("Write a picture: {command}", command=as_picture))
    draft = load_draft(source)
    content, warnings = _encoded(lambda: tile_sheet(pieces_of(draft.edition), bool(draft.faults)), suffix)
    write_output(out, content, source=source)
    if source is None or not draft.faults:
        return warnings
    unfinished = Remedy(
        "The box is unfinished or has faults, so only what can be read is drawn. See why: {command}",
        command=Command("edition", "check", source),
    )
    return (unfinished, *warnings)


def _encoded(draw: Callable[[], str], suffix: str) -> tuple[bytes, tuple[Words, ...]]:
    """The file, and any warnings. An SVG is drawn with its reader's fonts, and a PNG with this machine's."""
    svg = draw()
    if suffix == ".svg":
        return svg.encode(), ()
    from orbis_cli.render.picture.png import font_warnings, legible, png_of, with_our_mark

    return with_our_mark(png_of(legible(draw))), font_warnings(svg)
