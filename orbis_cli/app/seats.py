"""Holding a seat on this machine, giving it up, and carrying it to another."""

import os
import secrets
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from orbis_cli.app.gate import Arrival, take_in
from orbis_cli.app.home import write_private
from orbis_cli.app.memory import Memory
from orbis_cli.app.outcome import Outcome, finish
from orbis_cli.app.table import Table, at_table
from orbis_cli.errors import OrbisError
from orbis_cli.record.consent import join_message
from orbis_cli.record.decode import read_json
from orbis_cli.record.files import read_file
from orbis_cli.record.keys import Keys
from orbis_cli.record.layout import lay_out
from orbis_cli.record.model import Model, Name
from orbis_cli.record.replay import opening
from orbis_cli.record.save import Digest, Join
from orbis_cli.record.save_file import read_game, write_game
from orbis_cli.text import listed, shell_path, shell_word


class SeatFile(Model):
    format: Literal["orbis-seat"]
    version: Literal[1]
    player: Name
    secrets: list[Digest]
    save: dict[str, Any]


def join(path: Path, name: str) -> Outcome:
    with at_table(path) as table:
        table.require_current()
        game, seat = table.game, table.seat_called(name)
        name = game.seats[seat].name
        if game.seats[seat].bot:
            raise OrbisError("seat-taken", f"A bot plays the seat of {name}. Join as one of the people.")
        if game.sealed:
            outcome = _join_sealed(table, seat)
        else:
            table.memory.add_secrets(name, [])
            table.catch_up()
            outcome = Outcome(table, game)
    if game.sealed and len(table.seats) > 1:
        held = listed(game.names(table.seats))
        table.warn(f"This machine holds the seats of {held}: they have no secrets from each other.")
    return outcome._replace(remarks=(f"This machine now plays {name} in '{game.name}'.", *outcome.remarks))


def _join_sealed(table: Table, seat: int) -> Outcome:
    game, name = table.game, table.game.seats[seat].name
    if game.seats[seat].key:
        if table.memory.keys_of(game, seat):
            return Outcome(table, game)
        raise OrbisError(
            "seat-taken",
            f"{name} has joined already, on another machine. Bring the seat from there with "
            f"'orbis seat export', or if its secret is lost: "
            f"orbis rekey {table.file} --as {shell_word(name)}",
        )
    if seat not in game.awaited:
        first = game.seats[game.awaited[0]].name
        raise OrbisError(
            "not-joined", f"{first} joins first. Wait for the save with {first}'s join, then join that."
        )
    held = table.memory.notes.seats.get(name)
    keys = Keys(held[-1], game.position.last_turn) if held else new_keys(table, seat)
    unsigned = Join(player=name, key=keys.public, chain=keys.link(0))
    signed = unsigned.model_copy(update={"signature": keys.sign(join_message(game, unsigned))})
    backup = f"The seat's secret is only here, so keep a copy: {_export_command(table)}"
    return finish(table, opening(game.setup, [*game.joins, signed]), "Pass the save on.", backup)


def _export_command(table: Table) -> str:
    # Not beside the save, where it could be committed or attached by mistake.
    return f"orbis seat export {table.file} -o ~/orbis-{table.game.id[:8]}.secret"


def new_keys(table: Table, seat: int) -> Keys:
    """The secret is on disk before anything made from it can enter a save."""
    secret = secrets.token_hex(32)
    table.memory.add_secrets(table.game.seats[seat].name, [secret])
    return Keys(secret, table.game.position.last_turn)


def own_seat(table: Table, name: str | None) -> int:
    """The seat that `name` picks among those held here. With one seat, no name is needed."""
    seat = table.seat_called(name) if name is not None else table.seats[0] if len(table.seats) == 1 else None
    if seat is None and table.seats:
        raise OrbisError(
            "usage", f"This machine plays {listed(table.game.names(table.seats))}. Say which: --as NAME"
        )
    if seat is None or seat not in table.seats:
        whose = "no seat" if seat is None else f"not the seat of {table.game.seats[seat].name}"
        raise OrbisError("not-your-seat", f"This machine holds {whose} in this game. See: orbis join --help")
    return seat


def leave(path: Path, name: str | None, forget_secret: bool) -> Outcome:
    with at_table(path) as table:
        game, seat = table.game, own_seat(table, name)
        name = game.seats[seat].name
        if table.memory.notes.seats[name] and not game.over and not forget_secret:
            raise OrbisError(
                "only-secret",
                f"This machine may hold the only secret of {name}'s seat. Keep a copy first "
                f"({_export_command(table)}), then leave with --forget-secret.",
            )
        table.memory.forget_seat(name)
        return Outcome(table, game, remarks=(f"This machine no longer plays {name} in '{game.name}'.",))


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
