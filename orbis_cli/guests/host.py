"""`host`: taking guests on."""

from collections.abc import Sequence

from orbis_cli.mail.addresses import addresses_at
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Term, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.saves.actions.actor import seat_called
from orbis_cli.saves.actions.hosting import Host
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session
from orbis_cli.store.ledger import LedgerFile
from orbis_cli.store.settings import load_settings


def host(
    session: Session,
    guests: Sequence[str],
    host_name: str | None = None,
    force: bool = False,
    advises: bool = True,
) -> Report:
    session.fetch()
    with session.opened() as table:
        game, known = table.game, addresses_at(table)
        seats = [seat_called(game, name) for name in guests]
        own = (known.get(seat) for seat in table.held.seats_in(game) if seat not in seats)
    address = next(filter(None, [load_settings(session.machine.home).address, *own]), None)
    # First, so that no guest is ever taken on whom `fetch` does not know to serve.
    with LedgerFile(session.machine.home, game.id).opened():
        pass
    report = session.do(Host(tuple(guests), host_name, address, force))
    warnings = [_no_address(session, game.seats[seat].name) for seat in seats if seat not in known]
    if address is None:
        cause = Message("This machine has no address, so the guests' mails will have no links to tap.")
        own_address = Command("config", "address", Term("placeholder", "ADDRESS"))
        again = Command("host", session.path, *game.names(seats))
        steps = Remedy("Set it, and tell the game:\n{commands}", commands=Lines(own_address, again, indent=2))
        warnings.append(Lines(cause, steps))
    is_hosting = any(hosting_of(report.game, seat) for seat in seats)
    if advises and is_hosting and not any(receipt.recipients for receipt in report.receipts):
        first_mails = Remedy(
            "Then send the guests their first mail: {command}", command=Command("send", session.path)
        )
        report = report._replace(remarks=(*report.remarks, first_mails))
    return report.warned(*warnings)


def _no_address(session: Session, name: str) -> Words:
    add = Command("address", session.path, name, Term("placeholder", "ADDRESS"))
    return Sentences(
        Message("There is no address for {names}.", names=name), Remedy("Add it: {command}", command=add)
    )
