"""Making the log entry of a turn, and checking the note that may go with an entry."""

from collections.abc import Sequence

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.save import LeftSide, TurnEntry
from orbis_cli.rules.move import Move
from orbis_cli.text import composed, plain


def with_move(
    game: Game,
    move: Move,
    now: str,
    keys: Keys | None,
    note: str | None = None,
    by: str | None = None,
    bot: str | None = None,
    left: Sequence[LeftSide] = (),
    via: str | None = None,
) -> Game:
    number = game.position.turn + 1
    # Every field is checked already, and validating would cost each move the building of one more model.
    entry = TurnEntry.model_construct(
        kind="turn",
        player=game.seats[game.position.seat].name,
        time=now,
        turn=number,
        move=write_move(move),
        by=by,
        bot=bot,
        note=note,
        via=via,
        left=list(left),
        link=keys.link(number) if keys else None,
    )
    return append(game, entry, keys)


def checked_note(note: str | None) -> str | None:
    note = composed(plain(note or "").strip())
    if len(note) > limits.NOTE_LENGTH:
        cause = Message(
            "A note has at most {most:,} characters, not {length:,}.",
            most=limits.NOTE_LENGTH,
            length=len(note),
        )
        raise OrbisError("usage", cause, remedy=Remedy("Shorten it."))
    return note or None
