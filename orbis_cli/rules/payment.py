"""The cubes' side of a turn: trade, pay, gain, trade again, discard."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Plural, Sentences
from orbis_cli.rules.cubes import ANY, CUBE_LIMIT, TRADE_RATE, Cubes, can_pay, holds, ordered, without
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move, Trade
from orbis_cli.rules.names import colour_name, held_cubes
from orbis_cli.rules.terms import Terms


def settle(terms: Terms, move: Move) -> Cubes:
    """The mover's cubes at the end of the turn."""
    try:
        _check_cubes_of_choice(terms, move)
        cubes = exchange(terms, move)
    except OrbisError:
        check_affordable(terms, move)  # the deeper cause, if it is one
        raise
    return _after_discard(cubes, move.discard)


def owed_of_choice(terms: Terms, move: Move) -> int:
    """How many cubes the move must name after 'pay'."""
    return terms.any_price if move.skip else terms.any_price + terms.offering


def check_affordable(terms: Terms, move: Move) -> None:
    if not can_pay(terms.held, terms.price, terms.any_price):
        cause = Message(
            "{cell} costs {cost} and you would hold {held}.",
            cell=CELL_NAMES[move.cell or 0],
            cost=terms.price + ANY * terms.any_price,
            held=held_cubes(terms.held),
        )
        raise OrbisError("cannot-pay", cause, "turn")


def exchange(terms: Terms, move: Move) -> Cubes:
    """The mover's cubes before discarding. The first few trades come before paying, the rest after."""
    due = terms.price + move.pay
    got = terms.gift + move.gain
    cubes, trades_left = terms.held, move.trades
    late_refusal = None
    while True:
        if holds(cubes, due):
            try:
                return after_trades(ordered(without(cubes, due) + got), trades_left)
            except OrbisError as refusal:
                late_refusal = refusal
        if not trades_left:
            raise _unpaid(due, cubes) if late_refusal is None else late_refusal
        try:
            cubes = after_trades(cubes, trades_left[:1])
        except OrbisError as refusal:
            raise late_refusal or refusal from None
        trades_left = trades_left[1:]


def after_trades(cubes: Cubes, trades: tuple[Trade, ...]) -> Cubes:
    for given, got in trades:
        if given == got or cubes.count(given) < TRADE_RATE:
            cause = Message(
                "The trade {trade} takes {rate} {colour} cubes for one of another colour, "
                "and you would hold {held}.",
                trade=f"{given}:{got}",
                rate=TRADE_RATE,
                colour=colour_name(given),
                held=held_cubes(cubes),
            )
            raise OrbisError("bad-trade", cause, "trading")
        cubes = ordered(without(cubes, given * TRADE_RATE) + got)
    return cubes


def _check_cubes_of_choice(terms: Terms, move: Move) -> None:
    owed = owed_of_choice(terms, move)
    if len(move.pay) != owed:
        raise _miscounted("pay", move.pay, owed, _takes(owed), "effects")
    if len(move.gain) != terms.any_gift:
        raise _miscounted("gain", move.gain, terms.any_gift, _gives(terms.any_gift), "effects")


def _after_discard(cubes: Cubes, discard: Cubes) -> Cubes:
    excess = max(0, len(cubes) - CUBE_LIMIT)
    if len(discard) != excess:
        fact = Plural(
            "You would end the turn with {count} cube, and may keep {limit}.",
            "You would end the turn with {count} cubes, and may keep {limit}.",
            len(cubes),
            limit=CUBE_LIMIT,
        )
        raise _miscounted("discard", discard, excess, fact, "turn")
    if not holds(cubes, discard):
        cause = Message("You cannot discard {cubes}: you would hold {held}.", cubes=discard, held=cubes)
        raise OrbisError("bad-clause", cause, "turn")
    return without(cubes, discard)


def _unpaid(due: Cubes, held: Cubes) -> OrbisError:
    cause = Message(
        "This move pays {due} and you would hold {held}.", due=ordered(due), held=held_cubes(held)
    )
    return OrbisError("cannot-pay", cause, "trading")


def _takes(count: int) -> Message:
    if not count:
        return Message("This turn takes no cubes of your choice.")
    return Plural(
        "This turn takes {count} cube of your choice.", "This turn takes {count} cubes of your choice.", count
    )


def _gives(count: int) -> Message:
    if not count:
        return Message("This turn gives no cubes of your choice.")
    return Plural(
        "This turn gives {count} cube of your choice.", "This turn gives {count} cubes of your choice.", count
    )


def _miscounted(clause: str, given: Cubes, wanted: int, fact: Message, topic: str) -> OrbisError:
    if not given:
        fault = Message("The move lacks '{clause}'.", clause=clause)
    elif not wanted:
        fault = Message("So '{clause}' does not apply.", clause=clause)
    else:
        fault = Message(
            "So '{clause}' must name {wanted}, not {given}.", clause=clause, wanted=wanted, given=len(given)
        )
    return OrbisError("bad-clause" if given else "missing-clause", Sentences(fact, fault), topic)
