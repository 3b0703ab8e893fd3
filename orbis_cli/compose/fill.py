"""Turning a short move into a full one, and whether a tile can be built or only flipped.

Only `play` says whether a filled move is legal.
"""

from collections.abc import Iterator

from orbis_cli.compose.preference import best_slot, cubes_to_burn, cubes_to_gain, cubes_to_give, trades_for
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Sentences
from orbis_cli.rules.cubes import ANY, CUBE_LIMIT, TRADE_RATE, Cubes, can_pay, without
from orbis_cli.rules.market import spread_and_collect
from orbis_cli.rules.move import Move, Trade
from orbis_cli.rules.names import colour_name
from orbis_cli.rules.payment import after_trades, check_affordable, exchange, owed_of_choice, settle
from orbis_cli.rules.placement import checked_slot
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import Region, open_slots
from orbis_cli.rules.terms import Terms, chosen_tile, price_of, terms_of
from orbis_cli.rules.turn import play


def fill_and_play(position: Position, move: Move) -> tuple[Move, Position]:
    full = fill(position, move)
    return full, play(position, full)


def fill(position: Position, move: Move) -> Move:
    """The move with every clause that was left out. Clauses that were given stay as they are."""
    terms, cell = terms_of(position, move), move.cell
    if cell is not None and move.slot not in open_slots(terms.mover.pyramid.colours)[ANY]:
        if move.bare and why_unbuildable(position, cell):
            return fill(position, Move(cell, waste=True))
        move = move._replace(slot=_slot_for(position, cell, move))
    if terms.burn and cell is not None and not (move.burn or move.skip):
        lying = spread_and_collect(position.cubes, cell, chosen_tile(position, cell).colour)
        burn = cubes_to_burn(lying, terms.burn)
        move = move._replace(burn=burn, skip=not burn)
    if terms.price or terms.any_price or terms.offering or terms.any_gift or move.trades:
        return _fill_cubes(terms, move)
    return _with_discard(move, terms.held + terms.gift, terms.mover.infinity)


def _slot_for(position: Position, cell: int, move: Move) -> str:
    tile, pyramid = chosen_tile(position, cell), position.mover.pyramid
    if move.slot:
        return checked_slot(pyramid, move.slot, ANY if move.waste else tile.colour)
    return best_slot(pyramid, Region(tile, move.waste), _slots_for(position, cell, move.waste))


def why_unbuildable(position: Position, cell: int) -> OrbisError | None:
    move = Move(cell)
    try:
        check_affordable(terms_of(position, move), move)
        _slots_for(position, cell, waste=False)
    except OrbisError as reason:
        return with_waiver(position, move, reason)
    return None


def with_waiver(position: Position, move: Move, refusal: OrbisError) -> OrbisError:
    """A refusal names the cost that is due, which an infinity token makes differ from the tile's."""
    if refusal.code != "cannot-pay" or move.cell is None or move.waste:
        return refusal
    cubes = waived(chosen_tile(position, move.cell).cost, position.mover.infinity)
    if not cubes:
        return refusal
    cause = Sentences(refusal.cause, Message("Infinity already waives {cubes} of its cost.", cubes=cubes))
    return OrbisError(refusal.code, cause, refusal.topic, refusal.remedies)


def waived(cost: Cubes, infinity: str) -> Cubes:
    """The cubes of a cost that these infinity tokens pay for."""
    return without(price_of(cost)[0], price_of(cost, infinity)[0])


def _slots_for(position: Position, cell: int, waste: bool) -> tuple[str, ...]:
    colour = chosen_tile(position, cell).colour
    slots = open_slots(position.mover.pyramid.colours)[ANY if waste else colour]
    if not slots:
        cause = Message(
            "Row A is full, and no open slot has {colour} or wasteland beneath it.",
            colour=colour_name(colour),
        )
        raise OrbisError("bad-slot", cause, "pyramid")
    return slots


def _fill_cubes(terms: Terms, move: Move) -> Move:
    if terms.offering and not move.skip and not _makes_offering(terms, move):
        move = move._replace(skip=True)
    if move.trades:
        attempts = list(_attempts(terms, move))
        return next((attempt for attempt in attempts if _settles(terms, attempt)), attempts[0])
    keep = without(move.discard, terms.gift + move.gain)
    trades = trades_for(terms.held, terms.price + move.pay, terms.mover.infinity, keep)
    held = after_trades(terms.held, trades)
    return _completed(terms, move, trades, held, keep)


def _makes_offering(terms: Terms, move: Move) -> bool:
    if move.pay:
        return len(move.pay) != terms.any_price
    if not move.trades:
        return can_pay(terms.held, terms.price, terms.any_price + terms.offering)
    return any(_settles(terms, attempt) for attempt in _attempts(terms, move._replace(discard="")))


def _attempts(terms: Terms, move: Move) -> Iterator[Move]:
    """The best way to fill in the cubes, for each point among the player's trades at which to pay."""
    for early in range(len(move.trades), -1, -1):
        try:
            held = after_trades(terms.held, move.trades[:early])
        except OrbisError:
            continue
        keep = without(_needed_for(move.trades[early:], move.discard), terms.gift + move.gain)
        yield _completed(terms, move, move.trades, held, keep)


def _completed(terms: Terms, move: Move, trades: tuple[Trade, ...], held: Cubes, keep: Cubes) -> Move:
    """The move with what it pays, gains and discards, given what is `held` at the time of paying."""
    pay, gain = move.pay, move.gain
    infinity = terms.mover.infinity
    spare = without(held, terms.price)
    owed = owed_of_choice(terms, move)
    if owed and not pay:
        pay = cubes_to_give(spare, owed, infinity, keep)
    left = without(spare, pay)
    if terms.any_gift and not gain:
        gain = cubes_to_gain(left + terms.gift, terms.any_gift, infinity, without(keep, left))
    move = move._replace(trades=trades, pay=pay, gain=gain)
    if len(left) + len(terms.gift) + len(gain) <= CUBE_LIMIT:
        return move
    try:
        return _with_discard(move, exchange(terms, move), infinity)
    except OrbisError:
        return move


def _needed_for(trades: tuple[Trade, ...], discard: Cubes) -> Cubes:
    """The fewest cubes with which these trades, and then this discard, can be made."""
    needed = discard
    for given, got in reversed(trades):
        needed = without(needed, got) + given * TRADE_RATE
    return needed


def _with_discard(move: Move, cubes: Cubes, infinity: str) -> Move:
    if move.discard or len(cubes) <= CUBE_LIMIT:
        return move
    return move._replace(discard=cubes_to_give(cubes, len(cubes) - CUBE_LIMIT, infinity))


def _settles(terms: Terms, move: Move) -> bool:
    try:
        settle(terms, move)
    except OrbisError:
        return False
    return True
