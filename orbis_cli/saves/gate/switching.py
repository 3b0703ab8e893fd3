"""Taking the other side of a fork, and when that is not allowed."""

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.beside import with_hostings, with_sayings
from orbis_cli.record.game import Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.requests import requests_that_fit, with_requests
from orbis_cli.record.save import GrantEntry
from orbis_cli.record.sides import double_signer, left_side
from orbis_cli.saves.gate.judge import Decision, Rival
from orbis_cli.store.aside import set_aside
from orbis_cli.store.locked_save import LockedSave


def closed_to_rejoining(decision: Decision, held: HeldSeats) -> OrbisError | None:
    """Once a link is out the deal is known, and whoever joins again can try keys against it.

    A third player's join may still be exchanged for the one that the game went on with.
    """
    incoming = decision.game
    for game, comparison in decision.rivals:
        if name := comparison.joined_twice:
            is_third = name != game.joins[0].player and name not in held.secrets
            if game.furthest_turn or (incoming.furthest_turn and not is_third):
                cause = Message(
                    "{name} joined twice, with different keys, and the tiles have been dealt. The other copy "
                    "cannot be taken, since a second join could choose the deal.",
                    name=name,
                )
                remedy = Remedy(
                    "Keep your copy, and tell the others. If they cannot go on from it, start a new game."
                )
                return OrbisError("fork", cause, remedy=remedy)
    return None


def note_side_shown(save: LockedSave, incoming: Game) -> None:
    if save.machine.is_attended:
        with save.going_on(), save.memory.changing() as state:
            state.side_shown = [
                *(join.key for join in incoming.joins),
                *([incoming.head] if incoming.events else []),
            ]


def is_side_shown(save: LockedSave, incoming: Game) -> bool:
    """Whether it continues the other side as that was last shown here, if one was."""
    marks = {*(join.key for join in incoming.joins), *(entry.hash for entry in incoming.log)}
    return marks.issuperset(save.state.side_shown)


def other_side(save: LockedSave, decision: Decision) -> tuple[Game, list[f.Fact]]:
    """Keep our side as a file. The result is what to go on with, and what happened."""
    game, facts = decision.game, list[f.Fact]()
    for rival in decision.rivals:
        only_ours = rival.game.events[rival.comparison.shared :]
        facts.append(f.SetAside(set_aside(rival.game, save.path, "lost"), "own side", only_ours))
        facts += filter(None, [double_signing(rival, game)])
        _note_side_left(save, rival, game)
        # What was asked and agreed on our side lasts as a notice, or can still be granted.
        lost = rival.game.log[rival.comparison.shared :]
        asked = [*rival.game.requests, *(entry.request for entry in lost if isinstance(entry, GrantEntry))]
        game = with_hostings(with_requests(game, requests_that_fit(game, asked)), rival.game.hostings)
        game = with_sayings(game, rival.game.sayings)
    return game, facts


def double_signing(rival: Rival, incoming: Game) -> f.SignedTwice | None:
    shared = rival.comparison.shared
    seat = None if rival.comparison.clash else double_signer(rival.game, incoming, shared)
    if seat is None:
        return None
    return f.SignedTwice(incoming.seats[seat].name, incoming.events[shared].turns_before + 1)


def _note_side_left(save: LockedSave, rival: Rival, taken: Game) -> None:
    """In a sealed game each seat held here will say, with its next turn, that it has changed sides."""
    left = dict(save.state.left)
    for seat in save.held.all_seats_in(taken) if taken.draws.needs_keys and rival.game.events else ():
        side, name = left_side(rival.game, taken, rival.comparison.shared, seat), taken.seats[seat].name
        left[name] = [*(earlier for earlier in left.get(name, []) if earlier.head != side.head), side]
    if left != save.state.left:
        with save.memory.changing() as state:
            state.left = left
