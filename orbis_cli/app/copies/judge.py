"""What an incoming copy is to this machine. Nothing here touches a file."""

from typing import Literal, NamedTuple

from orbis_cli.record.compare import Comparison, compare
from orbis_cli.record.game import Game


class Rival(NamedTuple):
    """A game known here that the incoming copy does not fit."""

    game: Game
    comparison: Comparison


class Decision(NamedTuple):
    verdict: Literal["new", "further", "same", "older", "other-game", "fork"]
    game: Game  # what the save is to hold; at a fork, if the player takes the other side
    shared: int = 0  # the number of its log entries that were here already
    rivals: tuple[Rival, ...] = ()


def judge(ours: Game | None, seen: Game | None, incoming: Game) -> Decision:
    """`ours` is the save, if there is one, and `seen` the furthest copy that a seat here has seen."""
    known = {game.hash: game for game in (seen, ours) if game}
    compared = [Rival(game, compare(game, incoming)) for game in known.values()]
    for verdict in ("other-game", "fork"):
        if rivals := tuple(rival for rival in compared if rival.comparison.verdict == verdict):
            first = rivals[0].comparison
            return Decision(first.verdict, incoming, first.shared, rivals)
    if ours is None:
        return Decision("new", incoming)
    with_ours = compared[-1].comparison
    return Decision(with_ours.verdict, with_ours.merged, with_ours.shared)
