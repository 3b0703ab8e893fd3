"""Completing a player's move: what was decided for them, and what would work if it is refused."""

from orbis_cli.compose.fill import fill, fill_and_play, why_unbuildable
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines
from orbis_cli.notation.write import clauses, write_move
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.cubes import ANY, can_pay, without
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT
from orbis_cli.rules.terms import chosen_tile, terms_of
from orbis_cli.rules.turn import checked_slot, play
from orbis_cli.text import counted


def full_move(position: Position, move: Move, exact: bool = False) -> Move:
    """The legal full move that `move` stands for."""
    try:
        full = move if exact else fill(position, move)
        play(position, full)
    except OrbisError as refusal:
        raise refusal.followed_by(Lines(*_what_would_work(position, move, refusal).split("\n"))) from None
    return full._replace(slot=checked_slot(position.mover.pyramid, full.slot, ANY)) if full.slot else full


def full_moves(position: Position) -> list[Move]:
    return [fill(position, choice) for choice in legal_choices(position)]


def _what_would_work(position: Position, move: Move, refusal: OrbisError) -> str:
    could_flip = not move.waste and refusal.code in ("cannot-pay", "bad-slot")
    if could_flip and move.cell is not None and position.market[move.cell]:
        flip = Move(move.cell, waste=True, slot=move.slot)
        if why_unbuildable(position, move.cell):
            offer = flip if _filled(position, flip) else flip._replace(slot=None)
            return f"You can flip it: {write_move(offer)}"
    if refusal.code != "bad-slot":
        for nearest in (move, Move(move.cell, move.god, move.waste, move.slot), Move(move.cell, move.god)):
            if full := _filled(position, nearest):
                return f"This would work: {write_move(full)}"
    moves = full_moves(position)
    same_cell = [other for other in moves if other.cell == move.cell]
    offers = [other for other in same_cell if other.waste == move.waste or other.slot == move.slot]
    offers = offers or moves[:1]
    return "These would work:" + "".join(f"\n  {write_move(offer)}" for offer in offers) if offers else ""


def _filled(position: Position, move: Move) -> Move | None:
    try:
        return fill_and_play(position, move)[0]
    except OrbisError:
        return None


def decided_for(position: Position, typed: Move, full: Move) -> list[str]:
    """Each flip, trade, cancellation and discard that the player did not ask for, with its reason."""
    terms, remarks = terms_of(position, full), []
    if full.cell is not None and full.waste and not typed.waste:
        reason = why_unbuildable(position, full.cell)
        remarks.append(
            f"Flipped {CELL_NAMES[full.cell]} to wasteland (-1 point). {reason.message if reason else ''}"
        )
    if full.trades and not typed.trades:
        lacking = without(terms.price + typed.pay, terms.held)
        remarks.append(
            f"Traded {clauses(full)['trade']}, 3 cubes for 1, because you lacked {lacking} to pay."
        )
    if full.skip and not typed.skip:
        if terms.burn:
            remarks.append(f"The volcano is cancelled: the other tiles do not hold {terms.burn}.")
        else:
            what = "The sacrifice" if full.cell is None else "The village"
            could = can_pay(terms.held, terms.price, terms.any_price + terms.offering)
            why = "your move leaves none for it" if could else "you have too few"
            remarks.append(f"{what} is cancelled: it takes {counted(terms.offering, 'cube')}, and {why}.")
    in_row_a = full.cell is not None and not full.waste and full.slot in (LEFT, RIGHT)
    if in_row_a and chosen_tile(position, full.cell or 0).kind == "lake":
        remarks.append("A lake in row A has no tiles beneath it, so it will be cancelled.")
    if full.discard and not typed.discard:
        remarks.append(f"Discarded {full.discard}, since nobody may keep more than 10 cubes.")
    return remarks
