"""The gods as a table: how each one's condition stands for each player."""

from orbis_cli.compose.outcome import god_is_lost
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Text, aligned, clipped, width_of
from orbis_cli.render.sentences.pieces import GodWord, god_effect
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import condition_holds, count_of
from orbis_cli.text import plain

_LEAST_NAME_WIDTH, _MOST_NAME_WIDTH = 4, 12


def gods_table(sight: Sight, width: int, offers: bool = True) -> list[str]:
    """A god that was taken keeps its line only if later tiles decide its points."""
    position = sight.position
    is_open = not sight.over and not all(player.god for player in position.players)
    taken = tuple(player.god for player in position.players if player.god and player.god.things)
    groups = {
        Term("gods", "Gods on offer"): position.gods if offers and is_open else (),
        Term("gods", "Gods taken"): taken,
    }
    seats = range(len(position.players))
    rows: list[list[Text]] = []
    for heading, gods in groups.items():
        rows += [[heading, *("" for _ in seats)]] if gods else []
        rows += [
            [f"  {GodWord(god)}: {god_effect(god)}", *(_standing(sight, god, seat) for seat in seats)]
            for god in gods
        ]
    if not rows:
        return []
    room = (width - max(width_of(str(row[0])) for row in rows)) // len(seats) - 1
    room = min(max(room, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH)
    rows[0][1:] = [clipped(plain(seat.name.removeprefix("bot:")), room) for seat in sight.game.seats]
    return [line for lines in aligned(rows, width, hang="    ") for line in lines]


def gods_in_brief(sight: Sight, seat: int) -> Words:
    """Those on offer, as they stand for one player."""
    gods = ", ".join(f"{GodWord(god)} {mark_of(sight, god, seat)}" for god in sight.position.gods)
    return Message("Gods: {gods}", gods=gods)


def _standing(sight: Sight, god: God, seat: int) -> str:
    """What the player has of the god's things, with a mark if the god is theirs or could become so."""
    player = sight.position.players[seat]
    counts = [count_of(player.pyramid, thing) for thing in god.things]
    count = f"{sum(map(bool, counts))}/{len(counts)}" if god.kind == "set" else "".join(map(str, counts))
    if player.god == god or (not player.god and god in sight.position.gods):
        mark = mark_of(sight, god, seat)
        return f"{count}{mark}" if mark in "?x" else f"{count} {mark}".lstrip()
    return count if god.kind in ("most", "fewest") else ""  # it still decides a rival's god


def mark_of(sight: Sight, god: God, seat: int) -> str:
    """Whether the god scores for this player, or would if they took it now."""
    player, position = sight.position.players[seat], _with_god(sight.position, seat, god)
    if not player.god and len(player.cubes) < god.offering:
        return "?"
    if condition_holds(god, position.players, seat):
        return str(Term("condition that holds", "ok"))
    return "x" if sight.over or player.god_cancelled or god_is_lost(position, seat) else "?"


def _with_god(position: Position, seat: int, god: God) -> Position:
    players = list(position.players)
    players[seat] = players[seat]._replace(god=god)
    return position._replace(players=tuple(players))
