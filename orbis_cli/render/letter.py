"""The words of a turn mail, as plain text and as HTML."""

from html import escape

from orbis_cli.formats.turn_code import defused, write_code
from orbis_cli.record.game import Game
from orbis_cli.render import story
from orbis_cli.render.board import board
from orbis_cli.render.frame import WIDTH, wrapped
from orbis_cli.text import listed, shell_word

_MONOSPACE = (
    "font-family:ui-monospace,Menlo,Consolas,'Courier New',monospace;"
    "font-size:12px;white-space:pre;overflow-x:auto"
)
_PICTURE = '<p><img src="cid:{}" width="420" style="max-width:100%" alt="The board, as in the text"></p>'


def for_pasting(game: Game, file: str) -> str:
    advice = f"To take this turn in, paste the code below into:\n  orbis receive - --into {file}"
    return f"{defused(board(game, file) + advice)}\n\n{write_code(game)}"


def bodies(game: Game, file: str, install_from: str | None, remind: bool, picture_id: str) -> tuple[str, str]:
    opening = f"{story.headline(game)}."
    if remind:
        awaited = listed(game.names(game.awaited))
        opening = f"A friendly nudge, {awaited}: the game has waited since {game.last_time[:10]}. {opening}"
    newcomers = (
        _for_newcomers(game, file, install_from)
        if game.position.turn < len(game.seats) and not game.over
        else []
    )
    before = [defused(part) for part in (opening, *newcomers)]
    after = [defused(part) for part in _instructions(game, file)]
    table, code = defused(board(game, file).rstrip()), write_code(game)
    plain_text = "\n\n".join([*map(_filled, before), table, *map(_filled, after), code]) + "\n"
    picture = _PICTURE.format(picture_id)
    html = [*map(_paragraph, before), picture, _fixed(table), *map(_paragraph, after), _fixed(code)]
    return plain_text, "<!DOCTYPE html>\n<html><body>\n" + "\n".join(html) + "\n</body></html>\n"


def _for_newcomers(game: Game, file: str, install_from: str | None) -> list[str]:
    parts = [
        "New to this? Orbis is a board game, and this mail is a move in it. You need Python 3.11 or newer."
    ]
    if install_from:
        parts += ["Install the program with:", f"  pip install {shell_word(install_from)}"]
    else:
        parts.append("Ask the sender for the git URL to install the program from.")
    parts += [
        "Do not run 'pip install orbis': that is a stranger's package.",
        f"Save the attached file as {file}. Then take your seat, and read the rules:",
        f"  orbis join {file} --as YOUR-NAME\n  orbis rules",
    ]
    if not game.sealed:
        parts.append(
            "No computer at hand? Reply with your move, such as 'take 2,1', "
            "and the sender can play it for you with --as."
        )
    return parts


def _instructions(game: Game, file: str) -> list[str]:
    parts = [
        "To bring your copy up to date, save this mail or its attachment, then:",
        f"  orbis receive FILE --into {file}",
    ]
    if game.sealed and not game.over and not game.unjoined:
        name = game.seats[game.acting_seat].name
        parts.append(
            "What lies face down is in no mail. "
            f"It appears only in {name}'s own terminal, on receive or show."
        )
    if not game.over:
        done = "Once you have joined" if game.unjoined else "After your move"
        parts += [f"{done}, pass the game on with:", f"  orbis send {file}"]
    return [*parts, "If the attachment is lost, give - for FILE and paste this turn code:"]


def _filled(part: str) -> str:
    """Commands stay on one line, so that they can be copied."""
    return part if part.startswith("  ") else "\n".join(wrapped(part, WIDTH))


def _paragraph(part: str) -> str:
    return _fixed(part) if part.startswith("  ") else f"<p>{escape(part, quote=False)}</p>"


def _fixed(part: str) -> str:
    return f'<pre style="{_MONOSPACE}">{escape(part, quote=False)}</pre>'
