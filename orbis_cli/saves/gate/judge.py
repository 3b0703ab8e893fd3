"""What an incoming copy is to this machine. Nothing here touches a file."""

from typing import Literal, NamedTuple

from orbis_cli.messages import Words
from orbis_cli.record.compare import Comparison, alarms, compare
from orbis_cli.record.game import Game
from orbis_cli.record.held import HeldSeats


class Rival(NamedTuple):
    """A game known here that the incoming copy does not fit."""

    game: Game
    comparison: Comparison


class Decision(NamedTuple):
    verdict: Literal["new", "further", "same", "older", "other-game", "fork", "disputed"]
    game: Game  # what the save is to hold; at a fork, if the player takes the other side
    shared: int = 0  # the number of its log entries that were here already
    rivals: tuple[Rival, ...] = ()
    alarms: tuple[Words, ...] = ()


NO_SEATS = HeldSeats()


def judge(ours: Game | None, seen: Game | None, incoming: Game, held: HeldSeats = NO_SEATS) -> Decision:
    """`ours` is the save, if there is one, and `seen` the furthest copy that a seat here has seen."""
    known = {game.hash: game for game in (seen, ours) if game}
    compared = [Rival(game, compare(game, incoming)) for game in known.values()]
    for verdict in ("other-game", "fork"):
        if rivals := tuple(rival for rival in compared if rival.comparison.verdict == verdict):
            game, first = rivals[0]
            raised = (
                alarms(game.as_of(first.shared), incoming, held)
                if verdict == "fork" and not first.clash
                else ()
            )
            return Decision(first.verdict, incoming, first.shared, rivals, raised)
    decision = Decision("new", incoming)
    if ours is not None:
        with_ours = compared[-1].comparison
        decision = Decision(with_ours.verdict, with_ours.merged, with_ours.shared)
    if trusted := seen or ours:
        news = compare(trusted, decision.game)
        if news.verdict == "further" and (raised := alarms(trusted, news.merged, held)):
            return Decision("disputed", news.merged, news.shared, (Rival(trusted, news),), raised)
    return decision
