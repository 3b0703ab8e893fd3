"""Claiming a seat for this machine."""

import secrets
from dataclasses import dataclass

from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Message, Names, Remedy
from orbis_cli.record.beside import with_sets_of
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append, opening
from orbis_cli.record.save import ReturnEntry
from orbis_cli.record.seating import signed_join
from orbis_cli.saves.actions.action import Action, Claim, Effect, require_room, require_running
from orbis_cli.saves.actions.actor import Actor, seat_called


@dataclass(frozen=True)
class Join(Action):
    name: str
    rests_on_the_board = False

    def apply(self, game: Game, actor: Actor) -> Effect:
        seat = seat_called(game, self.name)
        name = game.seats[seat].name
        if seat in actor.held.guests_in(game):
            give_up = Remedy(
                "To stop that first: {command}", command=Command("leave", actor.file, "--as", name)
            )
            raise OrbisError("seat-taken", Message("This machine hosts {name}.", name=name), remedy=give_up)
        if seat in game.handed_over and not game.over:
            return _taken_back(game, actor, seat)
        if game.setup.players[seat].bot or (game.seats[seat].bot and not game.over):
            raise _not_free(game, seat)
        effect = _join_sealed(game, actor, seat) if game.sealed else Effect(game, claims=(Claim(name),))
        seats = sorted({seat, *actor.held.seats_in(game)})
        if game.sealed and len(seats) > 1:
            warning = Message(
                "This machine holds the seats of {names}: they have no secrets from each other.",
                names=Names(game.names(seats)),
            )
            effect = effect._replace(warnings=(warning,))
        return effect._replace(remarks=(now_playing(game, name), *effect.remarks))


def now_playing(game: Game, name: str) -> Message:
    return Message("This machine now plays {name} in '{game}'.", name=name, game=game.name)


def new_keys(game: Game) -> Keys:
    return Keys(secrets.token_hex(32), game.position.last_turn)


def export_command(game: Game, actor: Actor, guest: str | None = None) -> Command:
    # Not beside the save, where it could be committed or attached by mistake.
    if guest is None:
        return Command("seat", "export", actor.file, "-o", AsTyped(f"~/orbis-{game.id[:8]}.secret"))
    file = AsTyped(f"~/orbis-{game.id[:8]}-{seat_called(game, guest) + 1}.secret")
    return Command("seat", "export", actor.file, "--as", guest, "-o", file)


def _not_free(game: Game, seat: int) -> OrbisError:
    name = game.seats[seat].name
    if game.seats[seat].resigned:
        return OrbisError(
            "seat-taken", Message("{name} has resigned, and that cannot be taken back.", name=name)
        )
    cause = Message("A bot plays the seat of {name}.", name=name)
    return OrbisError("seat-taken", cause, remedy=Remedy("Join as one of the people."))


def _taken_back(game: Game, actor: Actor, seat: int) -> Effect:
    name, keys = game.seats[seat].name, actor.held.keys_of(game, seat)
    if game.sealed and keys is None:
        cause = Message(
            "The seat of {name} can be taken back only with its secret, which is not here.", name=name
        )
        raise OrbisError("no-secret", cause, remedy=actor.ways_to_a_secret(name)[0])
    require_room(game, "seat-taken")
    returned = append(game, ReturnEntry(kind="return", player=name, time=actor.now, via=actor.via), keys)
    question = Message("A bot plays for {name}. Take the seat back?", name=name)
    return Effect(
        returned, (now_playing(game, name),), question=question, claims=(Claim(name),), is_awaited=True
    )


def _join_sealed(game: Game, actor: Actor, seat: int) -> Effect:
    name = game.seats[seat].name
    if game.seats[seat].key:
        if actor.held.keys_of(game, seat):
            return Effect(game)
        cause = Message("{name} has joined already, with a secret that is not on this machine.", name=name)
        raise OrbisError("seat-taken", cause, remedy=actor.ways_to_a_secret(name))
    joined, keys = joined_with_new_keys(game, seat)
    backup = Remedy(
        "The seat's secret is only here, so keep a copy: {command}", command=export_command(game, actor)
    )
    return Effect(joined, (backup,), claims=(Claim(name, (keys.secret,)),), is_awaited=True)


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
