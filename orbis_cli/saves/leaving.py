"""Giving a seat up, and carrying one to another computer as a file."""

import os
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.facts import SeatExported, SeatLeft, SeatTaken, ToPassOn
from orbis_cli.jsonfile.model import Model, Name
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.beside import with_hosting
from orbis_cli.record.chains import chain_secret
from orbis_cli.record.game import CHAINED, Game
from orbis_cli.record.save import Digest, Hosting
from orbis_cli.record.save_file import write_game
from orbis_cli.record.seat_names import seat_called
from orbis_cli.render.facts import export_command
from orbis_cli.report import Report
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.saved_game import SavedGame, report_of
from orbis_cli.store.files import read_file
from orbis_cli.store.home import write_private
from orbis_cli.store.outputs import keep_out_of_git


class SeatFile(Model):
    format: Literal["orbis-seat"]
    version: Literal[1]
    player: Name
    secrets: list[Digest]
    save: dict[str, Any]


def export_seat(saved: SavedGame, out: Path, as_name: str | None = None) -> Report:
    with saved.locked() as save:
        save.take_played_seats()
        game = save.seen or save.game
        name = game.seats[saved.actor(save, as_name).own_seat(game)].name
        if os.path.lexists(out):
            cause = Message("{file} is already there.", file=out)
            raise OrbisError("exists", cause, remedy=Remedy("Choose another name."))
        if game.draws == CHAINED:
            seat, mark = seat_called(game, name), save.held.guests.get(name)
            save.memory.hold_seat(name, [chain_secret(saved.machine.secret(), game, seat)], mark)
        content = read_json(write_game(save.state.addressed(game)), save.path)
        secrets = list(save.held.secrets[name])
        keep_out_of_git(out)
        write_private(
            out, SeatFile(format="orbis-seat", version=1, player=name, secrets=secrets, save=content)
        )
        return report_of(save, SeatExported(name, out))


def import_seat(saved: SavedGame, file: Path) -> Report:
    export = Remedy(
        "Make one with: {command}", command=Command("seat", "export", "-o", Term("placeholder", "FILE"))
    )
    try:
        seat = SeatFile.model_validate(read_json(read_file(file), file, "seat"))
        game = saved.machine.reader.read(lay_out(seat.save).encode(), file)
    except (ValidationError, UnicodeError):
        cause = Message("{file} is not an exported seat.", file=file)
        raise OrbisError("not-orbis", cause, remedy=export) from None
    if game.seat_named(seat.player) is None:
        cause = Message("{file} names a player who is not in its game.", file=file)
        raise OrbisError("altered", cause, remedy=Remedy("Export the seat again."))
    to_take_theirs = Command("receive", Term("placeholder", "FILE"), "--into", saved.path, "--theirs")
    _require_room_for_seat(saved, game)
    arrival = take_in(saved, Offer(game, file, to_take_theirs, older_is_fine=True))
    with saved.locked() as save:
        save.memory.hold_seat(seat.player, seat.secrets)
    return saved.look(news=[*arrival, SeatTaken(seat.player)])


def _require_room_for_seat(saved: SavedGame, game: Game) -> None:
    """If this machine cannot keep the seat, that must show before the save is changed."""
    memory = saved.machine.memory(game.id)
    if memory.fault:
        raise memory.refusal(memory.fault, saved.path)
    with memory.changing():
        pass


def leave(saved: SavedGame, as_name: str | None = None, forget_secret: bool = False) -> Report:
    """The game goes on as it is."""
    with saved.locked() as save:
        game = save.game
        seat = saved.actor(save, as_name).own_seat(game)
        name, is_guest = game.seats[seat].name, seat in save.held.guests_in(game)
        has_secret = bool(save.held.secrets[name]) and game.draws.needs_keys
        if has_secret and not game.over and not forget_secret:
            raise OrbisError(
                "only-secret",
                Message("This machine may hold the only secret of {name}'s seat.", name=name),
                remedy=Remedy(
                    "Keep a copy first ({command}), then leave with --forget-secret.",
                    command=export_command(game, saved.path, name if is_guest else None),
                ),
            )
        if save.held.hosts(game, seat) and not game.over:
            require_current(save)
            ended = with_hosting(game, Hosting(player=name), save.held.keys_of(game, seat))
            save.write(ended, [game], passes_on=False)
        save.memory.forget_seat(name)
        return report_of(
            save, SeatLeft(name, is_guest, has_secret), *([ToPassOn()] if save.is_written else [])
        )
