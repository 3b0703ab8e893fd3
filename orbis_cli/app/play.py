"""Playing a turn of a saved game, or taking one back: whose turn it is, and who may act for them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from orbis_cli.app.outcome import Outcome, finish
from orbis_cli.app.turns import (
    bots_move,
    movers_position,
    require_running,
    with_answers,
    with_bot_turns,
    with_turn,
    with_undo,
)
from orbis_cli.compose.advice import decided_for, full_move
from orbis_cli.errors import OrbisError
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.undo import turns_to_undo
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.store.table import Table, at_table
from orbis_cli.text import listed, shell_word


class Order(NamedTuple):
    """A move, with what the player said about it."""

    move: Move
    as_name: str | None = None
    turn: int | None = None
    exact: bool = False
    dry_run: bool = False
    note: str | None = None


class _Start(NamedTuple):
    game: Game  # with the turns of any bots that come first
    position: Position
    keys: Keys | None
    by: str | None
    may_look: bool


def make_move(path: Path, order: Order, ask: Callable[[Position, Move], Move] | None = None) -> Outcome:
    asked_at = None
    if ask:
        # The lock is not held while a person thinks, so the game is checked again afterwards.
        with at_table(path, remember=not order.dry_run) as table:
            start, asked_at = _begin(table, order), table.game.hash
        if start.may_look:
            order = order._replace(move=ask(start.position, order.move))
    with at_table(path, remember=not order.dry_run) as table:
        if asked_at not in (None, table.game.hash):
            raise OrbisError(
                "out-of-date", f"The game changed while you chose. Look again: orbis show {table.file}"
            )
        start = _begin(table, order)
        move = _checked(start, order)
        game = with_turn(start.game, move, start.keys, order.note, start.by)
        if order.dry_run:
            game = game._replace(position=game.turns[-1].after)
        else:
            game = with_answers(game)
        remarks = decided_for(start.position, order.move, move)
        if remarks and not order.dry_run:
            remarks.append(f"To take the turn back: orbis undo {table.file}")
        return finish(table, game, *remarks, write=not order.dry_run)


def let_bot_play(path: Path, level: str | None, as_name: str | None = None) -> Outcome:
    with at_table(path) as table:
        game = table.game
        if game.bot_due and (not game.sealed or game.acting_turn > game.position.last_turn):
            table.require_current()
            keys = table.keys_for(game.acting_seat)
            if level:
                game = with_turn(game, bots_move(movers_position(game, keys), level), keys, bot=level)
            return finish(table, with_bot_turns(game, keys))
        start, level = _begin(table, Order(Move(), as_name)), level or "strong"
        game = with_turn(start.game, bots_move(start.position, level), start.keys, by=start.by, bot=level)
        return finish(table, with_answers(game))


def undo_turn(path: Path, as_name: str | None = None) -> Outcome:
    with at_table(path) as table:
        table.require_current()
        first = turns_to_undo(table.game)[0]
        name = table.game.seats[first.author].name
        if as_name is not None and table.seat_called(as_name) != first.author:
            raise OrbisError("wrong-player", f"The last turn is {name}'s, so only {name} can take it back.")
        if table.seats and first.author not in table.seats:
            raise OrbisError("not-your-seat", f"The last turn is {name}'s. Ask {name} to take it back first.")
        return finish(table, with_undo(table.game, table.keys_for(first.author)))


def _begin(table: Table, order: Order) -> _Start:
    table.require_current()
    game = table.game
    require_running(game)
    seat, number = game.acting_seat, game.acting_turn
    name = game.seats[seat].name
    if order.as_name is not None and table.seat_called(order.as_name) != seat:
        raise OrbisError(
            "wrong-player", f"It is {name}'s turn, not {order.as_name}'s. Wait for turn {number} to arrive."
        )
    if order.turn not in (None, number):
        message = f"The next turn is {number}, {name}'s, not {order.turn}."
        raise OrbisError("wrong-turn", f"{message} Look at the board: orbis show {table.file}")
    if game.seats[seat].bot or number > game.position.last_turn:
        raise OrbisError("wrong-player", f"It is a bot's turn. Let it play: orbis auto {table.file}")
    by = None
    if table.seats and seat not in table.seats and not game.sealed:
        by = game.seats[table.seats[0]].name
        if order.as_name is None:
            raise OrbisError(
                "not-your-seat",
                f"It is {name}'s turn, and you play {listed(game.names(table.seats))}. Wait for it, or to "
                f"play it for them add: --as {shell_word(name)}",
            )
    keys = table.keys_for(seat)
    may_look = not game.sealed or len(table.seats) == 1 or order.as_name is not None
    game = with_bot_turns(game, keys)
    return _Start(game, movers_position(game, keys), keys, by, may_look)


def _checked(start: _Start, order: Order) -> Move:
    several = "This machine holds several seats, so it shows a face-down tile only with --as NAME."
    if order.dry_run and not start.may_look:
        raise OrbisError("face-down", several)
    try:
        return full_move(start.position, order.move, order.exact)
    except OrbisError as refusal:
        if start.may_look:
            raise
        raise OrbisError(
            refusal.code, f"That move is refused, and the reason could give a tile away. {several}"
        ) from None
