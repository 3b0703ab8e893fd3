"""Carrying a seat to another computer, as a file."""

import os
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from orbis_cli.app.copies.gate import Arrival, take_in
from orbis_cli.app.outcome import Outcome
from orbis_cli.app.seats import own_seat
from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import read_json
from orbis_cli.formats.layout import lay_out
from orbis_cli.formats.save_file import read_game, write_game
from orbis_cli.record.model import Model, Name
from orbis_cli.record.save import Digest
from orbis_cli.store.files import read_file
from orbis_cli.store.home import write_private
from orbis_cli.store.memory import Memory
from orbis_cli.store.table import at_table
from orbis_cli.text import shell_path


class SeatFile(Model):
    format: Literal["orbis-seat"]
    version: Literal[1]
    player: Name
    secrets: list[Digest]
    save: dict[str, Any]


def export_seat(path: Path, name: str | None, out: Path) -> Outcome:
    with at_table(path) as table:
        game = table.seen or table.game
        name = game.seats[own_seat(table, name)].name
        if os.path.lexists(out):
            raise OrbisError("exists", f"{shell_path(out)} is already there. Choose another name.")
        save = read_json(write_game(game), table.file)
        write_private(
            out,
            SeatFile(
                format="orbis-seat", version=1, player=name, secrets=table.memory.notes.seats[name], save=save
            ),
        )
    remark = (
        f"Wrote {shell_path(out)}. Whoever has it can play as {name}: keep it out of mail and repositories."
    )
    return Outcome(
        table, game, remarks=(remark, f"On the other computer: orbis seat import {shell_path(out.name)}")
    )


def import_seat(file: Path, into: Path) -> Arrival:
    source = shell_path(file)
    try:
        seat = SeatFile.model_validate(read_json(read_file(file), source, "seat"))
        game = read_game(lay_out(seat.save).encode(), source)
    except (ValidationError, UnicodeError):
        raise OrbisError(
            "not-orbis", f"{source} is not an exported seat. Make one with: orbis seat export"
        ) from None
    if game.seat_named(seat.player) is None:
        raise OrbisError("altered", f"{source} names a player who is not in its game. Export the seat again.")
    arrival = take_in(
        game, into, source, f"orbis receive FILE --into {shell_path(into)} --theirs", older_is_fine=True
    )
    memory = Memory(game.id)
    memory.add_secrets(seat.player, seat.secrets)
    with at_table(into) as table:
        pass
    return arrival._replace(table=table, remarks=(f"This machine now plays {seat.player} in '{game.name}'.",))
