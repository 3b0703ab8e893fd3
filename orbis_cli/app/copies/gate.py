"""The one gate for every incoming game, whether it comes as a file, by git or by mail."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from orbis_cli.app import clock
from orbis_cli.errors import OrbisError
from orbis_cli.record.compare import Comparison, compare
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Event, Game
from orbis_cli.record.replay import append
from orbis_cli.record.save import SwitchEntry, UndoEntry
from orbis_cli.render.story import lines_of, told
from orbis_cli.store.files import locked, read_file, write_file
from orbis_cli.store.folder import aside, load_game, set_aside
from orbis_cli.store.table import Table, seated, standing
from orbis_cli.text import shell_path

_MENDABLE = (
    "empty",
    "cut-off",
    "git-conflict",
    "syntax",
    "duplicate-key",
    "invalid",
    "altered",
    "illegal-entry",
    "bad-signature",
)


class Arrival(NamedTuple):
    table: Table
    result: Literal["new", "further", "same", "older", "switched"]
    events: tuple[Event, ...] = ()
    remarks: tuple[str, ...] = ()


def take_in(
    incoming: Game,
    path: Path,
    source: str,
    to_take_theirs: str,
    theirs: bool = False,
    older_is_fine: bool = False,
) -> Arrival:
    """`to_take_theirs` is the command that does the same with `theirs`, for the message about a fork."""
    with locked(path):
        ours, remarks = _ours(path, theirs, to_take_theirs)
        with seated(path, ours or incoming, remember=ours is not None) as table:
            if ours is None:
                table.seen = table.memory.seen(likely=incoming)
            known = [game for game in (table.seen, ours) if game]
            for game in known:
                _require_same_game(game, incoming, source, table.file)
            forks = {
                game.hash: (game, fork)
                for game in known
                if (fork := compare(game, incoming)).verdict == "fork"
            }
            if forks and theirs:
                return _switch(table, incoming, list(forks.values()), remarks)
            for game, fork in forks.values():
                raise fork_error(game, incoming, fork, source, to_take_theirs)
            if ours is None:
                table.store(incoming, made_here=False)
                return Arrival(table, "new", remarks=remarks)
            verdict, merged, shared, _ = compare(ours, incoming)
            if verdict == "further":
                still_unsent = table.memory.notes.unsent == ours.hash and merged.hash != incoming.hash
                table.store(merged, made_here=still_unsent)
                return Arrival(table, "further", merged.events[shared:], _news_beside_the_log(ours, merged))
            if verdict == "same":
                table.rebuild_board()
                return Arrival(table, "same")
            if older_is_fine:
                return Arrival(table, "older")
            raise OrbisError(
                "out-of-date",
                f"{source} is older than your copy: it is at {standing(incoming)}, and {table.file} at "
                f"{standing(ours)}. Nothing changed. Look for a later one, or send yours again.",
            )


def _ours(path: Path, theirs: bool, to_take_theirs: str) -> tuple[Game | None, tuple[str, ...]]:
    if not os.path.exists(path):
        return None, ()
    try:
        return load_game(path), ()
    except OrbisError as fault:
        if fault.code not in _MENDABLE:
            raise
        if not theirs:
            raise OrbisError(
                fault.code, f"{fault.message}\nTo replace it, keeping the broken file: {to_take_theirs}"
            ) from None
    raw = read_file(path)
    kept = aside(path, "broken", digest("broken-file", raw.hex())[:8])
    write_file(kept, raw)
    return None, (f"The broken file is kept as {shell_path(kept)}.",)


def _require_same_game(ours: Game, incoming: Game, source: str, file: str) -> None:
    if ours.root == incoming.root:
        return
    if ours.id == incoming.id:
        message = f"{source} has the id of your game, but its set-up was changed. Nothing changed here."
        raise OrbisError("altered", f"{message} Ask its sender why.")
    raise OrbisError(
        "other-game",
        f"{source} is the game '{incoming.name}' ({incoming.id[:8]}), and {file} is '{ours.name}' "
        f"({ours.id[:8]}). Nothing changed. Give each game a file name of its own.",
    )


def fork_error(
    ours: Game, incoming: Game, fork: Comparison, source: str, to_take_theirs: str, our_side: str = "Yours"
) -> OrbisError:
    if fork.clash:
        lines = [f"The game has forked: {fork.clash}."]
    else:
        mine, other = ours.events[fork.shared], incoming.events[fork.shared]
        number = min(_turn_concerned(mine), _turn_concerned(other))
        lines = [f"The game has forked at turn {number}."]
        for label, event in ((our_side, mine), (f"In {source}", other)):
            lines.append(f"  {label}: {told(event)} [{event.entry.time}]")
        kinds = [isinstance(event.entry, UndoEntry) for event in (mine, other)]
        if ours.sealed and any(kinds) and (mine.turn or other.turn):
            loser = (mine if kinds[0] else other).entry.player
            lines.append(
                f"An undo that crosses the next move loses, so it is {loser} who should change sides."
            )
    lines.append("Neither side was chosen. Agree on one. To take the other side, and keep yours as a file:")
    return OrbisError("fork", "\n".join([*lines, f"  {to_take_theirs}"]))


def _turn_concerned(event: Event) -> int:
    return event.turns_before + (not event.undone)


def _switch(
    table: Table, incoming: Game, left: list[tuple[Game, Comparison]], remarks: tuple[str, ...]
) -> Arrival:
    lost: list[Event] = []
    for game, fork in left:
        kept = set_aside(game, table.path, "lost")
        lost += game.events[fork.shared :]
        moves = lines_of(game.events[fork.shared :])
        remarks += (
            f"Your side is kept as {shell_path(kept)}." + (" It had:" if moves else ""),
            *(f"  {m}" for m in moves),
        )
    game = incoming
    for seat in table.memory.seats_in(game) if game.sealed and not game.unjoined else ():
        if seat in game.people and (keys := table.memory.keys_of(game, seat)):
            gave_link = any(event.author == seat and _gave_link(event) for event in lost)
            name, head = game.seats[seat].name, left[0][0].head
            game = append(
                game,
                SwitchEntry(kind="switch", player=name, time=clock.now(), left=head, gave_link=gave_link),
                keys,
            )
    table.seen = None
    table.store(game, made_here=game is not incoming)
    return Arrival(table, "switched", game.events[left[0][1].shared :], remarks)


def _gave_link(event: Event) -> bool:
    return event.turn is not None or (isinstance(event.entry, SwitchEntry) and event.entry.gave_link)


def _news_beside_the_log(before: Game, after: Game) -> tuple[str, ...]:
    joined = [f"{join.player} joined." for join in after.joins if join not in before.joins]
    return (
        *joined,
        *(f"{consent.player} agreed." for consent in after.consents if consent not in before.consents),
    )
