"""Holding a seat on this machine, giving it up, and carrying it to another."""

import secrets
from pathlib import Path

from orbis_cli.app.outcome import Outcome, finish
from orbis_cli.errors import OrbisError
from orbis_cli.record.consent import join_message
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import opening
from orbis_cli.record.save import Join
from orbis_cli.store.table import Table, at_table
from orbis_cli.text import listed, shell_word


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
