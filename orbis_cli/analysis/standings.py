"""How a group's players have done, over their finished games."""

from collections.abc import Iterable, Mapping
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.rules.scoring import scores
from orbis_cli.text import folded


class _Result(NamedTuple):
    name: str
    score: int
    won: bool
    rank: tuple[bool, bool, int]  # the lowest is the best

    @property
    def who(self) -> str:
        return folded(self.name)


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


class Standing(NamedTuple):
    name: str
    games: int
    wins: int
    mean_score: float
    rating: float
    head_to_head: Mapping[str, HeadToHead]  # by the other's name


class Standings(NamedTuple):
    games: int
    players: tuple[Standing, ...]  # the best rated first


def standings(finished: Iterable[Game]) -> Standings:
    games = [_results(game) for game in sorted(finished, key=lambda game: (game.last_time, game.id))]
    names = {result.who: result.name for results in games for result in results}
    ratings = _ratings(games)
    players = []
    for who, name in names.items():
        own = [result for results in games for result in results if result.who == who]
        players.append(
            Standing(
                name,
                games=len(own),
                wins=sum(result.won for result in own),
                mean_score=round(fmean(result.score for result in own), 1),
                rating=round(ratings[who], 1),
                head_to_head={names[other]: tally for other, tally in _head_to_head(games, who).items()},
            )
        )
    return Standings(len(games), tuple(sorted(players, key=lambda row: (-row.rating, row.name))))


def _results(game: Game) -> list[_Result]:
    """A seat that was resigned, or that a bot finished, cannot win, and ranks below the others."""
    winners, results = public_sight(game).winners, []
    for seat, score in enumerate(scores(game.position)):
        gave_up = game.seats[seat].resigned or seat in game.handed_over
        won = seat in winners and not gave_up
        rank = (gave_up, not won, 0 if gave_up else -score.total)
        results.append(_Result(game.seats[seat].name, score.total, won, rank))
    return results


def _head_to_head(games: list[list[_Result]], who: str) -> dict[str, HeadToHead]:
    tallies: dict[str, HeadToHead] = {}
    for results in games:
        for own, other in permutations(results, 2):
            if own.who == who:
                ahead, level, behind = tallies.get(other.who, (0, 0, 0))
                tallies[other.who] = HeadToHead(
                    ahead + (own.rank < other.rank),
                    level + (own.rank == other.rank),
                    behind + (own.rank > other.rank),
                )
    return tallies


def _ratings(games: list[list[_Result]]) -> dict[str, float]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings = {result.who: model.rating() for results in games for result in results}
    for results in games:
        places = [float(sum(other.rank < result.rank for other in results)) for result in results]
        rated = model.rate([[ratings[result.who]] for result in results], ranks=places)
        ratings |= {result.who: team[0] for result, team in zip(results, rated, strict=True)}
    return {who: rating.mu for who, rating in ratings.items()}
