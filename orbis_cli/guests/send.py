"""`send` and `--send`: the turn mail for the installed players, and each guest's own."""

from functools import partial
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.guests.desk import Desk, has_guests, opened_desk
from orbis_cli.mail import send as table_mail
from orbis_cli.messages import Lines, Message
from orbis_cli.record.game import Game
from orbis_cli.saves.report import Receipt
from orbis_cli.saves.session import Session


class Mail:
    """The route of `--send`. Mail is fetched only when the player asks for that."""

    def fetch(self, session: Session) -> None:
        return None

    def admit(self, session: Session, game: Game) -> None:
        return None

    def pass_on(self, session: Session) -> Receipt:
        return send(session, again=False)


def send(session: Session, out: Path | None = None, remind: bool = False, again: bool = True) -> Receipt:
    """With `again`, the guests get their mail even if they have had it."""
    if not has_guests(session):
        return table_mail.send(session, out, remind)
    with opened_desk(session) as desk:
        if out or remind:
            _to_the_awaited(desk, out, remind)
        else:
            _to_everyone(desk, again)
    told = [receipt.words for receipt in desk.receipts]
    if desk.errors:
        raise OrbisError(desk.errors[0].code, Lines(*(error.advice for error in desk.errors), *told))
    return _as_one(desk)


def _to_the_awaited(desk: Desk, out: Path | None, remind: bool) -> None:
    from orbis_cli.guests.postman import Postman

    awaited = [seat for seat in desk.guests if seat in desk.game.awaited]
    if not awaited and not remind and not table_mail.has_readers(desk.session):
        awaited = desk.guests[:1]
    if not awaited:
        desk.receipts.append(table_mail.send(desk.session, out, remind))
    for seat in _willing(desk, awaited[:1] if out else awaited):
        Postman(desk).send_turn_mail(seat, out=out, remind=remind)
        desk.write()


def _to_everyone(desk: Desk, again: bool) -> None:
    from orbis_cli.guests.postman import Postman
    from orbis_cli.guests.service import attempt, send_what_is_owed

    postman, desk.ledger.owes_table_mail = Postman(desk), True
    send_what_is_owed(desk)
    served = {address for receipt in desk.receipts for address in receipt.recipients}
    wanted = [seat for seat in desk.guests if seat in desk.game.awaited or not postman.settings.can_send]
    for seat in _willing(desk, wanted) if again and not desk.errors else ():
        if desk.addresses.get(seat) not in served:
            attempt(desk, partial(postman.send_turn_mail, seat))
    desk.write()


def _willing(desk: Desk, seats: list[int]) -> list[int]:
    for seat in seats:
        if desk.state(seat).stopped:
            desk.warn_of_stop(seat)
    return [seat for seat in seats if not desk.state(seat).stopped]


def _as_one(desk: Desk) -> Receipt:
    receipts = desk.receipts
    files = tuple(file for receipt in receipts for file in receipt.files)
    awaited = {desk.addresses.get(seat) for seat in desk.game.awaited}
    movers = [receipt.file for receipt in receipts if receipt.file and awaited & set(receipt.recipients)]
    return Receipt(
        Lines(*(receipt.words for receipt in receipts)) if receipts else Message("Nobody is owed a mail."),
        sent=bool(receipts) and not files,
        recipients=tuple(address for receipt in receipts for address in receipt.recipients),
        file=next(iter([*movers, *files]), None),
        warnings=(*desk.warnings, *(warning for receipt in receipts for warning in receipt.warnings)),
        files=files,
    )
