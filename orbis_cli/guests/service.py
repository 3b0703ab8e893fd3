"""A round of a host's work for one game: take the replies in, then send and push all that is owed."""

from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.exchange import exchange_quietly, is_played_through_git
from orbis_cli.guests.desk import Desk, opened_desk
from orbis_cli.guests.orders import finish_interrupted
from orbis_cli.guests.postman import Postman
from orbis_cli.guests.reading.reply import Reply
from orbis_cli.guests.replies import take_reply
from orbis_cli.mail.send import has_readers, send
from orbis_cli.record.phase import BotsDue, playable
from orbis_cli.saves.actions.turns import LetBotPlay
from orbis_cli.saves.alerts import announce
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.report import Collected
from orbis_cli.saves.session import Session
from orbis_cli.store.files import read_file


def serve(session: Session, replies: Iterable[Reply]) -> Collected:
    """A reply that could not be dealt with stays unhandled, and is taken up in the next round."""
    with opened_desk(session) as desk:
        hash_before, taken = desk.game.hash, False
        desk.ledger.is_in_git = is_played_through_git(session.path)
        finish_interrupted(desk)
        if _exchanged(desk):
            for reply in replies:
                if not attempt(desk, partial(take_reply, desk, reply)):
                    break
                taken = True
        send_what_is_owed(desk)
    has_news = desk.game.hash != hash_before
    reports = []
    if has_news or taken or desk.receipts:
        report = session.look() if has_news else session.look(public=True, shows=False)
        result = "further" if has_news else report.result
        reports.append(
            report._replace(result=result, remarks=tuple(desk.remarks), receipts=tuple(desk.receipts))
        )
    warnings = (*desk.warnings, *(warning for receipt in desk.receipts for warning in receipt.warnings))
    return Collected(tuple(reports), tuple(desk.errors), warnings)


def send_what_is_owed(desk: Desk) -> None:
    """One guest's bad address holds up nobody else."""
    ledger, postman = desk.ledger, Postman(desk)
    attempt(desk, lambda: _let_bots_finish(desk))
    if ledger.owes_push:
        _exchanged(desk)
    for answer in list(ledger.outbox):
        seat = desk.game.seat_named(answer.guest)
        if (
            seat is None
            or seat not in desk.guests
            or attempt(desk, partial(postman.send_answer, seat, answer))
        ):
            ledger.outbox.remove(answer)
            desk.write()
    for seat in desk.guests:
        if desk.is_owed_a_turn_mail(seat) and not any(
            each.guest == desk.name(seat) for each in ledger.outbox
        ):
            attempt(desk, partial(postman.send_turn_mail, seat))
            desk.write()
    if ledger.owes_table_mail and attempt(desk, lambda: _mail_the_table(desk)):
        ledger.owes_table_mail = False
    ledger.settled = "" if desk.errors else bytes_digest(desk.session.path)
    desk.write()
    if not (desk.errors or ledger.is_in_git or has_readers(desk.session)):
        desk.warnings += desk.session.mark_sent(desk.game, sent=True)
        if any(receipt.sent for receipt in desk.receipts):
            desk.warnings += announce(desk.session.machine, desk.game)


def attempt(desk: Desk, step: Callable[[], object]) -> bool:
    try:
        step()
    except OrbisError as error:
        if error.advice not in [known.advice for known in desk.errors]:
            desk.errors.append(error)
        return False
    return True


def bytes_digest(path: Path) -> str:
    return sha256(read_file(path)).hexdigest()[:32]


def _exchanged(desk: Desk) -> bool:
    """Whether play may go on. It does with the remote out of reach, and not at a fork."""
    if desk.ledger.is_in_git:
        if not attempt(desk, lambda: desk.warnings.extend(exchange_quietly(desk.session))):
            desk.refresh()
            return desk.errors[-1].code == "git-failed"
        desk.refresh()
    desk.ledger.owes_push = False
    return True


def _let_bots_finish(desk: Desk) -> None:
    """Bots that sit last in a sealed game need a person's links, and a guest has no way to lend them."""
    due = playable(desk.game.phase)
    if isinstance(due, BotsDue) and due.awaited and due.awaited[0] in desk.guests:
        desk.ledger.owes_push = desk.ledger.owes_table_mail = True
        desk.write()
        desk.session.do(LetBotPlay(), Guards(desk.name(due.awaited[0]), guest_at=desk.game.head))
        desk.refresh()


def _mail_the_table(desk: Desk) -> None:
    if has_readers(desk.session):
        desk.receipts.append(send(desk.session))
