"""How two copies of a game relate."""

from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Words
from orbis_cli.record.game import Game
from orbis_cli.record.replay import replay

Verdict = Literal["further", "same", "older", "other-game", "fork"]


class Comparison(NamedTuple):
    verdict: Verdict  # what theirs is, seen from ours
    merged: Game  # ours, with whatever theirs adds to it
    shared: int = 0  # the number of log entries that both have
    clash: Words | None = None  # for a fork beside the log, what does not fit


def compare(ours: Game, theirs: Game) -> Comparison:
    if ours.root != theirs.root:
        return Comparison("other-game", ours)
    if ours.hash == theirs.hash:
        return Comparison("same", ours, len(ours.events))
    joins = {join.player: join for join in ours.joins}
    for join in theirs.joins:
        mine = joins.setdefault(join.player, join)
        if (mine.key, mine.chain) != (join.key, join.chain):
            clash = Message("{name} joined twice, with different keys.", name=join.player)
            return Comparison("fork", ours, 0, clash)
    shared = 0
    for our_event, their_event in zip(ours.events, theirs.events, strict=False):
        if our_event.entry.hash != their_event.entry.hash:
            return Comparison("fork", ours, shared)
        shared += 1
    consents = {(consent.request, consent.player): consent for consent in ours.consents}
    for consent in theirs.consents:
        if consents.setdefault((consent.request, consent.player), consent).value != consent.value:
            clash = Message("{name} gave two different consents.", name=consent.player)
            return Comparison("fork", ours, shared, clash)
    log = max(ours, theirs, key=lambda game: len(game.events)).log
    union = (len(log), len(joins), len(consents))
    if union == extent(ours):
        return Comparison("older", ours, shared)
    if union == extent(theirs):
        return Comparison("further", theirs, shared)
    try:
        return Comparison("further", replay(ours.setup, joins.values(), consents.values(), log), shared)
    except OrbisError:
        clash = Message("One side agreed to change a seat while the other played on.")
        return Comparison("fork", ours, shared, clash)


def extent(game: Game) -> tuple[int, int, int]:
    return len(game.events), len(game.joins), len(game.consents)


def extends(later: Game, earlier: Game) -> bool:
    """Whether `later` holds all that `earlier` does."""
    return compare(later, earlier).verdict in ("same", "older")
