"""The players' mail addresses: those in the save, and those set on this machine."""

import re
from pathlib import Path

from orbis_cli.app.table import Table, at_table
from orbis_cli.errors import OrbisError
from orbis_cli.record.save import ADDRESS
from orbis_cli.text import excerpt


def checked_address(address: str) -> str:
    if len(address) > 254 or not re.fullmatch(ADDRESS, address):
        raise OrbisError("usage", f"'{excerpt(address)}' is not a mail address like ann@example.org.")
    return address


def address_of(table: Table, seat: int) -> str | None:
    return table.memory.notes.addresses.get(table.game.seats[seat].name) or table.game.seats[seat].email


def set_address(path: Path, name: str | None, address: str | None) -> dict[str, str | None]:
    with at_table(path) as table:
        if name is not None and address is not None:
            name = table.game.seats[table.seat_called(name)].name
            table.memory.update(addresses=table.memory.notes.addresses | {name: checked_address(address)})
    return {table.game.seats[seat].name: address_of(table, seat) for seat in table.game.people}
