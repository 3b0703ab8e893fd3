"""A picture or a replay page of a saved game."""

from pathlib import Path

from orbis_cli.app.look import Sight, after_turn, look
from orbis_cli.compose.advice import full_moves
from orbis_cli.errors import OrbisError
from orbis_cli.render.page import page
from orbis_cli.render.picture import picture
from orbis_cli.store.folder import write_output
from orbis_cli.text import shell_path


def render(path: Path, out: Path, at: int | None = None, as_name: str | None = None) -> Sight:
    """A file may be passed on, so it shows a face-down tile only if the player asks for their own view."""
    suffix = out.suffix.lower()
    if suffix not in (".svg", ".png", ".html"):
        raise OrbisError(
            "usage", f"{shell_path(out)} must end in .svg or .png for a picture, or .html for a page."
        )
    sight = look(path, at, as_name, public=as_name is None)
    game = sight.game
    if suffix == ".html":
        steps = [after_turn(game, turns) for turns in range(len(game.turns) + 1)]
        moves = [] if sight.past or game.over or game.bot_due else full_moves(game.position)
        content = page(steps, moves, sight.table.file).encode()
    elif suffix == ".png":
        from orbis_cli.render.png import png_of

        content = png_of(picture(game))
    else:
        content = picture(game).encode()
    write_output(out, content)
    return sight
