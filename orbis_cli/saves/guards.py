"""Checking that a game is the one that a player decided on."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.game import Event, Game
from orbis_cli.record.phase import playable
from orbis_cli.text import excerpt, folded


class Guards(NamedTuple):
    """What the player says of themselves and of the game that they saw."""

    as_name: str | None = None
    turn: int | None = None
    after: str | None = None  # the start of the hash, as typed
    based_on: str | None = None  # the hash of the game about which this program has asked them something
    guest_at: str | None = None  # for a guest's reply, the log's last hash as their mail showed it
    must_know: Literal["nothing", "log", "requests"] = "log"  # what of a fetch they must have been shown
    asks: bool = False  # the action asks them things, so it is not tried again on a game that has changed

    def check_form(self) -> None:
        if self.after is not None and not re.fullmatch(r"[0-9a-f]{1,64}", folded(self.after)):
            raise OrbisError(
                "usage",
                Message("'{text}' is not the start of a game's hash.", text=excerpt(self.after)),
                remedy=Remedy("Give --after the hash in the board's last line."),
            )

    def is_blind(self, game: Game, unshown: Sequence[Event], has_unshown_requests: bool) -> bool:
        """Whether something came in that the player has not been shown, and has given no sign of knowing."""
        if self.must_know == "nothing" or not (
            unshown or (has_unshown_requests and self.must_know == "requests")
        ):
            return False
        if self.after is not None:
            return not game.hash.startswith(folded(self.after))
        # After an undo, a turn's number no longer says which position is meant.
        due = playable(game.phase)
        return due is None or due.turn != self.turn or any(event.undone for event in unshown)

    def check(self, game: Game, file: Path) -> None:
        look = Remedy("Look at the board: {command}", command=Command("show", file))
        if self.based_on not in (None, game.hash) or self.guest_at not in (None, game.head):
            raise OrbisError("out-of-date", Message("The game changed while you chose."), remedy=look)
        if self.after is not None and not game.hash.startswith(folded(self.after)):
            cause = Message(
                "That command is for the board with hash {given}, and the game is now at hash {hash}. "
                "Nothing was done.",
                given=self.after,
                hash=game.short_hash,
            )
            raise OrbisError("wrong-board", cause, remedy=look)


def unseen_turns(file: Path) -> OrbisError:
    return OrbisError(
        "unseen-turns",
        Message(
            "The game has changed since you last looked. Your copy is up to date now, and nothing was played."
        ),
        remedy=Remedy("Look at the new board, then choose again: {command}", command=Command("show", file)),
    )
