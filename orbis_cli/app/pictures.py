"""A picture or a replay page of a saved game."""

from collections.abc import Callable
from pathlib import Path

from orbis_cli.app.past import look_back
from orbis_cli.app.report import Report
from orbis_cli.app.review import Data
from orbis_cli.app.session import Session
from orbis_cli.app.sights import moves_in
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.sight import Sight, sight_after
from orbis_cli.render.page import page
from orbis_cli.render.picture import picture
from orbis_cli.store.folder import write_output


def render(
    session: Session,
    out: Path,
    at: int | None = None,
    as_name: str | None = None,
    reviewer: Callable[[Sight], Data] | None = None,
) -> Report:
    """A file may be passed on, so it shows a face-down tile only if the player asks for their own view."""
    suffix = out.suffix.lower()
    if suffix not in (".svg", ".png", ".html"):
        cause = Message("{file} must end in .svg or .png for a picture, or .html for a page.", file=out)
        raise OrbisError("usage", cause)
    if reviewer and suffix != ".html":
        as_page = Command("render", session.path, "-o", out.with_suffix(".html"), "--review")
        cause = Message("A review goes on the replay page, and not in a picture.")
        raise OrbisError("usage", cause, remedy=Remedy("Write the page: {command}", command=as_page))
    report = look_back(session, at, as_name) or session.look(as_name, public=as_name is None, shows=False)
    sight = report.sight
    if suffix == ".html":
        review = reviewer(sight) if reviewer else None
        content = page(_steps(sight), moves_in(sight), session.path, review).encode()
    elif suffix == ".png":
        from orbis_cli.render.png import png_of

        content = png_of(picture(sight))
    else:
        content = picture(sight).encode()
    write_output(out, content)
    return report


def _steps(sight: Sight) -> list[Sight]:
    """The game before each of its turns, those that are not yet in the log included, and then as it is."""
    game = sight.game
    logged = [sight_after(game, turns) for turns in range(len(game.turns))]
    pending = [
        Sight(game, event.turn.before, sight.pending[:index], current=False)
        for index, event in enumerate(sight.pending)
        if event.turn
    ]
    return [*logged, *pending, sight]
