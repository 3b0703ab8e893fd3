"""A move while it is being tapped together. Each thing to tap carries the change that it makes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from orbis_cli.compose.draft import Draft, decisions_in
from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.compose.outcome import Statements, outcome_of
from orbis_cli.compose.wishes import nearest_legal
from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.render.page import guide
from orbis_cli.render.page.blocks import Data
from orbis_cli.render.page.table import piece_key, tile_of
from orbis_cli.render.sentences.pieces import point_change, point_count, signed, slot_place
from orbis_cli.rules.cubes import ANY, COLOURS, TRADE_RATE, ordered, without
from orbis_cli.rules.market import ADJACENT, spread_and_collect
from orbis_cli.rules.move import Burn, Move, in_order
from orbis_cli.rules.names import colour_name, god_name
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.scoring import temple_awards
from orbis_cli.rules.terms import chosen_god, chosen_tile, terms_of
from orbis_cli.rules.turn import play

_HEADINGS = {
    "pay": Term("choice of cubes", "Pay"),
    "gain": Term("choice of cubes", "Gain"),
    "discard": Term("choice of cubes", "Discard"),
}


def draft_of(position: Position, wish: Move, giving: str = "", teaches: bool = False) -> Data:
    """`giving` is the colour of a trade whose other colour is still to be tapped."""
    if wish.cell is None:
        return _Choosing.of(position, wish._replace(slot=None, waste=False), giving).as_data(True, None)
    tile, obstacle = chosen_tile(position, wish.cell), why_unbuildable(position, wish.cell)
    waste = wish.waste or obstacle is not None
    slots = open_slots(position.mover.pyramid.colours)[ANY if waste else tile.colour]
    slot = wish.slot if wish.slot in slots else slots[0] if len(slots) == 1 else None
    choosing = _Choosing.of(position, wish._replace(slot=slot, waste=waste), giving)
    lead = Sentences(obstacle.cause, Message("It can only be flipped.")) if obstacle else None
    lesson = guide.AFTER_A_SLOT if len(slots) > 1 and slot else guide.AFTER_A_TILE
    return {
        **choosing.as_data(slot is not None, lead),
        "lesson": lesson if teaches and position.round == 1 else None,
        "tile": tile_of(tile, waste),
        "spread": {"colour": tile.colour, "cells": ADJACENT[wish.cell]},
        "slots": [choosing.slot(each, each == slot) for each in slots],
        "flip": {"on": waste, "change": None if obstacle else {"waste": not waste}},
    }


class _Choosing(NamedTuple):
    position: Position
    wish: Move
    giving: str
    draft: Draft

    @classmethod
    def of(cls, position: Position, wish: Move, giving: str) -> "_Choosing":
        found = nearest_legal(position, wish)
        # With nothing legal, the draft raises the rules' own refusal.
        return cls(position, wish, giving, Draft(position, found[0] if found else wish))

    def as_data(self, is_placed: bool, lead: Words | None) -> Data:
        position, full = self.position, self.draft.move
        if full.cell is None:
            about = guide.god(chosen_god(position, full))
        elif full.waste:
            about = guide.WASTELAND
        else:
            about = guide.market_tile(chosen_tile(position, full.cell), position.cubes[full.cell])
        # The rows show trades and discards, and what a slot loses is told once it is chosen.
        decisions = (
            decisions_in(position, full._replace(skip=self.draft.chosen.skip), full) if is_placed else ()
        )
        outcome = outcome_of(position, full)
        return {
            "piece": piece_key(full),
            "warning": Sentences(lead, *decisions),
            "receipt": Statements(*self._receipt()),
            "about": Sentences(about, self._temple_won()),
            "rows": list(self._rows()),
            "burnt": full.burn,
            "hand": outcome.cubes,
            "move": write_move(full) if is_placed else None,
            "label": self._label(outcome.points) if is_placed else Message("Tap a lit slot"),
        }

    def _receipt(self) -> Iterator[Words]:
        """All that the move takes and gives, since a small screen may not show every row."""
        full = self.draft.move
        terms = terms_of(self.position, full)
        for given, got in full.trades:
            yield Term("receipt", "trade {cubes} for {wanted}", cubes=given * TRADE_RATE, wanted=got)
        if paid := ordered(terms.price + full.pay):
            yield Term("receipt", "pay {cubes}", cubes=paid)
        if gained := ordered(terms.gift + full.gain):
            yield Term("receipt", "gain {cubes}", cubes=gained)
        if full.burn:
            yield Term("receipt", "burn {cubes}", cubes=terms.burn)
        if full.discard:
            yield Term("receipt", "discard {cubes}", cubes=full.discard)

    def _temple_won(self) -> Words | None:
        seat = self.position.seat
        before, after = (
            temple_awards(each)[seat] for each in (self.position, play(self.position, self.draft.move))
        )
        won = Message("For now it wins you the temple token worth {points}.", points=point_count(after))
        return won if after > before else None

    def _label(self, change: int) -> Words:
        full = self.draft.move
        points = point_change(change)
        if full.cell is None:
            name = god_name(chosen_god(self.position, full))
            return Term("button", "Choose {god}: {points}", god=name, points=points)
        if full.waste:
            return Term("button", "Flip: {points}", points=points)
        return Term("button", "Build: {points}", points=points)

    def slot(self, slot: str, is_chosen: bool) -> Data:
        full = self.draft.move._replace(slot=slot)
        outcome = outcome_of(self.position, full)
        place, points = slot_place(slot), point_change(outcome.points)
        tile = chosen_tile(self.position, full.cell or 0)
        is_pending = bool(tile.needs and not full.waste and not outcome.tile_lost and not outcome.points)
        return {
            "name": slot,
            "points": f"{tile.points}?" if is_pending else signed(outcome.points),
            "label": Term("answer and outcome", "{answer}: {outcome}", answer=place, outcome=points),
            "on": is_chosen,
            "change": {"slot": slot},
        }

    def _rows(self) -> Iterator[Data]:
        """A tap in one row can add or remove only later ones, so that none moves under a finger."""
        full, terms = self.draft.move, terms_of(self.position, self.draft.move)
        used = self._with(skip=False) if terms.offering or terms.burn else None
        if used and (self.wish.skip or not used.skip):
            options = [
                _option(Term("button", "Use the effect"), {"skip": False}, not full.skip),
                _option(Term("button", "Decline the effect"), {"skip": True}, full.skip),
            ]
            yield {"key": "effect", "options": options}
        yield from (self._cubes(clause) for clause in ("pay", "gain") if getattr(full, clause))
        for colour in dict.fromkeys(colour for colour, _ in full.burn):
            yield from self._burns(colour)
        yield from self._trades()
        yield from [self._cubes("discard")] if full.discard else []

    def _with(self, **change: object) -> Move | None:
        found = nearest_legal(self.position, self.wish._replace(**change))  # type: ignore[arg-type]
        return found[1] if found else None

    def _cubes(self, clause: str) -> Data:
        """A tap adds one cube of its colour, in place of the longest picked of another."""
        full = self.draft.move
        picked, wished = getattr(full, clause), getattr(self.wish, clause)
        picked, options = wished if ordered(wished) == picked else picked, []
        for colour in COLOURS:
            released = next((each for each in picked if each != colour), "")
            new = without(picked, released) + colour
            result = self._with(**{clause: new}) if released else None
            fits = (
                result and getattr(result, clause) == ordered(new) and len(result.trades) == len(full.trades)
            )
            option = _option(colour_name(colour), {clause: new} if fits else None, colour in picked)
            options.append({**option, "signs": [{"cubes": colour}]})
        return {
            "key": clause,
            "label": _HEADINGS[clause],
            "picked": [{"cubes": ordered(picked)}],
            "options": options,
        }

    def _burns(self, colour: str) -> Iterator[Data]:
        full = self.draft.move
        assert full.cell is not None
        lying = spread_and_collect(
            self.position.cubes, full.cell, chosen_tile(self.position, full.cell).colour
        )
        picked: Sequence[Burn] = self.wish.burn if in_order(list(self.wish.burn)) == full.burn else full.burn
        options = []
        for cell in (cell for cell, cubes in enumerate(lying) if colour in cubes):
            new = [*picked, (colour, cell)]
            released = next((each for each in picked if each[0] == colour and each[1] != cell), None)
            fits = released and new.count((colour, cell)) <= lying[cell].count(colour)
            new.remove(released or (colour, cell))
            label = Message("From the tile at {cell}", cell=guide.CELL_PLACES[cell])
            option = _option(label, {"burn": new} if fits else None, (colour, cell) in picked)
            options.append({**option, "signs": [{"cell": cell}]})
        cubes = "".join(each for each, _ in picked if each == colour)
        heading = Term("choice of cubes", "Burn")
        if any(option["change"] for option in options):
            yield {"key": f"burn{colour}", "label": heading, "picked": [{"cubes": cubes}], "options": options}

    def _trades(self) -> Iterator[Data]:
        full = self.draft.move
        own = self.wish.trades if self.draft.chosen.trades else ()
        possible = {given: [got for got in COLOURS if self._can_add(own, given, got)] for given in COLOURS}
        if not (full.trades or any(possible.values())):
            return
        giving = self.giving if possible.get(self.giving) else ""
        options = []
        change: Data | None
        for colour in COLOURS:
            if giving:
                change = (
                    {"trades": [*own, (giving, colour)], "giving": ""} if colour in possible[giving] else None
                )
                label = Message("For one {colour} cube", colour=colour_name(colour))
            else:
                change = {"giving": colour} if possible[colour] else None
                label = Message("Give three {colour} cubes", colour=colour_name(colour))
            signs = [{"cubes": colour}] if giving else [{"text": str(TRADE_RATE)}, {"cubes": colour}]
            options.append({**_option(label, change), "signs": signs})
        back: Data | None = {"giving": ""} if giving else {"trades": own[:-1]} if own else None
        options.append({**_option(Message("Take the last trade back"), back), "signs": [{"icon": "undo"}]})
        trades = [*full.trades, *([(giving, "")] if giving else [])]
        picked = [{"trade": [given * TRADE_RATE, got]} for given, got in trades]
        yield {
            "key": "trade",
            "label": Term("choice of cubes", "Trade"),
            "picked": picked,
            "options": options,
        }

    def _can_add(self, own: tuple[tuple[str, str], ...], given: str, got: str) -> bool:
        terms = terms_of(self.position, self.draft.move)
        at_most = terms.held + terms.gift + given * terms.any_gift + "".join(each for _, each in own)
        if given == got or at_most.count(given) < TRADE_RATE:
            return False
        found = nearest_legal(self.position, self.wish._replace(trades=(*own, (given, got))))
        return bool(found and found[0].trades and found[1].gain == self.draft.move.gain)


def _option(label: Words, change: Data | None, is_on: bool | None = None) -> Data:
    return {"label": label, "change": change, "on": is_on}
