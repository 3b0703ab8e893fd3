"""The cubes' side of a turn: trade, pay, gain, trade again, discard."""

from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import (
    ANY,
    COLOUR_NAMES,
    CUBE_LIMIT,
    TRADE_RATE,
    Cubes,
    can_pay,
    ordered,
    together,
    without,
)
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move, Trade
from orbis_cli.rules.terms import Terms
from orbis_cli.text import counted


def settle(terms: Terms, move: Move) -> Cubes:
    """The mover's cubes at the end of the turn."""
    owed = terms.any_price if move.skip else terms.any_price + terms.offering
    any_gift = terms.any_gift
    try:
        if len(move.pay) != owed:
            raise _miscounted("pay", move.pay, owed, f"This turn takes {_cubes_of_choice(owed)}", "effects")
        if len(move.gain) != any_gift:
            raise _miscounted(
                "gain", move.gain, any_gift, f"This turn gives {_cubes_of_choice(any_gift)}", "effects"
            )
        cubes = exchange(terms, move)
    except OrbisError:
        check_affordable(terms, move)  # the deeper cause, if it is one
        raise
    if len(cubes) <= CUBE_LIMIT and not move.discard:
        return cubes
    excess = max(0, len(cubes) - CUBE_LIMIT)
    if len(move.discard) != excess:
        reason = f"You would end the turn with {counted(len(cubes), 'cube')}, and may keep {CUBE_LIMIT}"
        raise _miscounted("discard", move.discard, excess, reason, "turn")
    kept = without(cubes, move.discard)
    if len(kept) != len(cubes) - excess:
        raise OrbisError("bad-clause", f"You cannot discard {move.discard}: you would hold {cubes}.", "turn")
    return kept


def check_affordable(terms: Terms, move: Move) -> None:
    if not can_pay(terms.held, terms.price, terms.any_price):
        cost, held = terms.price + ANY * terms.any_price, terms.held or "no cubes"
        cell = CELL_NAMES[move.cell or 0]
        raise OrbisError("cannot-pay", f"{cell} costs {cost} and you would hold {held}.", "turn")


def exchange(terms: Terms, move: Move) -> Cubes:
    """The mover's cubes before discarding. The first few trades come before paying, the rest after."""
    due, got, trades = terms.price + move.pay, terms.gift + move.gain, move.trades
    cubes, refusal = terms.held, None
    if not (due or got or trades):
        return cubes
    for early in range(len(trades) + 1):
        left = without(cubes, due)
        if len(left) == len(cubes) - len(due):
            try:
                return after_trades(together(left, got), trades[early:])
            except OrbisError as late_trade:
                refusal = late_trade
        if early < len(trades):
            try:
                cubes = after_trades(cubes, trades[early : early + 1])
            except OrbisError as early_trade:
                raise (refusal or early_trade) from None
    message = f"This move pays {ordered(due)} and you would hold {cubes or 'no cubes'}."
    raise refusal or OrbisError("cannot-pay", message, "trading")


def after_trades(cubes: Cubes, trades: tuple[Trade, ...]) -> Cubes:
    for given, got in trades:
        if given == got or cubes.count(given) < TRADE_RATE:
            message = (
                f"The trade {given}:{got} takes {TRADE_RATE} {COLOUR_NAMES[given]} cubes for one of another "
                f"colour, and you would hold {cubes or 'no cubes'}."
            )
            raise OrbisError("bad-trade", message, "trading")
        cubes = together(cubes.replace(given, "", TRADE_RATE), got)
    return cubes


def _cubes_of_choice(number: int) -> str:
    return f"{counted(number, 'cube') if number else 'no cubes'} of your choice"


def _miscounted(word: str, given: Cubes, wanted: int, reason: str, topic: str) -> OrbisError:
    if not given:
        return OrbisError("missing-clause", f"{reason}, and the move lacks '{word}'.", topic)
    if not wanted:
        return OrbisError("bad-clause", f"{reason}, so '{word}' does not apply.", topic)
    return OrbisError("bad-clause", f"{reason}, so '{word}' must name {wanted}, not {len(given)}.", topic)
