"""The choices that a short move leaves open, in the order of a turn, and what each answer would lead to."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from orbis_cli.compose.complete import legal_completion
from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.compose.outcome import Outcome, Statements, outcome_of, score_told
from orbis_cli.compose.questions import Burn, Discard, Flip, Gain, Pay, Question, Slot, Trade, UseEffect
from orbis_cli.messages import Either, Term, Words
from orbis_cli.notation.write import as_taught, burn_word, clauses
from orbis_cli.rules.cubes import ANY, COLOURS, TRADE_RATE, Cubes, ordered, without
from orbis_cli.rules.market import spread_and_collect
from orbis_cli.rules.move import Move
from orbis_cli.rules.payment import exchange
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT, SLOT_INDEX, open_slots
from orbis_cli.rules.terms import Terms, chosen_tile, terms_of

_MOST_LISTED = 6
_YES, _NO = Term("answer", "yes"), Term("answer", "no")


def open_questions(position: Position, chosen: Move, full: Move) -> Iterator[Question]:
    """`full` is what the program would make of `chosen`. Its clauses are the default answers."""
    terms = terms_of(position, full)
    if full.cell is not None:
        if full.waste and not chosen.waste and (reason := why_unbuildable(position, full.cell)):
            yield Flip(reason.cause, reason.code)
        if not chosen.slot:
            yield from _which_slot(position, full, full.cell)
    if (terms.offering or terms.burn) and not (full.skip or chosen.pay or chosen.burn):
        yield UseEffect(terms.offering, terms.burn)
    if full.trades and not chosen.trades:
        yield from _which_trades(position, terms, chosen, full)
    if full.pay and not chosen.pay:
        yield from _which_payment(terms, full)
    if full.gain and not chosen.gain:
        yield Gain(len(full.gain), default=full.gain)
    if full.cell is not None and full.burn and not chosen.burn:
        yield from _which_burns(position, terms.burn, full, full.cell)
    if full.discard and not chosen.discard:
        held = exchange(terms, full)
        if _leaves_a_choice(list(held), len(full.discard)):
            yield Discard(len(full.discard), held, default=full.discard)


def _which_slot(position: Position, full: Move, cell: int) -> Iterator[Slot]:
    colour = ANY if full.waste else chosen_tile(position, cell).colour
    slots = open_slots(position.mover.pyramid.colours)[colour]
    if len(slots) > 1:
        yield Slot(slots, default=clauses(full)["at"])


def _which_trades(position: Position, terms: Terms, chosen: Move, full: Move) -> Iterator[Trade]:
    """One option for each set of cubes to give. Which of them buys which colour makes no difference."""
    due = terms.price + chosen.pay
    spare = without(terms.held, due)
    sources = [colour for colour in COLOURS if spare.count(colour) >= TRADE_RATE]
    given_by_default, lacking = zip(*full.trades, strict=True)
    default = clauses(full)["trade"]
    others = []
    for given in combinations_with_replacement(sources, len(lacking)):
        other = chosen._replace(trades=tuple(zip(given, lacking, strict=True)))
        if sorted(given) != sorted(given_by_default) and legal_completion(position, other):
            others.append(clauses(other)["trade"])
    if others:
        yield Trade((default, *others), terms.held, due, default)


def _which_payment(terms: Terms, full: Move) -> Iterator[Pay]:
    spare = ordered(without(exchange(terms, full) + full.pay, terms.gift + full.gain))
    if _leaves_a_choice(list(spare), len(full.pay)):
        yield Pay(len(full.pay), terms.held, spare, default=full.pay)


def _which_burns(position: Position, wanted: Cubes, full: Move, volcano: int) -> Iterator[Burn]:
    lying = spread_and_collect(position.cubes, volcano, chosen_tile(position, volcano).colour)
    places = {
        colour: [
            burn_word(cube, cell) for cell, cubes in enumerate(lying) for cube in cubes if cube == colour
        ]
        for colour in wanted
    }
    if any(_leaves_a_choice(words, wanted.count(colour)) for colour, words in places.items()):
        every_place = tuple(word for words in places.values() for word in words)
        yield Burn(wanted, every_place, default=clauses(full)["burn"])


def _leaves_a_choice(things: list[str], to_pick: int) -> bool:
    return len(things) > to_pick and len(set(things)) > 1


def consequences(position: Position, chosen: Move, question: Question) -> Iterator[Words]:
    """A line for each answer. Whatever is asked later is taken at its default."""
    if isinstance(question, Burn):
        yield from _places_to_burn(position, chosen, question)
        return
    for answer in _answers(question):
        if full := legal_completion(position, question.answered(chosen, answer)):
            label = as_taught(answer) if isinstance(answer, str) else _YES if answer else _NO
            yield _line(label, Statements(*_told(position, question, full)))
    if isinstance(question, Flip):
        yield _line(_NO, Term("outcome", "nothing is played"))


def _line(answer: Words | str, outcome: Words) -> Words:
    return Term("answer and outcome", "{answer}: {outcome}", answer=answer, outcome=outcome)


def _answers(question: Question) -> tuple[bool | str, ...]:
    match question:
        case UseEffect():
            return True, False
        case Slot(options=options) | Trade(options=options):
            return options
        case Pay(count=count, spare=cubes) | Discard(count=count, held=cubes):
            picks = tuple(dict.fromkeys(map("".join, combinations(ordered(cubes), count))))
            return picks if len(picks) <= _MOST_LISTED else (question.default,)
        case Gain(count=1):
            return tuple(question.colours)
    return (question.default,)


def _told(position: Position, question: Question, full: Move) -> list[Words]:
    outcome = outcome_of(position, full)
    if isinstance(question, Slot):
        return [*score_told(outcome), *_slots_opened(position, full, outcome)]
    cubes = Term("outcome", "leaves you no cubes")
    if outcome.cubes:
        cubes = Term("outcome", "leaves you {cubes}", cubes=outcome.cubes)
    return [*score_told(outcome), cubes] if isinstance(question, Flip | UseEffect) else [cubes]


def _slots_opened(position: Position, full: Move, outcome: Outcome) -> Iterator[Words]:
    shift = 1 if full.slot == LEFT else 0
    before, after = open_slots(position.mover.pyramid.colours), open_slots(outcome.pyramid.colours)
    were_open = {SLOT_INDEX[slot] + shift for slot in before[ANY] if slot not in (LEFT, RIGHT)}
    for slot in after[ANY]:
        if slot in (LEFT, RIGHT) or SLOT_INDEX[slot] in were_open:
            continue
        colours = [colour for colour in COLOURS if slot in after[colour]]
        if len(colours) == len(COLOURS):
            yield Term("outcome", "opens a slot for any colour")
        else:
            yield Term("outcome", "opens a slot for {colours}", colours=Either(colours))


def _places_to_burn(position: Position, chosen: Move, question: Burn) -> Iterator[Words]:
    assert chosen.cell is not None
    lying = spread_and_collect(position.cubes, chosen.cell, chosen_tile(position, chosen.cell).colour)
    for cell, cubes in enumerate(lying):
        words = [burn_word(colour, cell) for colour in dict.fromkeys(question.wanted) if colour in cubes]
        if words:
            yield _line(" ".join(words), Term("outcome", "from a tile that holds {cubes}", cubes=cubes))
