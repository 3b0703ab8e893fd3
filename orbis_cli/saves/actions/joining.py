"""Claiming a seat for this machine."""

import secrets

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.beside import with_sets_of
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append, opening
from orbis_cli.record.save import ReturnEntry
from orbis_cli.record.seat_names import seat_called
from orbis_cli.record.seating import signed_join
from orbis_cli.saves.actions.action import Change, Claim, require_room, require_running
from orbis_cli.saves.actions.actor import Actor


def join(game: Game, actor: Actor, name: str) -> Change:
    seat = seat_called(game, name)
    name = game.seats[seat].name
    if seat in actor.held.guests_in(game):
        give_up = Remedy("To stop that first: {command}", command=Command("leave", actor.file, "--as", name))
        raise OrbisError("seat-taken", Message("This machine hosts {name}.", name=name), remedy=give_up)
    if seat in game.handed_over and not game.over:
        return _taken_back(game, actor, seat)
    if game.setup.players[seat].bot or (game.seats[seat].bot and not game.over):
        raise _not_free(game, seat)
    change = _join_sealed(game, actor, seat) if game.draws.needs_keys else Change(game, claims=[Claim(name)])
    names = tuple(game.names(sorted({seat, *actor.held.seats_in(game)})))
    sharing = [f.SeatsShareSecrets(names)] if game.draws.needs_keys and len(names) > 1 else []
    return change._replace(facts=[f.SeatTaken(name), *change.facts, *sharing])


def new_keys(game: Game) -> Keys:
    return Keys(secrets.token_hex(32), game.position.last_turn)


def _not_free(game: Game, seat: int) -> OrbisError:
    name = game.seats[seat].name
    if game.seats[seat].resigned:
        return OrbisError(
            "seat-taken", Message("{name} has resigned, and that cannot be taken back.", name=name)
        )
    cause = Message("A bot plays the seat of {name}.", name=name)
    return OrbisError("seat-taken", cause, remedy=Remedy("Join as one of the people."))


def _taken_back(game: Game, actor: Actor, seat: int) -> Change:
    name, keys = game.seats[seat].name, actor.held.keys_of(game, seat)
    if game.draws.needs_keys and keys is None:
        cause = Message(
            "The seat of {name} can be taken back only with its secret, which is not here.", name=name
        )
        raise OrbisError("no-secret", cause, remedy=actor.ways_to_a_secret(name)[0])
    require_room(game, "seat-taken")
    returned = append(game, ReturnEntry(kind="return", player=name, time=actor.now, via=actor.via), keys)
    return Change(returned, [f.WillTakeSeatBack(name), f.SeatTaken(name), f.ToPassOn()], [Claim(name)])


def _join_sealed(game: Game, actor: Actor, seat: int) -> Change:
    name = game.seats[seat].name
    if game.seats[seat].key:
        if actor.held.keys_of(game, seat):
            return Change(game)
        cause = Message("{name} has joined already, with a secret that is not on this machine.", name=name)
        raise OrbisError("seat-taken", cause, remedy=actor.ways_to_a_secret(name))
    joined, keys = joined_with_new_keys(game, seat)
    return Change(joined, [f.SecretMade(), f.ToPassOn()], [Claim(name, (keys.secret,))])


def joined_with_new_keys(game: Game, seat: int) -> tuple[Game, Keys]:
    require_running(game)
    if seat not in game.awaited:
        first = game.seats[game.awaited[0]].name
        raise OrbisError(
            "not-joined",
            Message("{first} joins first.", first=first),
            remedy=Remedy("Wait for the save with {first}'s join, then join that.", first=first),
        )
    # Never a secret that has joined before: whoever saw that join could have tried keys against it.
    keys = new_keys(game)
    joins = [*game.joins, signed_join(game, game.seats[seat].name, keys)]
    return with_sets_of(opening(game.setup, joins), game), keys
