"""Leaving a game, and asking for or agreeing to a handover or a new key."""

import re
from collections.abc import Sequence

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Names, Remedy, Term
from orbis_cli.record.game import Game, PendingRequest, id_of, is_disputed
from orbis_cli.record.keys import Keys
from orbis_cli.record.replay import append
from orbis_cli.record.requests import new_request, with_consent, with_requests
from orbis_cli.record.save import CancelEntry, ResignEntry
from orbis_cli.record.seat_names import seat_called
from orbis_cli.render.sentences.next_steps import agree_command
from orbis_cli.render.sentences.notices import request_with_code
from orbis_cli.saves.actions.action import (
    Change,
    Claim,
    require_room,
    require_running,
    require_time_up,
)
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.actions.joining import new_keys
from orbis_cli.saves.entries import keys_to_grant, with_grant_of
from orbis_cli.text import excerpt, folded


def resign(game: Game, actor: Actor) -> Change:
    """A sealed game that still waits for a join is called off."""
    require_running(game)
    if game.unjoined:
        return _called_off(game, actor)
    seat = actor.acting_person(game, game.signer_at(game.position))
    name = game.seats[seat].name
    entry = ResignEntry(
        kind="resign", player=name, time=actor.now, via=actor.via, by=actor.acting_for(game, seat)
    )
    return Change(append(game, entry, actor.keys_for(game, seat)), [f.WillResign(name)])


def hand_over(game: Game, actor: Actor, absent: Sequence[str]) -> Change:
    subjects = tuple(sorted({seat_called(game, name) for name in absent}))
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
                else Change(game, [f.Asked(game, request, again=True)])
            )
    game, request = with_new_request(game, seat, subjects, actor, keys)
    askers = sorted({each.asker for each in game.waiting if each.rivals(request)})
    ended = [f.EndsKeyRequest(name) for name in game.names(askers)]
    if request.missing:
        return Change(game, [f.Asked(game, request), *ended, f.ToPassOn()])
    question = f.WillHandOver(tuple(game.names(subjects)))
    return Change(with_grant_of(game, request, actor.now, keys), [*ended, question])


def rekey(game: Game, actor: Actor, name: str) -> Change:
    seat = seat_called(game, name)
    name = game.seats[seat].name
    require_running(game)
    require_new_key_possible(game, actor, seat)
    for request in game.waiting:
        if request.new_key and actor.held.keys_of(game, seat, request.new_key):
            return Change(game, [f.Asked(game, request, again=True)])
    keys = new_keys(game)
    game, request = with_new_request(game, seat, (), actor, keys)
    return Change(game, [f.Asked(game, request), f.ToPassOn()], [Claim(name, (keys.secret,))])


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
    if not game.draws.needs_keys:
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


def _called_off(game: Game, actor: Actor) -> Change:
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
    return Change(append(game, entry, actor.held.keys_of(game, seat)), [f.WillCallOff(), f.ToPassOn()])


def agree(game: Game, actor: Actor, about: str | None = None, code: str | None = None) -> Change:
    subject = None if about is None else seat_called(game, about)
    require_running(game)
    requests = [request for request in _coded(game, code) if subject is None or subject in request.subjects]
    seat = actor.acting_person(game, requests[0].awaited[0] if requests else game.signer_at(game.position))
    actor.require_joined(game)
    requests = [request for request in requests if seat in request.awaited]
    if not requests:
        raise OrbisError(
            "no-request",
            Message("Nothing waits for the consent of {name}.", name=game.seats[seat].name),
            remedy=Remedy("See: {command}", command=Command("show", actor.file)),
        )
    if code is None:
        _require_no_choice(game, actor, seat, requests)
    return agreed_to(game, actor, seat, min(requests, key=lambda request: len(request.missing)))


def _coded(game: Game, code: str | None) -> list[PendingRequest]:
    if code is None:
        return list(game.waiting)
    digits = re.sub(r"[\W_]", "", folded(code))
    if found := [request for request in game.waiting if request.code.replace("-", "") == digits]:
        return found
    cause = Message("No waiting request has the code '{code}', so nothing was signed.", code=excerpt(code))
    remedy = Remedy(
        "Check all 16 characters. If they are right, "
        "this copy lacks the real request: ask for the save again."
    )
    raise OrbisError("no-request", cause, remedy=remedy)


def agreed_to(game: Game, actor: Actor, seat: int, request: PendingRequest) -> Change:
    if request.kind == "handover":
        require_time_up(game, request.subjects, actor)
    name = game.seats[seat].name
    keys = None if request.missing else keys_to_grant(game, request, actor.held)
    keys = keys or actor.keys_for(game, seat)
    facts = [f.WillAgree(game, request, name), f.Agreed(game, request, name), f.ToPassOn()]
    return Change(_with_consent(game, request, name, actor.now, keys), facts)


def _with_consent(game: Game, request: PendingRequest, name: str, now: str, keys: Keys | None) -> Game:
    if request.missing:
        game = with_requests(game, [with_consent(game, request.record, name, keys)])
        request = next(each for each in game.waiting if each.id == request.id)
    return game if request.missing else with_grant_of(game, request, now, keys)


def _require_no_choice(game: Game, actor: Actor, seat: int, requests: list[PendingRequest]) -> None:
    name = game.seats[seat].name
    if len({request.subjects for request in requests}) > 1:
        steps = [
            Remedy(
                "{request} To agree: {command}",
                request=request_with_code(game, each),
                command=agree_command(each, actor.file, name),
            )
            for each in requests
            if not is_disputed(game, each)
        ]
        cause = Message(
            "Several requests wait for {name}. Say which, with --seat NAME or --code CODE.", name=name
        )
        raise OrbisError("usage", cause, remedy=steps)
    if any(is_disputed(game, request) for request in requests):
        names = Names(game.names(requests[0].subjects))
        cause = Message(
            "There are rival requests about the seat of {names}, and one may be a forgery.", names=names
        )
        # The codes are not offered here, or the choice would be a guess.
        with_code = Command("agree", actor.file, "--as", name, "--code", Term("placeholder", "CODE"))
        remedy = Remedy(
            "Ask {names} by another channel which code is right, then: {command}",
            names=names,
            command=with_code,
        )
        raise OrbisError("usage", cause, remedy=remedy)
