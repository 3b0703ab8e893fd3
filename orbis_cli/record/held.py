"""The seats that one machine holds in a game, with their secrets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from orbis_cli.record.beside import hosting_of
from orbis_cli.record.chains import chain_secret
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import Hosting, LeftSide


class HeldSeats(NamedTuple):
    secrets: Mapping[str, Sequence[str]] = {}  # by player, the newest last; see `keys_of`, `chains_of`
    left: Mapping[str, Sequence[LeftSide]] = {}  # by player, the sides of forks that they have left
    guests: Mapping[str, str] = {}  # those of the players who are hosted here, with their hostings' marks

    def seats_in(self, game: Game) -> tuple[int, ...]:
        """The seats of this machine's own player, without those of guests."""
        return tuple(seat for seat in self.all_seats_in(game) if game.seats[seat].name not in self.guests)

    def guests_in(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat in self.all_seats_in(game) if game.seats[seat].name in self.guests)

    def all_seats_in(self, game: Game) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(game.seats) if seat.name in self.secrets)

    def hosts(self, game: Game, seat: int) -> bool:
        """Whether the game, too, has this machine as the seat's host."""
        hosting = hosting_of(game, seat)
        return hosting is not None and hosting.mark == self.guests.get(hosting.player)

    def hostings_in(self, game: Game) -> list[Hosting]:
        """Those by which this machine hosts now."""
        seats = [seat for seat in self.guests_in(game) if self.hosts(game, seat)]
        return list(filter(None, (hosting_of(game, seat) for seat in seats)))

    def only(self, name: str) -> "HeldSeats":
        """As if that player sat here alone."""
        return HeldSeats({name: self.secrets[name]}, self.left)

    def keys_of(self, game: Game, seat: int, public: str | None = None) -> Keys | None:
        """The seat's present keys, or those with the public key `public`, if their secret is held here."""
        secrets = self.secrets.get(game.seats[seat].name, []) if game.draws.needs_keys else []
        held = (Keys(secret, game.position.last_turn) for secret in secrets)
        return next((keys for keys in held if keys.public == (public or game.seats[seat].key)), None)

    def chains_of(self, game: Game, seat: int, machine_secret: str | None) -> list[str]:
        """The secrets of a chained game's seat: those that a seat file brought, then this machine's own."""
        own = [chain_secret(machine_secret, game, seat)] if machine_secret else []
        return [*reversed(self.secrets.get(game.seats[seat].name, ())), *own]

    def has_asked_for_key(self, game: Game, seat: int) -> bool:
        """Whether a request for a new key of the seat is waiting, and was made with a secret held here."""
        asked = [request.new_key for request in game.waiting if request.subjects == (seat,)]
        return any(key and self.keys_of(game, seat, key) for key in asked)
