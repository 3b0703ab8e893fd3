"""Leaving a game, and asking for a handover or a new key."""

from dataclasses import dataclass

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Names, Remedy, Words
from orbis_cli.record.game import Game, PendingRequest, id_of
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.requests import new_request, with_requests
from orbis_cli.record.save import CancelEntry, ResignEntry
from orbis_cli.render.sentences.notices import request_with_code
from orbis_cli.saves.actions.action import (
    Action,
    Claim,
    Effect,
    require_room,
    require_running,
    require_time_up,
)
from orbis_cli.saves.actions.actor import Actor, seat_called
from orbis_cli.saves.actions.agreeing import agreed_to
from orbis_cli.saves.actions.joining import new_keys
from orbis_cli.saves.grants import with_grant_of


@dataclass(frozen=True)
class Resign(Action):
    """A sealed game that still waits for a join is called off."""

    def apply(self, game: Game, actor: Actor) -> Effect:
        require_running(game)
        if game.unjoined:
            return _called_off(game, actor)
        seat = actor.acting_person(game, game.signer_at(game.position))
        name = game.seats[seat].name
        entry = ResignEntry(kind="resign", player=name, time=actor.now, via=actor.via)
        question = Message("Resign as {name}? That cannot be undone.", name=name)
        return Effect(append(game, entry, actor.keys_for(game, seat)), question=question)


@dataclass(frozen=True)
class HandOver(Action):
    absent: tuple[str, ...]

    def apply(self, game: Game, actor: Actor) -> Effect:
        subjects = tuple(sorted({seat_called(game, name) for name in self.absent}))
        require_running(game)
        others = [seat for seat in game.people if seat not in subjects]
        seat = actor.acting_person(game, others[0] if others else subjects[0])
        if bots := game.names(subject for subject in subjects if subject not in game.people):
            raise OrbisError("wrong-player", Message("A bot plays the seat of {name} already.", name=bots[0]))
        if seat in subjects:
            raise OrbisError(
                "wrong-player",
                Message("Only the others can hand a seat over."),
                remedy=Remedy("To leave: {command}", command=Command("resign", actor.file)),
            )
        keys = actor.keys_for(game, seat)
        require_time_up(game, subjects, actor)
        for request in game.waiting:
            if (request.kind, request.subjects) == ("handover", subjects):
                return (
                    agreed_to(game, actor, seat, request)
                    if seat in request.awaited
                    else _asked_already(game, request)
                )
        game, request = with_new_request(game, seat, subjects, actor, keys)
        rivals = _keys_asked_for(game, request)
        if request.missing:
            remarks = (request_with_code(game, request), _who_must_agree(game, request), *rivals)
            return Effect(game, remarks, is_awaited=True)
        question = Message(
            "Nobody else is left to agree. Have a bot play for {names} from now on?",
            names=Names(game.names(subjects)),
        )
        return Effect(
            with_grant_of(game, request, actor.now, keys), rivals, question=Lines(*rivals, question)
        )


@dataclass(frozen=True)
class Rekey(Action):
    name: str

    def apply(self, game: Game, actor: Actor) -> Effect:
        seat = seat_called(game, self.name)
        name = game.seats[seat].name
        require_running(game)
        require_new_key_possible(game, actor, seat)
        for request in game.waiting:
            if request.new_key and actor.held.keys_of(game, seat, request.new_key):
                return _asked_already(game, request)
        keys = new_keys(game)
        game, request = with_new_request(game, seat, (), actor, keys)
        advice = Remedy(
            "Tell {names} by another channel, such as a call, that your request has the code {code}.",
            names=Names(game.names(request.missing)),
            code=request.code,
        )
        return Effect(game, (advice,), claims=(Claim(name, (keys.secret,)),), is_awaited=True)


def _keys_asked_for(game: Game, handover: PendingRequest) -> tuple[Words, ...]:
    return tuple(
        Message(
            "A new key was asked for the seat of {name}. A handover ends that request, and without the old "
            "secret {name} cannot come back.",
            name=name,
        )
        for name in game.names(sorted({each.asker for each in game.waiting if each.rivals(handover)}))
    )


def with_new_request(
    game: Game, seat: int, absent: tuple[int, ...], actor: Actor, keys: Keys | None
) -> tuple[Game, PendingRequest]:
    require_room(game)
    record = new_request(game, seat, absent, actor.now, keys)
    game = with_requests(game, [record])
    for request in game.waiting:
        if request.id == id_of(game, record):
            return game, request
    cause = Message("The save is crowded with requests about that seat.")
    raise OrbisError("no-request", cause, remedy=Remedy("Ask again after the next turn."))


def require_new_key_possible(game: Game, actor: Actor, seat: int) -> None:
    name = game.seats[seat].name
    if not game.sealed:
        take = Remedy("Just take the seat: {command}", command=Command("join", actor.file, "--as", name))
        raise OrbisError("no-request", Message("An open game has no keys."), remedy=take)
    afresh = Remedy("Start afresh: {command}", command=Command("new", "NAME.json", "--sealed"))
    if game.unjoined:
        raise OrbisError(
            "not-joined", Message("Not everyone has joined, so nothing is lost yet."), remedy=afresh
        )
    if seat not in game.people:
        cause = Message("A bot plays the seat of {name}, and such a seat gets no new key.", name=name)
        raise OrbisError("wrong-player", cause, remedy=actor.way_back(game, seat))
    if game.people == [seat]:
        cause = Message("A new key needs the consent of another player, and only {name} is left.", name=name)
        returns = [actor.way_back(game, other) for other in game.handed_over]
        raise OrbisError("no-request", cause, remedy=returns or afresh)


def _asked_already(game: Game, request: PendingRequest) -> Effect:
    asked = Message("That has been asked already.")
    return Effect(game, (asked, request_with_code(game, request), _who_must_agree(game, request)))


def _who_must_agree(game: Game, request: PendingRequest) -> Message:
    return Message("It waits for {names} to agree.", names=Names(game.names(request.awaited)))


def _called_off(game: Game, actor: Actor) -> Effect:
    named = actor.named_seat(game)
    able = [seat for seat in game.people if not game.joins or actor.held.keys_of(game, seat)]
    seat = next((seat for seat in able if named in (None, seat)), None)
    if seat is None:
        cause = Message("Only someone who has joined can call the game off, from their own machine.")
        raise OrbisError(
            "not-joined",
            cause,
            remedy=Remedy(
                "Ask {name} to.", name=game.joins[0].player if game.joins else game.seats[game.people[0]].name
            ),
        )
    entry = CancelEntry(kind="cancel", player=game.seats[seat].name, time=actor.now)
    question = Message("Not everyone has joined. Call the game off? That cannot be undone.")
    return Effect(append(game, entry, actor.held.keys_of(game, seat)), question=question, is_awaited=True)
