"""The games in a folder: whom each waits for, and which are finished."""

from itertools import permutations
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.facts import OtherCopy
from orbis_cli.messages.sentences import Message, Words
from orbis_cli.record.compare import compare, extends, extent
from orbis_cli.record.computers import Links
from orbis_cli.record.game import Game
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.text.status import BrokenRow, GameRow
from orbis_cli.saves.cautions import other_copies_of
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.checks import last_checked
from orbis_cli.store.folder import saves_in
from orbis_cli.store.home import out_of_reach
from orbis_cli.store.machine import Machine
from orbis_cli.store.state import LocalState
from orbis_cli.store.summaries import Summaries, Summary
from orbis_cli.text import plain


def status(machine: Machine, folder: Path) -> list[GameRow | BrokenRow]:
    """Games that wait for me first, then the others that run, then finished ones and broken files."""
    is_one_file = folder.is_file()
    summaries = Summaries(machine, folder.parent if is_one_file else folder)
    checked = last_checked(machine.home)
    rows: dict[Path, GameRow] = {}
    broken: list[BrokenRow] = []
    copies: dict[str, dict[str, list[Path]]] = {}  # by id and hash
    for path in [folder] if is_one_file else saves_in(folder):
        try:
            summary = summaries.of(path)
            rows[path] = _row(machine, path, summary, checked.get(summary.id))
        except OrbisError as error:
            fault = {"code": error.code, "message": error.message, "cause": str(error.cause)}
            broken.append({"file": plain(str(path)), "error": fault})
        else:
            copies.setdefault(summary.id, {}).setdefault(summary.hash, []).append(path)
    summaries.write()
    for versions in copies.values():
        if len(versions) > 1:
            _mark_copies(machine, list(versions.values()), rows)
    if folder in rows:
        beside = other_copies_of(machine, machine.load(folder), folder)
        rows[folder]["warnings"] += [str(caution_told(copy, folder)) for copy in beside]
    return [*sorted(rows.values(), key=lambda row: (not row["my_turn"], row["over"], row["since"])), *broken]


def _mark_copies(machine: Machine, versions: list[list[Path]], rows: dict[Path, GameRow]) -> None:
    loaded = [(paths, machine.load(paths[0])) for paths in versions]
    for (paths, game), (other_paths, other) in permutations(loaded, 2):
        comparison = compare(game, other)
        for path in paths:
            if comparison.verdict == "further":
                rows[path]["out_of_date"] = True
            elif comparison.verdict == "fork":
                fork = OtherCopy(path, game, other_paths[0], other, comparison)
                rows[path]["warnings"].append(str(caution_told(fork, path)))


def _row(machine: Machine, path: Path, summary: Summary, checked: str | None) -> GameRow:
    memory = machine.memory(summary.id)
    state, is_behind = memory.state, False
    fault = memory.refusal(memory.fault, path) if memory.fault else None
    try:
        seen = memory.seen() if state.seats and not memory.has_seen_just(summary.hash) else None
        is_behind = seen is not None and compare(seen, machine.load(path)).verdict not in ("same", "further")
    except OrbisError as damage:
        fault = memory.refusal(damage, path)
    fault = fault if memory.exists else out_of_reach(memory.folder)
    return GameRow(
        file=plain(str(path)),
        id=summary.id,
        name=summary.name,
        round=summary.round,
        turn=summary.turn,
        over=summary.over,
        state=summary.state,
        waiting_for=summary.waiting_for,
        since=summary.since,
        due=summary.due,
        scores=summary.scores,
        winners=summary.winners,
        my_turn=not is_behind
        and not set(summary.waiting_for).isdisjoint(_own_players(machine, path, summary, state)),
        unsent=bool(state.seats or state.sending.has or state.sending.released)
        and state.sending.is_unsent(summary.parts),
        out_of_date=is_behind,
        checked=checked,
        fork=state.fork or None,
        warnings=[str(fault.advice)] if fault else [],
    )


def _own_players(machine: Machine, path: Path, summary: Summary, state: LocalState) -> list[str]:
    """A copy that was put in place by hand may be the first sign that others play elsewhere."""
    names = [name for name in state.seats if name not in state.guests]
    if (
        names
        or summary.over
        or state.has_left
        or not state.entries_made
        or summary.parts[0] in state.entries_made
    ):
        return names
    links = Links(machine.load(path), state.held, machine.stored_secret())
    return links.game.names(links.own_seats) if links.others_play_too else []


def finished_games(machine: Machine, folder: Path) -> tuple[list[Game], list[Words]]:
    """Each game that was played out, once, with warnings. Saves that were set aside as replaced count too."""
    games: list[Game] = []
    warnings: list[Words] = []
    files: dict[str, list[Path]] = {}
    for path in [*saves_in(folder), *filter(is_set_aside, sorted(folder.glob("*.replaced-*.json")))]:
        try:
            files.setdefault(machine.load(path).id, []).append(path)
        except OrbisError:
            warnings.append(Message("{file} cannot be read, and does not count.", file=path))
    for paths in files.values():
        copies = [machine.load(path).without_sets() for path in paths]
        game = max(copies, key=extent)
        if game.is_study:
            continue
        if not all(extends(game, copy) for copy in copies):
            warnings.append(
                Message("The copies of '{game}' have forked, so it does not count.", game=game.name)
            )
        elif game.over and not game.called_off:
            games.append(game)
    return games, warnings
