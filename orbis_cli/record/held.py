"""The seats that one machine holds in a game, with their secrets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import LeftSide


class Held(NamedTuple):
    secrets: Mapping[str, Sequence[str]] = {}  # by player, the newest last; none in an open game
    left: Mapping[str, Sequence[LeftSide]] = {}  # by player, the sides of forks that they have left

    def seats_in(self, game: Game) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(game.seats) if seat.name in self.secrets)

    def keys_of(self, game: Game, seat: int, public: str | None = None) -> Keys | None:
        """The keys that the game, or a request for the key `public`, knows the seat by."""
        secrets = self.secrets.get(game.seats[seat].name, [])
        held = (Keys(secret, game.position.last_turn) for secret in secrets)
        return next((keys for keys in held if keys.public == (public or game.seats[seat].key)), None)

    def has_asked_for_key(self, game: Game, seat: int) -> bool:
        """Whether a request for a new key of the seat is waiting, and was made with a secret held here."""
        asked = [request.new_key for request in game.waiting if request.subjects == (seat,)]
        return any(key and self.keys_of(game, seat, key) for key in asked)
