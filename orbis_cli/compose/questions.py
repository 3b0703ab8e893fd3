"""The real choices that a short move leaves open, one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from orbis_cli.rules.cubes import ANY, COLOURS, TRADE_RATE, without
from orbis_cli.rules.market import CELL_NAMES, spread_and_collect
from orbis_cli.rules.move import Move
from orbis_cli.rules.payment import exchange
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.terms import chosen_tile, terms_of
from orbis_cli.text import counted, listed


class Question(NamedTuple):
    keyword: str  # the clause that the answer fills, or "skip" for whether to use the effect
    text: str


def open_questions(position: Position, typed: Move, full: Move) -> Iterator[Question]:
    """`full` is what the program would make of `typed`. Its clauses are the default answers."""
    terms, mover = terms_of(position, full), position.mover
    tile = None if full.cell is None else chosen_tile(position, full.cell)
    if tile and not typed.slot:
        slots = open_slots(mover.pyramid.colours)[ANY if full.waste else tile.colour]
        if len(slots) > 1:
            yield Question("at", f"Where: {listed(slots, 'or')}?")
    if (terms.offering or terms.burn) and not (full.skip or typed.pay or typed.burn):
        what = (
            f"burn {terms.burn} from the market"
            if terms.burn
            else f"give up {counted(terms.offering, 'cube')}"
        )
        yield Question("skip", f"To keep its points, {what}?")
    spare = without(terms.held, terms.price + typed.pay)
    if full.trades and not typed.trades:
        sources = [colour for colour in COLOURS if spare.count(colour) >= TRADE_RATE]
        possible = sum(spare.count(colour) // TRADE_RATE for colour in sources)
        if len(sources) > 1 and possible > len(full.trades):
            yield Question(
                "trade", f"You hold {terms.held} and must pay {terms.price + typed.pay}. Which trades?"
            )
    if full.pay and not typed.pay:
        payable = without(exchange(terms, full) + full.pay, terms.gift + full.gain)
        if len(set(payable)) > 1 and len(payable) > len(full.pay):
            yield Question("pay", f"Pay {_which(full.pay)}? You hold {terms.held}.")
    if full.gain and not typed.gain:
        yield Question("gain", f"Gain {_which(full.gain)}, of R, Y, G, B and W?")
    if tile and full.cell is not None and full.burn and not typed.burn:
        lying = spread_and_collect(position.cubes, full.cell, tile.colour)
        found = [
            (colour, cell)
            for colour in COLOURS
            for cell, cubes in enumerate(lying)
            for cube in cubes
            if cube == colour in terms.burn
        ]
        if any(
            _can_choose([cell for cube, cell in found if cube == colour], terms.burn.count(colour))
            for colour in terms.burn
        ):
            where = " ".join(f"{colour}@{CELL_NAMES[cell]}" for colour, cell in found)
            yield Question("burn", f"Burn {terms.burn} from where? There are: {where}.")
    if full.discard and not typed.discard and len(set(held := exchange(terms, full))) > 1:
        yield Question("discard", f"Discard {_which(full.discard)} of {held}?")


def _can_choose(cells: list[int], wanted: int) -> bool:
    return len(cells) > wanted and len(set(cells)) > 1


def _which(cubes: str) -> str:
    return "which cube" if len(cubes) == 1 else f"which {len(cubes)} cubes"
