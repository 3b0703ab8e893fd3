"""Bringing back the furthest copy of a game that this machine has seen."""

from orbis_cli.app.cautions import from_second_file
from orbis_cli.app.copies.gate import Offer, take_in
from orbis_cli.app.report import Report
from orbis_cli.app.session import Session, report_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Term, Words
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.render.story import standing
from orbis_cli.store.aside import set_aside


def restore(session: Session, game_id: str | None = None) -> Report:
    try:
        ours = session.machine.load(session.path)
    except OrbisError:
        ours = None
    seen = _remembered(session, game_id or (ours.id if ours else None))
    verdict = compare(ours, seen).verdict if ours and ours.id == seen.id else None
    brought = _announced(session, seen, ask=verdict in ("further", "fork"))
    if verdict in ("fork", "other-game"):
        # The remembered side is the one that was played here, so going back to it is no change of sides.
        with session.opened() as table:
            kept, shared = set_aside(table.game, session.path, "rival"), compare(table.game, seen).shared
            table.store(seen, made_here=False)
            remarks = [brought, Message("What the file held is kept as {file}.", file=kept)]
            return report_of(table, "switched", seen.events[shared:], remarks)
    source, again = Term("source", "the remembered game"), Command("restore", session.path)
    report = take_in(session, Offer(seen, source, again, theirs=True, older_is_fine=True))
    return report._replace(remarks=(brought, *report.remarks)) if report.arrived else report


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


def _remembered(session: Session, game_id: str | None) -> Game:
    machine, path = session.machine, session.path
    if game_id:
        fitting = machine.memories(game_id.lower())
    else:
        fitting = [memory for memory in machine.memories() if memory.was_at(path)]
    found = [game for memory in fitting if (game := memory.seen())]
    if len(found) == 1:
        return found[0]
    cause = Message("This machine does not know which game belongs in {file}.", file=path)
    choices = found or [game for memory in machine.memories() if (game := memory.seen())]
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
