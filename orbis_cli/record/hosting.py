"""Who hosts whom. It is a set beside the log, so that it crosses a move without a fork."""

from collections.abc import Iterable

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.save import Hosting


def hosting_of(game: Game, seat: int, key: str | None = None) -> Hosting | None:
    """In a sealed game only the word of the seat's key counts, or of the `key` that is asked for."""
    own = (game.seats[seat].name, key or game.seats[seat].key or None)
    return next((each for each in game.hostings if (each.player, each.key) == own and each.host), None)


def with_hosting(game: Game, hosting: Hosting, keys: Keys | None) -> Game:
    """`hosting` is numbered and signed here, and takes the place of the seat's last."""
    number = max((each.number for each in game.hostings if each.player == hosting.player), default=0) + 1
    update = {"number": min(number, limits.REQUEST_NUMBER), "key": keys.public if keys else None}
    hosting = hosting.model_copy(update=update)
    if keys:
        hosting = hosting.model_copy(update={"signature": keys.sign(_message(game, hosting))})
    return with_hostings(game, [hosting])


def with_hostings(game: Game, more: Iterable[Hosting], as_stored: bool = False) -> Game:
    """The latest for each seat and key. Unless `as_stored`, keys that the game does not know are dropped."""
    more = list(more)
    if not more:
        return game
    for hosting in more:
        _check(game, hosting)
    ranked = sorted([*game.hostings, *more], key=lambda each: (each.number, _message(game, each)))
    latest = {(each.player, each.key or ""): each for each in ranked}
    known = {
        (seat.name, key) for seat, keys in zip(game.seats, game.keys_ever(), strict=True) for key in keys
    }
    known |= {(request.player, request.key or "") for request in game.requests}
    return game._replace(
        hostings=tuple(latest[pair] for pair in sorted(latest) if as_stored or pair in known)
    )


def _check(game: Game, hosting: Hosting) -> None:
    if game.sealed:
        is_sound = hosting.key is not None and is_signed(
            hosting.key, _message(game, hosting), hosting.signature
        )
    else:
        is_sound = hosting.key is None and not hosting.signature
    if not is_sound or game.seat_named(hosting.player) is None:
        fault = Message(
            "What it says of the host of {name} has a missing or wrong signature.", name=hosting.player
        )
        raise OrbisError("bad-signature", fault)


def _message(game: Game, hosting: Hosting) -> str:
    return digest("hosting", game.root, hosting.model_dump(exclude_defaults=True, exclude={"signature"}))
