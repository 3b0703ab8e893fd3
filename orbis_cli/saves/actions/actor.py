"""Who acts: the name that they gave, and the seats and secrets of their machine."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Flags, Message, Names, Remedy, Term
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.chains import process_secret
from orbis_cli.record.game import CHAINED, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.keys import Keys
from orbis_cli.record.seat_names import seat_called


class Actor(NamedTuple):
    now: str
    file: Path = Path("save.json")  # for the commands that a refusal offers
    held: HeldSeats = HeldSeats()
    name: str | None = None  # whom they say they act as
    turn: int | None = None  # which turn they say is next
    via: str | None = None  # their host, if they are a guest
    machine_secret: Callable[[], str] = process_secret
    passes_on: bool = False  # the change is to be pushed or mailed at once

    def as_guest(self, game: Game) -> "Actor":
        """The named guest, with their own secret and no other."""
        seat = self.own_seat(game)
        name, hosting = game.seats[seat].name, hosting_of(game, seat)
        if hosting is None or not self.held.hosts(game, seat):
            raise OrbisError("not-your-seat", Message("{name} is no longer hosted here.", name=name))
        return self._replace(held=self.held.only(name), via=hosting.host)

    def chains_for(self, game: Game, by: str | None) -> list[str]:
        """The secrets for the mover's link. A turn played for a friend leaves the friend's chain alone."""
        seat = game.position.seat
        if game.draws != CHAINED or (by and seat not in self.held.guests_in(game)):
            return []
        return self.held.chains_of(game, seat, self.machine_secret())

    def acting_for(self, game: Game, seat: int) -> str | None:
        """Who this is, if the seat is not theirs but their guest's or a friend's."""
        own, hosting = self.held.seats_in(game), hosting_of(game, seat)
        if seat in own:
            return None
        name = hosting.host if hosting and self.held.hosts(game, seat) else next(iter(game.names(own)), None)
        return None if name == game.seats[seat].name else name

    def named_seat(self, game: Game) -> int | None:
        return None if self.name is None else seat_called(game, self.name)

    def own_seat(self, game: Game) -> int:
        """The seat that the name picks among those held. With one seat, no name is needed."""
        seat, seats = self.named_seat(game), self.held.seats_in(game)
        if seat is None and len(seats) > 1:
            cause = Message("This machine plays {names}.", names=Names(game.names(seats)))
            raise OrbisError("usage", cause, remedy=Remedy("Say which: --as NAME"))
        if seat is None and seats:
            return seats[0]
        if seat is not None and seat in self.held.all_seats_in(game):
            return seat
        if seat is None:
            cause = Message("This machine holds no seat in this game.")
        else:
            name = game.seats[seat].name
            cause = Message("This machine does not hold the seat of {name} in this game.", name=name)
        remedy = Remedy("See: {command}", command=Command("join", "--help"))
        raise OrbisError("not-your-seat", cause, remedy=remedy)

    def acting_person(self, game: Game, in_hot_seat: int) -> int:
        """The seat for a change that is no turn."""
        named = self.named_seat(game)
        if self.held.secrets:
            seat = self.own_seat(game)
        else:
            seat = in_hot_seat if named is None else named
        if seat not in game.people:
            cause = Message("A bot plays the seat of {name}.", name=game.seats[seat].name)
            raise OrbisError(
                "wrong-player", cause, remedy=self.way_back(game, seat) or Remedy("Name a person with --as.")
            )
        return seat

    def require_not_for_guest(self, game: Game, seat: int) -> None:
        """A host acts for a guest only by naming them."""
        if self.name is None and seat in self.held.guests_in(game):
            name = game.seats[seat].name
            raise OrbisError(
                "not-your-seat",
                Message("That is for your guest {name} to do, by mail.", name=name),
                remedy=[
                    Remedy("To collect their reply: {command}", command=Command("fetch")),
                    Remedy("To act for them, add: {flag}", flag=Flags("--as", name)),
                ],
            )

    def way_back(self, game: Game, seat: int) -> Remedy | None:
        if seat not in game.handed_over:
            return None
        name = game.seats[seat].name
        join = Command("join", self.file, "--as", name)
        if game.draws.needs_keys and not self.held.keys_of(game, seat):
            return Remedy(
                "Only a machine with the secret of {name} can take the seat back. There: {command}",
                name=name,
                command=join,
            )
        return Remedy("{name} can take the seat back: {command}", name=name, command=join)

    def keys_for(self, game: Game, seat: int) -> Keys | None:
        """What signs for the seat: nothing in an open game."""
        if not game.draws.needs_keys:
            return None
        self.require_joined(game)
        if keys := self.held.keys_of(game, seat):
            return keys
        name = game.seats[seat].name
        cause = Message(
            "Only the machine with the secret of {name} can act for that seat, and it is not here.", name=name
        )
        own = [each for each in game.people if self.held.keys_of(game, each)]
        if own and self.name is None and seat not in self.held.seats_in(game):
            wait = Remedy("You play {names}, so wait for {name}.", names=Names(game.names(own)), name=name)
            raise OrbisError("no-secret", cause, remedy=wait)
        raise OrbisError("no-secret", cause, remedy=self.ways_to_a_secret(name))

    def ways_to_a_secret(self, name: str) -> list[Remedy]:
        carried = Path("..", "seat.secret")
        return [
            Remedy(
                "If the seat is yours, type '{there}' where it is, bring that file, and type '{here}'.",
                there=Command("seat", "export", self.file, "--as", name, "-o", carried),
                here=Command("seat", "import", carried),
            ),
            Remedy("If its secret is lost: {command}", command=Command("rekey", self.file, "--as", name)),
        ]

    def require_joined(self, game: Game) -> None:
        if not game.unjoined:
            return
        cause = Message("The game waits for {names} to join.", names=Names(game.names(game.unjoined)))
        if not any(self.held.keys_of(game, seat) for seat in game.people):
            own = self.named_seat(game)
            name = (
                game.seats[own].name
                if own in game.awaited and own is not None
                else Term("placeholder", "YOUR-NAME")
            )
            remedy = Remedy("To join: {command}", command=Command("join", self.file, "--as", name))
        else:
            remedy = Remedy(
                "Pass the save on. If they never join, call the game off: {command}",
                command=Command("resign", self.file),
            )
        raise OrbisError("not-joined", cause, remedy=remedy)
