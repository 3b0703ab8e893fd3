"""Two versions of one game, for friends in a chat. Both of them are advised to keep the same one."""

from orbis_cli.messages import Message, Term
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Event, Game
from orbis_cli.render.page.blocks import Data, Text, fold, sheet, text
from orbis_cli.render.page.screens import deeds


def two_versions(ours: Game, theirs: Game, details: Text, take: Data) -> Data:
    """`take` is the button that takes theirs."""
    shared = compare(ours, theirs).shared
    mine, other = ours.events[shared:], theirs.events[shared:]
    blocks = [text(details, "warning")]
    if mine and other:
        yields = _standing(mine[0]) > _standing(other[0])
        advice = (
            Message("Unless your chat agrees otherwise, take the other side.")
            if yields
            else Message("Unless your chat agrees otherwise, close this and share your link again.")
        )
        blocks = [
            *(text(Term("heading", "Here"), "heading"), *deeds(mine)),
            *(text(Term("heading", "In the link"), "heading"), *deeds(other)),
            text(Message("The first move stands, and an undo that crossed it does not."), "warning"),
            text(advice),
            fold(Term("heading", "Details"), blocks),
        ]
        take = take if yields else {**take, "look": "plain"}
    return sheet(Term("heading", "Two versions of this game"), [*blocks, take])


def _standing(event: Event) -> tuple[bool, str, str]:
    """The lesser stands."""
    return bool(event.undone), event.entry.time, event.entry.hash
