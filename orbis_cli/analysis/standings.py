"""How a group's players have done, over the finished games in a folder."""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Words
from orbis_cli.record.compare import extends, extent
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.rules.scoring import scores
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.folder import saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.text import folded


class Result(NamedTuple):
    name: str
    score: int
    won: bool
    rank: tuple[bool, bool, int]  # the lowest is the best

    @property
    def who(self) -> str:
        return folded(self.name)


class Standings(NamedTuple):
    games: int
    players: list[dict[str, Any]]  # the best rated first
    warnings: list[Words]


def standings(machine: Machine, folder: Path) -> Standings:
    warnings: list[Words] = []
    games = [results for _, results in sorted(_finished(machine, folder, warnings))]
    names = {result.who: result.name for results in games for result in results}
    ratings = _ratings(games)
    players = []
    for who, name in names.items():
        own = [result for results in games for result in results if result.who == who]
        players.append(
            {
                "name": name,
                "games": len(own),
                "wins": sum(result.won for result in own),
                "mean_score": round(fmean(result.score for result in own), 1),
                "rating": round(ratings[who], 1),
                "head_to_head": {names[other]: tally for other, tally in _head_to_head(games, who).items()},
            }
        )
    return Standings(len(games), sorted(players, key=lambda row: (-row["rating"], row["name"])), warnings)


def _finished(
    machine: Machine, folder: Path, warnings: list[Words]
) -> Iterator[tuple[tuple[str, str], list[Result]]]:
    """Each game once, with its place in time. One that made way for another was kept as replaced."""
    files: dict[str, list[Path]] = {}
    for path in [*saves_in(folder), *filter(is_set_aside, sorted(folder.glob("*.replaced-*.json")))]:
        try:
            files.setdefault(machine.load(path).id, []).append(path)
        except OrbisError:
            warnings.append(Message("{file} cannot be read, and does not count.", file=path))
    for paths in files.values():
        copies = [machine.load(path).without_sets() for path in paths]
        game = max(copies, key=extent)
        if game.is_study:
            continue
        if not all(extends(game, copy) for copy in copies):
            warnings.append(
                Message("The copies of '{game}' have forked, so it does not count.", game=game.name)
            )
        elif game.over and not game.called_off:
            yield (game.last_time, game.id), _results(game)


def _results(game: Game) -> list[Result]:
    """A seat that was resigned, or that a bot finished, cannot win, and ranks below the others."""
    winners, results = public_sight(game).winners, []
    for seat, score in enumerate(scores(game.position)):
        gave_up = game.seats[seat].resigned or seat in game.handed_over
        won = seat in winners and not gave_up
        rank = (gave_up, not won, 0 if gave_up else -score.total)
        results.append(Result(game.seats[seat].name, score.total, won, rank))
    return results


def _head_to_head(games: list[list[Result]], who: str) -> dict[str, dict[str, int]]:
    tallies: dict[str, dict[str, int]] = {}
    for results in games:
        for own, other in permutations(results, 2):
            if own.who == who:
                outcome = (
                    "level" if own.rank == other.rank else "ahead" if own.rank < other.rank else "behind"
                )
                tallies.setdefault(other.who, {"ahead": 0, "level": 0, "behind": 0})[outcome] += 1
    return tallies


def _ratings(games: list[list[Result]]) -> dict[str, float]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings = {result.who: model.rating() for results in games for result in results}
    for results in games:
        places = [float(sum(other.rank < result.rank for other in results)) for result in results]
        rated = model.rate([[ratings[result.who]] for result in results], ranks=places)
        ratings |= {result.who: team[0] for result, team in zip(results, rated, strict=True)}
    return {who: rating.mu for who, rating in ratings.items()}
