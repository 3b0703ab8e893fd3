"""The players' mail addresses: those in the save, and those set on this machine."""

from pathlib import Path

from orbis_cli.record.save import checked_address
from orbis_cli.store.table import Table, at_table


def address_of(table: Table, seat: int) -> str | None:
    return table.memory.notes.addresses.get(table.game.seats[seat].name) or table.game.seats[seat].email


def set_address(path: Path, name: str | None, address: str | None) -> dict[str, str | None]:
    with at_table(path) as table:
        if name is not None and address is not None:
            name = table.game.seats[table.seat_called(name)].name
            table.memory.update(addresses=table.memory.notes.addresses | {name: checked_address(address)})
    return {table.game.seats[seat].name: address_of(table, seat) for seat in table.game.people}
