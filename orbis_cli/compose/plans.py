"""The ways to settle a move's cubes, worked out ahead for a reader that cannot ask a `Draft`.

Listing every payment with every gain and discard would give millions of moves. So a plan fixes what changes
the score or the number of cubes, and leaves the colours open as picks from a pool.
"""

from collections.abc import Iterator
from typing import NamedTuple

from orbis_cli.compose.complete import legal_completion
from orbis_cli.compose.open_questions import open_questions
from orbis_cli.compose.questions import Burn, Gain, Pay, Trade, UseEffect
from orbis_cli.notation.write import burn_word
from orbis_cli.rules.cubes import COLOURS, TRADE_RATE, Cubes, ordered, without
from orbis_cli.rules.move import Move
from orbis_cli.rules.payment import after_trades, exchange
from orbis_cli.rules.position import Position
from orbis_cli.rules.terms import terms_of


class Pick(NamedTuple):
    """Any words of the pool will do, as many as there are in `usual`."""

    keyword: str
    usual: tuple[str, ...]
    pool: tuple[str, ...] | None  # None stands for the cubes in hand after the earlier picks


class Plan(NamedTuple):
    move: Move  # full, with the usual picks
    cubes: Cubes  # in hand before any pick
    picks: tuple[Pick, ...]


def plans_for(position: Position, chosen: Move) -> list[Plan]:
    """`chosen` is a legal choice of god, or of cell, slot and flip. The usual plan comes first."""
    return [
        _plan(position, traded, full)
        for decided in _with_and_without_effect(position, chosen)
        for traded, full in _with_trades(position, decided)
    ]


def _with_and_without_effect(position: Position, chosen: Move) -> Iterator[Move]:
    yield chosen
    full = legal_completion(position, chosen)
    if full and any(isinstance(asked, UseEffect) for asked in open_questions(position, chosen, full)):
        yield chosen._replace(skip=True)


def _with_trades(position: Position, chosen: Move) -> Iterator[tuple[Move, Move]]:
    """Each way to make the trades that the price needs, and then the usual way with one trade more."""
    usual = legal_completion(position, chosen)
    if usual is None:
        return
    yield chosen, usual
    others = [
        question.answered(chosen, option)
        for question in open_questions(position, chosen, usual)
        if isinstance(question, Trade)
        for option in question.options[1:]
    ]
    terms = terms_of(position, usual)
    spare = without(after_trades(terms.held, usual.trades), terms.price)
    others += [
        chosen._replace(trades=(*usual.trades, (given, got)))
        for given in COLOURS
        if spare.count(given) >= TRADE_RATE
        for got in without(COLOURS, given)
    ]
    for other in others:
        full = legal_completion(position, other)
        if full and full.skip == usual.skip:
            yield other, full


def _plan(position: Position, chosen: Move, full: Move) -> Plan:
    cubes = exchange(terms_of(position, full), full)
    picks = []
    for question in open_questions(position, chosen, full):
        match question:
            case Pay():
                cubes += full.pay
                picks.append(Pick("pay", tuple(full.pay), tuple(question.spare)))
            case Gain():
                cubes = without(cubes, full.gain)
                picks.append(Pick("gain", tuple(full.gain), tuple(question.colours * question.count)))
            case Burn():
                picks += _burns(question, full)
    if full.discard:
        picks.append(Pick("discard", tuple(full.discard), None))
    return Plan(full, ordered(cubes), tuple(picks))


def _burns(question: Burn, full: Move) -> Iterator[Pick]:
    for colour in dict.fromkeys(question.wanted):
        usual = tuple(burn_word(cube, cell) for cube, cell in full.burn if cube == colour)
        yield Pick("burn", usual, tuple(word for word in question.lying if word.startswith(colour)))
