"""Becoming the host of seats whose players have only mail."""

import secrets
from dataclasses import dataclass

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Flags, Message, Names, Remedy, Term, Words
from orbis_cli.record.beside import hosting_of, with_hosting
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import Hosting
from orbis_cli.saves.actions.action import Action, Claim, Effect, require_running
from orbis_cli.saves.actions.actor import Actor, seat_called
from orbis_cli.saves.actions.joining import export_command, joined_with_new_keys, new_keys
from orbis_cli.saves.actions.seats import require_new_key_possible, with_new_request
from orbis_cli.saves.players import checked_text

REFEREE = "the referee"


@dataclass(frozen=True)
class Host(Action):
    guests: tuple[str, ...]
    host_name: str | None = None
    address: str | None = None  # the host's, for the players who send it their turns
    force: bool = False
    rests_on_the_board = False

    def apply(self, game: Game, actor: Actor) -> Effect:
        seats = sorted({seat_called(game, name) for name in self.guests})
        require_running(game)
        host = self._host_name(game, actor, seats)
        claims, remarks = [], list[Words]()
        for seat in seats:
            name = game.seats[seat].name
            self._require_free(game, actor, seat)
            game = self._with_present_address(game, actor, seat)
            if actor.held.hosts(game, seat) or _has_asked_to_host(game, actor, seat):
                continue
            game, keys, advice = _with_key_for(game, actor, seat)
            mark = secrets.token_hex(8)
            game = with_hosting(game, Hosting(player=name, host=host, address=self.address, mark=mark), keys)
            claims.append(Claim(name, (keys.secret,) if keys else (), mark))
            remarks += advice
        hosted = [seat for seat in seats if hosting_of(game, seat)]
        if hosted:
            names = Names(game.names(hosted))
            remarks.insert(
                0, Message("This machine now hosts {names} in '{game}'.", names=names, game=game.name)
            )
        remarks += [_backup(game, actor, claim.name) for claim in claims if claim.secrets]
        return Effect(game, tuple(remarks), claims=tuple(claims))

    def _with_present_address(self, game: Game, actor: Actor, seat: int) -> Game:
        hosting = hosting_of(game, seat)
        if not (hosting and self.address and actor.held.hosts(game, seat)) or hosting.address == self.address:
            return game
        moved = hosting.model_copy(update={"address": self.address})
        return with_hosting(game, moved, actor.held.keys_of(game, seat))

    def _host_name(self, game: Game, actor: Actor, guests: list[int]) -> str:
        if self.host_name is not None:
            return checked_text(self.host_name, Term("what was typed", "The host's name"), limits.NAME_LENGTH)
        own = [seat for seat in actor.held.seats_in(game) if seat not in guests]
        earlier = (hosting_of(game, seat) for seat in actor.held.guests_in(game))
        return next(filter(None, [*game.names(own), *(each.host for each in earlier if each)]), REFEREE)

    def _require_free(self, game: Game, actor: Actor, seat: int) -> None:
        name, hosting = game.seats[seat].name, hosting_of(game, seat)
        if seat not in game.people:
            cause = Message("A bot plays the seat of {name}.", name=name)
            raise OrbisError("seat-taken", cause, remedy=actor.way_back(game, seat))
        if hosting and not actor.held.hosts(game, seat) and not self.force:
            cause = Message(
                "{name} is hosted by {host}, and a seat has one host.", name=name, host=hosting.host
            )
            remedy = Remedy("Ask them to give it up. If they are gone, add: {flag}", flag=Flags("--force"))
            raise OrbisError("seat-taken", cause, remedy=remedy)


def _with_key_for(game: Game, actor: Actor, seat: int) -> tuple[Game, Keys | None, list[Words]]:
    """A sealed seat that someone has joined is hosted only through a new key, to which the others agree."""
    if not game.sealed:
        return game, None, []
    if not game.seats[seat].key:
        return *joined_with_new_keys(game, seat), []
    require_new_key_possible(game, actor, seat)
    keys = new_keys(game)
    game, request = with_new_request(game, seat, (), actor, keys)
    advice: list[Words] = [
        Message(
            "{name} has joined already, so hosting begins once the others agree to a new key.",
            name=game.seats[seat].name,
        )
    ]
    own = [each for each in request.missing if each in actor.held.seats_in(game)]
    for name in game.names(own):
        agree = Command("agree", actor.file, "--as", name, "--code", request.code)
        advice.append(Remedy("Give your own consent: {command}", command=agree))
    if others := [each for each in request.missing if each not in own]:
        advice.append(
            Remedy(
                "Pass the save on, and tell {names} by another channel that the request has the code {code}.",
                names=Names(game.names(others)),
                code=request.code,
            )
        )
    return game, keys, advice


def _has_asked_to_host(game: Game, actor: Actor, seat: int) -> bool:
    return game.seats[seat].name in actor.held.guests and actor.held.has_asked_for_key(game, seat)


def _backup(game: Game, actor: Actor, name: str) -> Remedy:
    command = export_command(game, actor, name)
    return Remedy("The secret of {name} is only here, so keep a copy: {command}", name=name, command=command)
