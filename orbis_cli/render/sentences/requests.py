"""Requests for a new key or a handover, told in words."""

from collections.abc import Sequence

from orbis_cli.messages import Message, Names, Plural, Term, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game, PendingRequest, as_waiting, code_of, id_of
from orbis_cli.record.save import Request


def request_told(asker: str, absent: Sequence[str]) -> Words:
    """With nobody absent it is for a new key, and anyone at all may have made it."""
    if not absent:
        return Message("Someone asked for a new key for the seat of {name}", name=asker)
    return Plural(
        "{player} asked to have a bot take over the seat of {names}",
        "{player} asked to have bots take over the seats of {names}",
        len(absent),
        player=asker,
        names=Names(absent),
    )


def record_told(game: Game, request: Request) -> Words:
    return _with_code(request_told(request.player, request.seats), code_of(id_of(game, request)))


def request_with_code(game: Game, request: PendingRequest) -> Words:
    absent = game.names(request.subjects) if request.kind == "handover" else []
    told = _with_code(request_told(game.seats[request.asker].name, absent), request.code)
    hosting = hosting_of(game, request.asker, request.new_key) if request.new_key else None
    if hosting:
        return Message("{request}, so that {host} can host it.", request=told, host=hosting.host)
    return Message("{request}.", request=told)


def compare_codes(game: Game, request: PendingRequest) -> Words | None:
    """A handover is signed by whoever asks, so only a new key is in doubt."""
    if request.kind != "rekey":
        return None
    name = game.seats[request.asker].name
    return Message("Have {name} tell you the code by another channel, such as a call.", name=name)


def request_as_news(game: Game, request: Request) -> Words:
    told = record_told(game, request)
    if as_waiting(game, request) and not game.over:
        return Message("{request}.", request=told)
    return Message("{request}. That has lapsed, as the game has gone on since.", request=told)


def request_in_log(game: Game, request: Request) -> Words:
    if as_waiting(game, request) and not game.over:
        return Term("log", "{request} [waiting]", request=record_told(game, request))
    return Term("log", "{request} [lapsed]", request=record_told(game, request))


def _with_code(told: Words, code: str) -> Words:
    return Term("request", "{request} (code {code})", request=told, code=code)
