"""What players say to the table. It is a set beside the log, so that it crosses a move without a fork."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.save import Saying


def signed_saying(game: Game, saying: Saying, keys: Keys | None) -> Saying:
    if keys is None:
        return saying
    saying = saying.model_copy(update={"key": keys.public})
    return saying.model_copy(update={"signature": keys.sign(_message(game, saying))})


def with_sayings(game: Game, more: Iterable[Saying]) -> Game:
    """Any order of adding them gives the same set. One with a key that the seat never had is dropped."""
    more = [saying for saying in more if saying not in game.sayings]
    if not more:
        return game
    for saying in more:
        _check(game, saying)
    keys = dict(zip((seat.name for seat in game.seats), game.keys_ever(), strict=True))
    found = {
        (saying.time, saying.number, _message(game, saying)): saying
        for saying in (*more, *game.sayings)
        if not game.sealed or saying.key in keys[saying.player]
    }
    kept, said = [], Counter[str]()
    for _, saying in sorted(found.items()):
        said[saying.player] += 1
        if said[saying.player] <= limits.SAYINGS_A_SEAT:
            kept.append(saying)
    return game._replace(sayings=tuple(kept))


def _check(game: Game, saying: Saying) -> None:
    if game.seat_named(saying.player) is None or not all(map(_is_date, (saying.time, saying.away))):
        raise OrbisError(
            "altered", Message("A message from {name} does not belong in this game.", name=saying.player)
        )
    if game.sealed:
        is_sound = saying.key is not None and is_signed(saying.key, _message(game, saying), saying.signature)
    else:
        is_sound = saying.key is None and not saying.signature
    if not is_sound:
        fault = Message("A message from {name} has a missing or wrong signature.", name=saying.player)
        raise OrbisError("bad-signature", fault)


def _is_date(text: str | None) -> bool:
    try:
        return text is None or 1970 <= datetime.fromisoformat(text).year < 9000
    except ValueError:
        return False


def _message(game: Game, saying: Saying) -> str:
    return digest("saying", game.root, saying.model_dump(exclude_defaults=True, exclude={"signature"}))
