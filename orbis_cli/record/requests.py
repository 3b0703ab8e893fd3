"""Requests for a new key or a handover. They stand beside the log, so that two at once make no fork."""

from collections.abc import Iterable

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game, id_of, is_anchored
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import Consent, GrantEntry, Request
from orbis_cli.record.signed import has_right_signature, known_signers, signer_of, with_signature


def new_request(game: Game, asker: int, absent: Iterable[int], now: str, keys: Keys | None) -> Request:
    """A request to hand the `absent` seats to bots or, if there are none, to give the asker's seat `keys`."""
    name, seats = game.seats[asker].name, game.names(sorted(absent))
    earlier = [
        each.number for each in game.requests if each.player == name and each.after == len(game.events)
    ]
    request = Request(
        kind="handover" if seats else "rekey",
        player=name,
        seats=seats,
        time=now,
        after=len(game.events),
        head=game.head,
        number=min(max(earlier, default=0) + 1, limits.REQUEST_NUMBER),
        chain=keys.link(0) if keys and not seats else None,
    )
    return with_signature(game, request, keys)


def with_consent(game: Game, request: Request, name: str, keys: Keys | None) -> Request:
    consent, request_id = Consent(player=name), id_of(game, request)
    if keys:
        consent = Consent(player=name, key=keys.public, value=keys.consent_value(request_id))
        consent = consent.model_copy(update={"signature": keys.sign(_consent_message(request_id, consent))})
    return request.model_copy(update={"consents": [*request.consents, consent]})


def with_requests(game: Game, more: Iterable[Request]) -> Game:
    """The game with these as well. Any order of adding them gives the same set."""
    more = list(more)
    if not more:
        return game
    granted = {id_of(game, entry.request) for entry in game.log if isinstance(entry, GrantEntry)}
    found: dict[str, Request] = {}
    for request in more:
        check_request(game, request)
    for request in (*game.requests, *more):
        if (request_id := id_of(game, request)) not in granted:
            found[request_id] = _merged(game, found.get(request_id, request), request)
    # The newest few are kept, so that no heap of a stranger's requests shuts out that of the seat's owner.
    ranked = sorted(
        found.items(), key=lambda pair: (is_anchored(game, pair[1]), pair[1].after, pair[1].number, pair[0])
    )
    kept: list[Request] = []
    for _, request in reversed(ranked):
        if (
            sum((each.kind, each.player) == (request.kind, request.player) for each in kept)
            < limits.REQUESTS_A_SEAT
        ):
            kept.insert(0, request)
    return game._replace(requests=tuple(kept))


def requests_that_fit(game: Game, requests: Iterable[Request]) -> list[Request]:
    """Those from another side of a fork, without whatever was signed with keys that this side lacks."""
    known, fitting = known_signers(game), []
    for request in requests:
        if request.kind == "rekey" or signer_of(request) in known:
            consents = [each for each in request.consents if signer_of(each) in known]
            fitting.append(request.model_copy(update={"consents": consents}))
    return [] if game.unjoined else fitting


def check_request(game: Game, request: Request) -> None:
    names = [seat.name for seat in game.seats]
    concerned = [request.player, *request.seats]
    is_rekey = request.kind == "rekey"
    well_formed = (
        set(concerned) <= set(names)
        and len(set(concerned)) == len(concerned)
        and bool(request.seats) != is_rekey
        and (request.chain is not None) == is_rekey
        and (game.draws.needs_keys or not is_rekey)
        and not game.unjoined
    )
    if not well_formed or any(each.player not in set(names) - set(concerned) for each in request.consents):
        fault = Message("The request of {name} does not belong in this game.", name=request.player)
        raise OrbisError("altered", fault)
    request_id, known = id_of(game, request), known_signers(game)
    if not has_right_signature(game, request, request_id) or not (is_rekey or signer_of(request) in known):
        fault = Message("The request of {name} has a missing or wrong signature.", name=request.player)
        raise OrbisError("bad-signature", fault)
    for consent in request.consents:
        is_sound = has_right_signature(game, consent, _consent_message(request_id, consent))
        if not is_sound or signer_of(consent) not in known or bool(consent.value) != game.draws.needs_keys:
            fault = Message("The consent of {name} has a missing or wrong signature.", name=consent.player)
            raise OrbisError("bad-signature", fault)


def _merged(game: Game, one: Request, other: Request) -> Request:
    """Two copies of one request as one. Of a person's consents, that with their latest key is kept."""
    consents = []
    for seat, keys in zip(game.seats, game.keys_ever(), strict=True):
        theirs = [each for each in (*one.consents, *other.consents) if each.player == seat.name]
        theirs.sort(
            key=lambda each: (keys.index(each.key) if each.key else 0, each.value or "", each.signature)
        )
        consents += theirs[-1:]
    return one.model_copy(update={"consents": consents, "signature": max(one.signature, other.signature)})


def _consent_message(request_id: str, consent: Consent) -> str:
    # The label is part of stored signatures.
    return digest("assent", request_id, consent.player, consent.key, consent.value)
