"""Carrying a seat to another computer, as a file."""

import os
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import Model, Name
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.game import Game
from orbis_cli.record.save import Digest
from orbis_cli.record.save_file import write_game
from orbis_cli.saves.actions.joining import now_playing
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session, report_of
from orbis_cli.store.files import locked, read_file
from orbis_cli.store.home import write_private


class SeatFile(Model):
    format: Literal["orbis-seat"]
    version: Literal[1]
    player: Name
    secrets: list[Digest]
    save: dict[str, Any]


def export_seat(session: Session, out: Path, as_name: str | None = None) -> Report:
    with session.opened() as table:
        game = table.seen or table.game
        name = game.seats[session.actor(table, as_name).own_seat(game)].name
        if os.path.lexists(out):
            cause = Message("{file} is already there.", file=out)
            raise OrbisError("exists", cause, remedy=Remedy("Choose another name."))
        save, secrets = read_json(write_game(game), table.path), list(table.held.secrets[name])
        write_private(out, SeatFile(format="orbis-seat", version=1, player=name, secrets=secrets, save=save))
        remarks = [
            Message(
                "Wrote {file}. Whoever has it can play as {name}: keep it out of mail and repositories.",
                file=out,
                name=name,
            ),
            Remedy("On the other computer: {command}", command=Command("seat", "import", Path(out.name))),
        ]
        return report_of(table, remarks=remarks)


def import_seat(session: Session, file: Path) -> Report:
    export = Remedy(
        "Make one with: {command}", command=Command("seat", "export", "-o", Term("placeholder", "FILE"))
    )
    try:
        seat = SeatFile.model_validate(read_json(read_file(file), file, "seat"))
        game = session.machine.reader.read(lay_out(seat.save).encode(), file)
    except (ValidationError, UnicodeError):
        cause = Message("{file} is not an exported seat.", file=file)
        raise OrbisError("not-orbis", cause, remedy=export) from None
    if game.seat_named(seat.player) is None:
        cause = Message("{file} names a player who is not in its game.", file=file)
        raise OrbisError("altered", cause, remedy=Remedy("Export the seat again."))
    to_take_theirs = Command("receive", Term("placeholder", "FILE"), "--into", session.path, "--theirs")
    _require_room_for_seat(session, game)
    arrival = take_in(session, Offer(game, file, to_take_theirs, older_is_fine=True))
    with session.opened() as table:
        table.memory.add_secrets(seat.player, seat.secrets)
    return arrival._replace(remarks=(*arrival.remarks, now_playing(game, seat.player)))


def _require_room_for_seat(session: Session, game: Game) -> None:
    """If this machine cannot keep the seat, that must show before the save is changed."""
    with locked(session.machine.memory(game.id).notes_file):
        memory = session.machine.memory(game.id)
        if memory.fault:
            raise memory.fault.followed_by(memory.way_out(session.path))
        memory.write(memory.notes)
