"""What each answer to a question would lead to."""

from collections.abc import Iterator
from itertools import combinations

from orbis_cli.compose.advice import legal_completion
from orbis_cli.compose.outcome import Outcome, Statements, outcome_of, score_told
from orbis_cli.compose.questions import Burn, Discard, Flip, Gain, Pay, Question, Slot, Trade, UseEffect
from orbis_cli.messages import Either, Term, Words
from orbis_cli.notation.korean import as_taught
from orbis_cli.notation.write import burn_word
from orbis_cli.rules.cubes import ANY, COLOURS, ordered
from orbis_cli.rules.market import spread_and_collect
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.rules.pyramid import LEFT, RIGHT, SLOT_INDEX, open_slots
from orbis_cli.rules.terms import chosen_tile

_MOST_LISTED = 6
_YES, _NO = Term("answer", "yes"), Term("answer", "no")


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
