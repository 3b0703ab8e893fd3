"""The strong bot: a Monte Carlo search over the tiles that nobody has seen.

The most promising moves are each played on against the same random refills, with every player then
following the evaluation. After each stage the worse half is dropped, so the steps go to the close calls.
"""

from random import Random
from typing import NamedTuple

from orbis_cli.bots.evaluation import lead
from orbis_cli.bots.simple import chance_of
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position, refill

DEFAULT_STEPS = 300
_CANDIDATES = (8, 4, 2)


class Option(NamedTuple):
    lead: float
    move: Move
    after: Position


def strong_bot(position: Position, rng: Random, steps: int = DEFAULT_STEPS) -> Move:
    return ranked_options(position, rng, steps)[0].move


def ranked_options(position: Position, rng: Random, steps: int = DEFAULT_STEPS) -> list[Option]:
    """The moves worth a thought, best first. A step is one simulated turn; with none it only glances."""
    seat, depth = position.seat, len(position.players)
    options = _distinct(_glance(position, rng))
    totals = {option.move: option.lead for option in options}
    for candidates in _CANDIDATES:
        samples = steps // (len(_CANDIDATES) * candidates * depth)
        for _ in range(samples):
            world = rng.random()
            for option in options[:candidates]:
                totals[option.move] += lead(_played_on(option.after, Random(world), depth), seat)
        options[:candidates] = sorted(options[:candidates], key=lambda option: -round(totals[option.move], 4))
    return options


def _glance(position: Position, rng: Random) -> list[Option]:
    options = []
    for choice in _sensible(legal_choices(position)):
        move, after = fill_and_play(position, choice)
        # The tiny random part breaks ties, which would otherwise favour the top left of the market.
        options.append(Option(lead(after, position.seat) + rng.random() / 1e4, move, after))
    return sorted(options, key=lambda option: -option.lead)


def _sensible(choices: list[Move]) -> list[Move]:
    """Flipping a tile into a slot where it could be built is rarely right, and doubles the work."""
    built = {(choice.cell, choice.slot) for choice in choices if not choice.waste}
    return [choice for choice in choices if not choice.waste or (choice.cell, choice.slot) not in built]


def _distinct(options: list[Option]) -> list[Option]:
    """At most two slots for each tile, so that one good tile does not crowd out the rest."""
    kept: list[Option] = []
    for option in options:
        if sum(other.move.piece == option.move.piece for other in kept) < 2:
            kept.append(option)
    return kept


def _played_on(position: Position, rng: Random, turns: int) -> Position:
    chance = chance_of(rng)
    for _ in range(turns):
        if position.over:
            break
        position = _glance(refill(position, chance), rng)[0].after
    return position
