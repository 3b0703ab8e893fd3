"""Finding a seat by a name that someone has typed."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Message, Names, Sentences, did_you_mean
from orbis_cli.notation.keyboards import straightened, without_stop
from orbis_cli.record.game import Game
from orbis_cli.text import excerpt, same_name


def find_seat(game: Game, name: str) -> int | None:
    """The name as it is spelled, or else as a phone would have changed it, if that fits one seat only."""
    names = [seat.name for seat in game.seats]
    exact = [index for index, known in enumerate(names) if same_name(known, name)]
    alike = [index for index, known in enumerate(names) if same_name(_bare(known), _bare(name))]
    if exact:
        return exact[0]
    return alike[0] if len(alike) == 1 else None


def _bare(name: str) -> str:
    return without_stop(straightened(name))


def seat_called(game: Game, name: str) -> int:
    if (found := find_seat(game, name)) is not None:
        return found
    names = [seat.name for seat in game.seats]
    cause = Sentences(
        Message("Nobody in this game is called '{name}'.", name=excerpt(name)),
        did_you_mean(name, names),
        Message("The players are {names}.", names=Names(names)),
    )
    raise OrbisError("wrong-player", cause)
