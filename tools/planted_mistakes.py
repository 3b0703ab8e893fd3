"""Plants mistakes of known cause in bot games, and counts how often the review's first reason names it.

    python -m tools.planted_mistakes COUNT SEED [PLAYERS]

A plant is chosen by the rules alone. One that the review does not call a mistake is counted apart.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from orbis_cli.analysis.judging import budget, judge
from orbis_cli.analysis.verdict import verdict_on
from orbis_cli.bots.simple import chance_of
from orbis_cli.compose.complete import legal_completion
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.render.reasons import faults
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import God
from orbis_cli.rules.position import Position, deal, refill, set_up
from orbis_cli.rules.pyramid import open_slots
from orbis_cli.rules.scoring import god_points, temple_awards
from orbis_cli.rules.terms import chosen_god
from orbis_cli.rules.turn import play

Plant = Callable[[Position, Move, list[Move]], Move | None]
"""Is given a position, the best move there, and the others from good to bad."""
Game = list[tuple[Position, list[Move]]]

GODLESS_ROUNDS = 8
NAMES = ["Ann", "Bo", "Cy", "Di"]


def temple_left(position: Position, good: Move, others: list[Move]) -> Move | None:
    tile = None if good.cell is None else position.market[good.cell]
    if not (tile and tile.symbols):
        return None

    def lets_rival_win_it(move: Move) -> bool:
        after = play(position, move)
        builds = (each for each in legal_choices(after) if each.cell == good.cell and not each.waste)
        reply = next((legal_completion(after, each) for each in builds), None)
        best_token = position.temple_tokens[0]
        before = temple_awards(play(position, good))[after.seat]
        return bool(reply and temple_awards(play(after, reply))[after.seat] == best_token > before)

    return next(filter(lets_rival_win_it, others), None)


def forest_spoilt(position: Position, good: Move, others: list[Move]) -> Move | None:
    """By the same tile in another slot."""
    if outcome_of(position, good).lost:
        return None
    same_tile = (move for move in others if (move.cell, move.waste) == (good.cell, good.waste))
    return next((move for move in same_tile if outcome_of(position, move).lost), None)


def cubes_thrown_away(position: Position, good: Move, _others: list[Move]) -> Move | None:
    """On a trade that nothing needs."""
    left = outcome_of(position, good).cubes
    most, fewest = max(COLOURS, key=left.count), min(COLOURS, key=left.count)
    if left.count(most) < 3 or good.discard:
        return None
    return legal_completion(position, good._replace(trades=(*good.trades, (most, fewest))))


def colour_shut_out(position: Position, good: Move, others: list[Move]) -> Move | None:
    """By the same tile in another slot, for the same points."""

    def taken(move: Move) -> set[str]:
        slots = open_slots(outcome_of(position, move).pyramid.colours)
        return {colour for colour in COLOURS if slots[colour]}

    def scored(move: Move) -> tuple[object, ...]:
        outcome = outcome_of(position, move)
        return move.cell, move.waste, outcome.points, outcome.lost, outcome.tile_lost

    return next((move for move in others if scored(move) == scored(good) and taken(move) < taken(good)), None)


def god_too_late(position: Position, good: Move, others: list[Move]) -> Move | None:
    """Late in the game, the next player would score most from this god. It gives no cubes."""
    seat = (position.seat + 1) % len(position.players)
    if not good.god or good.gain or position.players[seat].god or position.round < GODLESS_ROUNDS:
        return None

    def points(god: God) -> int:
        players = list(position.players)
        players[seat] = players[seat]._replace(god=god)
        return god_points(players, seat)

    wanted = chosen_god(position, good)
    if any(points(god) >= points(wanted) for god in position.gods if god != wanted):
        return None
    return next((move for move in others if not move.god), None)


PLANTS: dict[Plant, str] = {
    temple_left: "temple",
    forest_spoilt: "the forest at",
    cubes_thrown_away: "cubes",
    colour_shut_out: "no open slot",
    god_too_late: "the god",
}


def sound_game(seed: str, players: int, godless_rounds: int = 0) -> Game:
    """Each position of a game of the master's first glance, with its moves from good to bad."""
    edition, chance = pieces_of(built_in_edition()), chance_of(Random(seed))
    position, turns = deal(set_up(edition, players), edition, chance), []
    while not position.over:
        ranked = judge(position, 0)
        turns.append((position, [each.move for each in ranked]))
        allowed = (each for each in ranked if not each.move.god or position.round > godless_rounds)
        position = refill(next(allowed).after, chance)
    return turns


def planted(plant: Plant, game: Game, seed: str, steps: int) -> tuple[Position, Move] | None:
    """At one turn that has room for it, against the move that the search finds best there."""
    for position, (good, *others) in Random(seed).sample(game, len(game)):
        if plant(position, good, others):
            good, *others = (each.move for each in judge(position, steps))
            mistake = plant(position, good, others)
            return (position, mistake) if mistake else None
    return None


def first_reasons(wanted: int, seed: str, players: int, steps: int) -> Iterator[tuple[Plant, str | None]]:
    """Until each plant was called a mistake so many times. None stands for one that was not."""
    due = dict.fromkeys(PLANTS, wanted)
    for number in count():
        game_seed = f"{seed}-{number}"
        game = sound_game(game_seed, players, GODLESS_ROUNDS * (number % 2))
        for plant in filter(due.get, PLANTS):
            if case := planted(plant, game, game_seed, steps):
                verdict = verdict_on(*case, steps)
                reasons = faults(verdict.why, NAMES[:players]) if verdict.is_mistake and verdict.why else []
                due[plant] -= bool(reasons)
                yield plant, str(reasons[0]) if reasons else None
        if not any(due.values()):
            return


def main(wanted: str, seed: str, players: str = "2") -> None:
    found = list(first_reasons(int(wanted), seed, int(players), budget(None)))
    for plant, words in PLANTS.items():
        reasons = [reason for each, reason in found if each is plant]
        named = sum(words in reason for reason in reasons if reason)
        print(f"{plant.__name__}: named in {named} of {wanted}; {reasons.count(None)} more within the noise")


if __name__ == "__main__":
    main(*sys.argv[1:])
