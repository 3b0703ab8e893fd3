"""All that a game keeps beside its log and that needs no replay."""

from orbis_cli.record.game import Game
from orbis_cli.record.hosting import with_hostings
from orbis_cli.record.requests import with_requests
from orbis_cli.record.save import SaveFile
from orbis_cli.record.sayings import with_sayings


def with_sets_of(game: Game, *others: Game) -> Game:
    """`others` are copies of the same history."""
    for other in others:
        game = with_hostings(with_requests(game, other.requests), other.hostings)
        game = with_sayings(game, other.sayings)
    return game


def with_stored_sets(game: Game, save: SaveFile) -> Game:
    game = with_hostings(with_requests(game, save.requests), save.hostings, as_stored=True)
    return with_sayings(game, save.sayings)


def sets_as_data(game: Game) -> dict[str, list[dict[str, object]]]:
    sets = {"requests": game.requests, "hostings": game.hostings, "sayings": game.sayings}
    return {name: [record.as_data() for record in records] for name, records in sets.items() if records}
