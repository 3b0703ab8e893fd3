"""Checking a full move and playing it, step by step as the rule book has it."""

from orbis_cli.errors import OrbisError
from orbis_cli.rules.cubes import ANY, COLOUR_NAMES, Cubes, ordered
from orbis_cli.rules.market import CELL_NAMES, spread_and_collect
from orbis_cli.rules.move import Move
from orbis_cli.rules.payment import settle
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import (
    BASE,
    BENEATH,
    LEFT,
    RIGHT,
    SLOT_INDEX,
    SLOT_NAMES,
    Pyramid,
    Region,
    open_slots,
    place,
)
from orbis_cli.rules.terms import Terms, chosen_god, chosen_tile, terms_of
from orbis_cli.text import listed


def play(position: Position, move: Move, terms: Terms | None = None) -> Position:
    """The position after a full move, short of the refill. A caller that has its terms may pass them on."""
    terms = terms or terms_of(position, move)
    if move.skip and not (terms.offering or terms.burn):
        raise _stray("skip", "there is no village, volcano or sacrifice to leave unused")
    if move.burn and (move.skip or not terms.burn):
        raise _stray("burn", "no volcano is used in this turn")
    if move.cell is None:
        return _take_god(position, move, terms)
    return _take_region(position, move, move.cell, terms)


def _take_god(position: Position, move: Move, terms: Terms) -> Position:
    if move.waste or move.slot:
        raise _stray("waste" if move.waste else "at", "a god always stands on top of the pyramid")
    god = chosen_god(position, move)
    mover = terms.mover._replace(cubes=settle(terms, move), god=god, god_cancelled=move.skip)
    return position._replace(
        turn=position.turn + 1,
        gods=tuple(other for other in position.gods if other is not god),
        players=_with_mover(position, mover),
    )


def _take_region(position: Position, move: Move, cell: int, terms: Terms) -> Position:
    turn, market, market_cubes, stacks, gods, tokens, _ = position
    _, infinity, pyramid, god, god_cancelled = terms.mover
    tile, waste = chosen_tile(position, cell), move.waste
    lying = spread_and_collect(market_cubes, cell, tile.colour)
    slot = checked_slot(pyramid, move.slot, ANY if waste else tile.colour)
    cubes = settle(terms, move)
    if terms.burn and not move.skip:
        _burn(lying, terms.burn, move)
    if tile.infinity and not waste and tile.infinity not in infinity:
        infinity = ordered(infinity + tile.infinity)
    pyramid = place(pyramid, slot, Region(tile, waste, move.skip))
    players = _with_mover(position, Player(cubes, infinity, pyramid, god, god_cancelled))
    cells = list(market)
    cells[cell] = None
    return Position(turn + 1, tuple(cells), tuple(lying), stacks, gods, tokens, players)


def _with_mover(position: Position, mover: Player) -> tuple[Player, ...]:
    players = list(position.players)
    players[position.seat] = mover
    return tuple(players)


def checked_slot(pyramid: Pyramid, slot: str | None, colour: str) -> str:
    """The slot under its usual name, if it takes a tile of this colour."""
    slots = open_slots(pyramid.colours)
    if slot is None:
        raise OrbisError("missing-clause", "A region needs a slot, and the move lacks 'at'.", "pyramid")
    if slot in slots[colour]:
        return slot
    width = pyramid.width
    if width < BASE and (slot == SLOT_NAMES[width] or (slot == LEFT and not width)):
        return RIGHT
    if slot in (LEFT, RIGHT):
        reason = "Row A has its five tiles."
    elif pyramid.regions[SLOT_INDEX[slot]]:
        reason = f"{slot} is taken."
    elif SLOT_INDEX[slot] < BASE:
        reason = f"Row A has no gaps, so {slot} is not open: a tile joins at the left or the right end."
    elif slot not in slots[ANY]:
        reason = f"{slot} needs tiles at both {listed(SLOT_NAMES[i] for i in BENEATH[SLOT_INDEX[slot]])}."
    else:
        beneath = listed(COLOUR_NAMES[pyramid.colours[i]] for i in BENEATH[SLOT_INDEX[slot]])
        name = COLOUR_NAMES[colour]
        reason = f"A {name} region needs {name} or wasteland beneath it, and {slot} rests on {beneath}."
    raise OrbisError("bad-slot", reason, "pyramid")


def _burn(lying: list[Cubes], wanted: Cubes, move: Move) -> None:
    named = ordered("".join(colour for colour, _ in move.burn))
    if not named:
        message = f"The volcano burns {wanted}, and the move lacks 'burn' or 'skip'."
        raise OrbisError("missing-clause", message, "effects")
    if named != wanted:
        raise OrbisError("bad-clause", f"The volcano burns {wanted}, not {named}.", "effects")
    for colour, cell in move.burn:
        if colour not in lying[cell]:
            there = (
                "is the volcano itself" if cell == move.cell else f"would hold {lying[cell] or 'no cubes'}"
            )
            message = f"There is no {COLOUR_NAMES[colour]} cube to burn at {CELL_NAMES[cell]}: it {there}."
            raise OrbisError("bad-clause", message, "effects")
        lying[cell] = lying[cell].replace(colour, "", 1)


def _stray(word: str, reason: str) -> OrbisError:
    return OrbisError("bad-clause", f"'{word}' does not apply: {reason}.", "turn")
