"""Claiming a seat for this machine."""

import secrets
from dataclasses import dataclass

from orbis_cli.app.actions.action import Action, Effect
from orbis_cli.app.actions.actor import Actor, seat_called
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Message, Names, Remedy
from orbis_cli.record.game import Game
from orbis_cli.record.joins import signed_join
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import opening


@dataclass(frozen=True)
class Join(Action):
    name: str
    rests_on_the_board = False

    def apply(self, game: Game, actor: Actor) -> Effect:
        seat = seat_called(game, self.name)
        name = game.seats[seat].name
        if game.seats[seat].bot:
            raise OrbisError(
                "seat-taken",
                Message("A bot plays the seat of {name}.", name=name),
                remedy=Remedy("Join as one of the people."),
            )
        effect = _join_sealed(game, actor, seat) if game.sealed else Effect(game, claim=(name, ()))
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


def export_command(game: Game, actor: Actor) -> Command:
    # Not beside the save, where it could be committed or attached by mistake.
    return Command("seat", "export", actor.file, "-o", AsTyped(f"~/orbis-{game.id[:8]}.secret"))


def _join_sealed(game: Game, actor: Actor, seat: int) -> Effect:
    name = game.seats[seat].name
    if game.seats[seat].key:
        if actor.held.keys_of(game, seat):
            return Effect(game)
        cause = Message("{name} has joined already, with a secret that is not on this machine.", name=name)
        raise OrbisError("seat-taken", cause, remedy=actor.ways_to_a_secret(name))
    if seat not in game.awaited:
        first = game.seats[game.awaited[0]].name
        raise OrbisError(
            "not-joined",
            Message("{first} joins first.", first=first),
            remedy=Remedy("Wait for the save with {first}'s join, then join that.", first=first),
        )
    held = actor.held.secrets.get(name)
    keys = Keys(held[-1], game.position.last_turn) if held else new_keys(game)
    backup = Remedy(
        "The seat's secret is only here, so keep a copy: {command}", command=export_command(game, actor)
    )
    joined = opening(game.setup, [*game.joins, signed_join(game, name, keys)])
    return Effect(joined, (backup,), claim=(name, (keys.secret,)), is_awaited=True)
