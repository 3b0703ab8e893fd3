"""Consenting to a handover or a new key."""

import re

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Names, Remedy, Term
from orbis_cli.record.game import Game, PendingRequest, is_disputed
from orbis_cli.record.keys import Keys
from orbis_cli.record.requests import with_consent, with_requests
from orbis_cli.record.seat_names import seat_called
from orbis_cli.render.sentences.next_steps import agree_command
from orbis_cli.render.sentences.notices import request_with_code
from orbis_cli.saves.actions.action import Change, require_running, require_time_up
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import keys_to_grant, with_grant_of
from orbis_cli.text import excerpt, folded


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
                command=agree_command(game, each, actor.file, name),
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
