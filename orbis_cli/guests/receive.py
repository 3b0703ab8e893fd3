"""`receive`: a guest's saved reply, or else a copy of the game."""

import io
from pathlib import Path
from typing import BinaryIO

from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.exchange import receive as copies
from orbis_cli.guests.desk import has_guests
from orbis_cli.guests.reading.reply import Reply, read_reply
from orbis_cli.mail.unpack.limits import MAIL_BYTES
from orbis_cli.messages import Lines, Message, Term
from orbis_cli.saves.cautions import near
from orbis_cli.saves.report import Collected, Report, ReportedError
from orbis_cli.saves.session import Session
from orbis_cli.store.folder import game_id_of
from orbis_cli.store.ledger import LedgerFile, hosted_ids


def receive(
    session: Session, origin: Path | BinaryIO, theirs: bool = False, as_name: str | None = None
) -> Report:
    if not hosted_ids(session.machine.home):
        return copies.receive(session, origin, theirs, as_name)
    pasted = None if isinstance(origin, Path) else origin.read(MAIL_BYTES + 1)
    texts = copies.texts_of(
        origin if pasted is None else io.BytesIO(pasted), Term("source", "the pasted text")
    )
    found = _for_one_game(session, [reply for raw, _ in texts if (reply := read_reply(raw))])
    if found is None:
        copy = origin if pasted is None else io.BytesIO(pasted)
        report = copies.receive(session, copy, theirs, as_name)
        arrived_in = Session(session.machine, report.path)
        return _served(arrived_in, [], report) if report.arrived and has_guests(arrived_in) else report
    return _served(*found)


def _for_one_game(session: Session, replies: list[Reply]) -> tuple[Session, list[Reply]] | None:
    """The replies for the session's game, or else for the first that they are about. A key names its game."""
    machine, wanted = session.machine, game_id_of(session.path)
    starts = dict.fromkeys(key[:8] for reply in replies for key in (*reply.keys, *reply.older_keys))
    ids = [game_id for start in starts for game_id in hosted_ids(machine.home, start)]
    for game_id in sorted(ids, key=lambda game_id: game_id != wanted):
        ledger = LedgerFile(machine.home, game_id).glance()
        own = [
            reply
            for reply in replies
            if ledger and not ledger.keys.keys().isdisjoint((*reply.keys, *reply.older_keys))
        ]
        path = session.path if game_id == wanted else machine.memory(game_id).own_file
        if own and path:
            return Session(machine, near(path)), own
    return None


def _served(session: Session, replies: list[Reply], arrival: Report | None = None) -> Report:
    from orbis_cli.guests.service import serve

    collected = Collected((arrival,) if arrival else ()).and_then(serve(session, replies))
    report = next(iter(collected.reports), None) or session.look()
    if not (report.arrived or report.receipts or collected.warnings):
        report = report._replace(
            remarks=(
                Message(
                    "That mail gets no answer: it was dealt with before, or is automatic, or its writer "
                    "wants no mail or has had enough answers today."
                ),
            )
        )
    elif replies and not report.arrived:
        report = report._replace(remarks=(Message("The guest's reply played no move, and gets an answer."),))
    report = report.warned(*collected.warnings)
    if errors := collected.errors:
        # The reply may have been played, so this must not be a status that says that nothing changed.
        code = errors[0].code if errors[0].status == TRANSPORT or not report.arrived else "mail-failed"
        raise ReportedError(OrbisError(code, Lines(*(error.advice for error in errors))), report)
    return report
