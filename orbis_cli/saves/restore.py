"""Bringing back the furthest copy of a game that this machine has seen."""

from contextlib import suppress

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Names, Remedy, Term, Words
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.story import standing
from orbis_cli.saves.cautions import from_second_file
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session, report_of
from orbis_cli.store.aside import set_aside
from orbis_cli.store.files import locked
from orbis_cli.store.memory import Memory


def restore(session: Session, game_id: str | None = None) -> Report:
    try:
        ours = session.machine.load(session.path)
    except OrbisError:
        ours = None
    fitting = _fitting(session, game_id or (ours.id if ours else None))
    repairs = _repair(session, fitting[0].folder.name) if len(fitting) == 1 else []
    if repairs and ours and ours.id == fitting[0].folder.name:
        with session.opened() as table:
            repairs.append(_what_is_left(table.game, table.memory, session))
            if table.seen is None:
                return report_of(table, remarks=repairs)
    try:
        report = _bring_back(session, ours, _remembered(session, game_id or (ours.id if ours else None)))
    except OrbisError as error:
        raise error.followed_by(*repairs) from None
    return report._replace(remarks=(*repairs, *report.remarks))


def _repair(session: Session, game_id: str) -> list[Words]:
    with locked(session.machine.memory(game_id).notes_file):
        return session.machine.memory(game_id).repair()


def _what_is_left(game: Game, memory: Memory, session: Session) -> Words:
    if seats := memory.held.seats_in(game):
        return Message(
            "This machine still plays {names}. Ask the others whether your copy is the latest.",
            names=Names(game.names(seats)),
        )
    return Remedy(
        "No seat could be read, so nothing guards this game. To take yours again: {command}",
        command=Command("join", session.path, "--as", Term("placeholder", "NAME")),
    )


def _bring_back(session: Session, ours: Game | None, seen: Game) -> Report:
    verdict = compare(ours, seen).verdict if ours and ours.id == seen.id else None
    brought = _announced(session, seen, ask=verdict in ("further", "fork"))
    if verdict in ("fork", "other-game") or (verdict and _is_disputed(session)):
        # The remembered side is the one that was played here, so going back to it is no change of sides.
        with session.opened() as table:
            kept, shared = set_aside(table.game, session.path, "rival"), compare(table.game, seen).shared
            table.store(seen, made_here=False)
            remarks = [brought, Message("What the file held is kept as {file}.", file=kept)]
            return report_of(table, "switched", seen.events[shared:], remarks)
    source, again = Term("source", "the remembered game"), Command("restore", session.path)
    report = take_in(session, Offer(seen, source, again, theirs=True, older_is_fine=True))
    return report._replace(remarks=(brought, *report.remarks)) if report.arrived else report


def _is_disputed(session: Session) -> bool:
    with session.opened() as table:
        return bool(table.alarms)


def _announced(session: Session, seen: Game, ask: bool) -> Words:
    """What is brought back. A terminal asks first if that was seen in a second file."""
    brought = Message("This brings back '{game}' at {standing}.", game=seen.name, standing=standing(seen))
    if not ask:
        return brought
    with session.opened() as table:
        origin = from_second_file(table, seen)
    if origin and session.confirm:
        session.confirm(Lines(brought, origin, Message("Go on?")))
        return brought
    return Lines(brought, origin)


def _fitting(session: Session, game_id: str | None) -> list[Memory]:
    if game_id:
        return session.machine.memories(game_id.lower())
    return [memory for memory in session.machine.memories() if memory.was_at(session.path)]


def _seen_by(memories: list[Memory]) -> list[Game]:
    """Another game's damaged files are not in this one's way."""
    games = []
    for memory in memories:
        with suppress(OrbisError):
            games.append(memory.seen())
    return [game for game in games if game]


def _remembered(session: Session, game_id: str | None) -> Game:
    machine, path = session.machine, session.path
    found = _seen_by(_fitting(session, game_id))
    if len(found) == 1:
        return found[0]
    cause = Message("This machine does not know which game belongs in {file}.", file=path)
    choices = found or _seen_by(machine.memories())
    if not choices:
        raise OrbisError(
            "missing", Lines(cause, Message("It remembers only games in which it holds a seat."))
        )
    remedies = [
        Remedy(
            "For '{game}', at {standing}: {command}",
            game=game.name,
            standing=standing(game),
            command=Command("restore", path, "--game", game.id[:8]),
        )
        for game in choices
    ]
    raise OrbisError("missing", cause, remedy=remedies)
