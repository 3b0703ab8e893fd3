"""Changes of seat that go into the log: resigning, a new key, a handover to a bot, and consent to those."""

from dataclasses import dataclass

from orbis_cli.app.actions.action import Action, Effect, require_running
from orbis_cli.app.actions.actor import Actor, seat_called
from orbis_cli.app.actions.joining import new_keys
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Names, Remedy
from orbis_cli.record.game import Game
from orbis_cli.record.replay import append, replay
from orbis_cli.record.save import Consent, HandoverEntry, RekeyEntry, ResignEntry
from orbis_cli.record.seating import consent_message
from orbis_cli.render.story import told


@dataclass(frozen=True)
class Resign(Action):
    def apply(self, game: Game, actor: Actor) -> Effect:
        seat = _acting_person(game, actor, game.signer_at(game.position))
        name = game.seats[seat].name
        entry = ResignEntry(kind="resign", player=name, time=actor.now)
        question = Message("Resign as {name}? That cannot be undone.", name=name)
        return Effect(append(game, entry, actor.keys_for(game, seat)), question=question)


@dataclass(frozen=True)
class HandOver(Action):
    absent: str

    def apply(self, game: Game, actor: Actor) -> Effect:
        subject = seat_called(game, self.absent)
        absent = game.seats[subject].name
        others = [seat for seat in game.people if seat != subject]
        seat = _acting_person(game, actor, others[0] if others else subject)
        if subject not in game.people:
            raise OrbisError("wrong-player", Message("A bot plays the seat of {name} already.", name=absent))
        if seat == subject:
            raise OrbisError(
                "wrong-player",
                Message("Only the others can hand a seat over."),
                remedy=Remedy("To leave: {command}", command=Command("resign", actor.file)),
            )
        entry = HandoverEntry(kind="handover", player=game.seats[seat].name, time=actor.now, seat=absent)
        return Effect(append(game, entry, actor.keys_for(game, seat)))


@dataclass(frozen=True)
class Rekey(Action):
    name: str

    def apply(self, game: Game, actor: Actor) -> Effect:
        seat = seat_called(game, self.name)
        name = game.seats[seat].name
        require_running(game)
        if not game.sealed:
            take = Remedy("Just take the seat: {command}", command=Command("join", actor.file, "--as", name))
            raise OrbisError("no-request", Message("An open game has no keys."), remedy=take)
        if game.unjoined:
            raise OrbisError(
                "not-joined",
                Message("Not everyone has joined, so nothing is lost yet."),
                remedy=Remedy("Start afresh: {command}", command=Command("new", "NAME.json", "--sealed")),
            )
        if seat not in game.people:
            cause = Message("A bot plays the seat of {name}, so it needs no key.", name=name)
            raise OrbisError("wrong-player", cause)
        if actor.held.has_asked_for_key(game, seat):
            return Effect(game, (Message("This machine has asked already. The others have yet to agree."),))
        keys = new_keys(game)
        entry = RekeyEntry(kind="rekey", player=name, time=actor.now, key=keys.public, chain=keys.link(0))
        advice = Remedy(
            "Tell the others by another channel that key {key} is yours.",
            key=keys.public[:16],
        )
        return Effect(append(game, entry, keys), (advice,), claim=(name, (keys.secret,)), is_awaited=True)


@dataclass(frozen=True)
class Agree(Action):
    subject: str | None = None

    def apply(self, game: Game, actor: Actor) -> Effect:
        subject = None if self.subject is None else seat_called(game, self.subject)
        requests = [request for request in game.requests if subject in (None, request.subject)]
        in_hot_seat = requests[0].missing[0] if requests else game.signer_at(game.position)
        seat = _acting_person(game, actor, in_hot_seat)
        name, keys = game.seats[seat].name, actor.keys_for(game, seat)
        requests = [request for request in requests if seat in request.missing]
        if not requests:
            raise OrbisError(
                "no-request",
                Message("Nothing waits for the consent of {name}.", name=name),
                remedy=Remedy("See: {command}", command=Command("show", actor.file)),
            )
        if len(requests) > 1:
            subjects = Names(game.names(request.subject for request in requests))
            cause = Message("There are requests about the seats of {names}.", names=subjects)
            raise OrbisError("usage", cause, remedy=Remedy("Say which: --seat NAME"))
        event = requests[0].event
        consent = Consent(request=event.entry.hash, player=name)
        if keys:
            consent = consent.model_copy(update={"value": keys.consent_value(event.entry.hash)})
            consent = consent.model_copy(update={"signature": keys.sign(consent_message(consent))})
        agreed = replay(game.setup, game.joins, [*game.consents, consent], game.log)
        remark = Message("{name} agreed to this: {request}.", name=name, request=told(event))
        return Effect(agreed, (remark,), is_awaited=True)


def _acting_person(game: Game, actor: Actor, in_hot_seat: int) -> int:
    require_running(game)
    if actor.held.seats_in(game):
        seat = actor.own_seat(game)
    else:
        named = actor.named_seat(game)
        seat = in_hot_seat if named is None else named
    if seat not in game.people:
        cause = Message("A bot plays the seat of {name}.", name=game.seats[seat].name)
        raise OrbisError("wrong-player", cause, remedy=Remedy("Name a person with --as."))
    return seat
