"""Which requests for a new key or a handover still wait, and for whom."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from orbis_cli.record.digest import digest
from orbis_cli.record.save import Consent, GrantEntry, RekeyEntry, Request

if TYPE_CHECKING:
    from orbis_cli.record.game import Game


class PendingRequest(NamedTuple):
    id: str
    kind: Literal["handover", "rekey"]
    asker: int
    subjects: tuple[int, ...]
    new_key: str | None
    missing: tuple[int, ...]  # whose consent it lacks; with nobody here, it only has to be entered
    record: Request

    @property
    def code(self) -> str:
        return code_of(self.id)

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.missing or (self.asker,)

    def rivals(self, other: "PendingRequest") -> bool:
        """Two requests that want different things of one seat."""
        same_effect = (self.kind, self.new_key) == (other.kind, other.new_key)
        return not same_effect and not set(self.subjects).isdisjoint(other.subjects)


def code_of(request_id: str) -> str:
    """64 bits, since a forger may try keys until a shorter code matches the one that is read out."""
    return "-".join(request_id[start : start + 4] for start in range(0, 16, 4))


def id_of(game: "Game", request: Request) -> str:
    content = request.model_dump(exclude_defaults=True, exclude={"signature", "consents"})
    return digest("request", game.root, content)


def waiting_in(game: "Game") -> tuple[PendingRequest, ...]:
    """The oldest first."""
    if not game.requests or game.over:
        return ()
    return tuple(filter(None, (as_waiting(game, request) for request in game.requests)))


def as_waiting(game: "Game", request: Request) -> PendingRequest | None:
    """None if it has lapsed."""
    asker, subjects = seats_in(game, request)
    if not is_anchored(game, request) or _has_lapsed(game, request, asker, subjects):
        return None
    needed = [seat for seat in game.people if seat not in (asker, *subjects)]
    if request.kind == "rekey" and not needed:
        return None
    agreed = {consent.player for consent in counted_consents(game, request)}
    missing = tuple(seat for seat in needed if game.seats[seat].name not in agreed)
    new_key = request.key if request.kind == "rekey" else None
    return PendingRequest(id_of(game, request), request.kind, asker, subjects, new_key, missing, request)


def seats_in(game: "Game", request: Request) -> tuple[int, tuple[int, ...]]:
    """Who asks, and about whose seats."""
    names = [seat.name for seat in game.seats]
    return names.index(request.player), tuple(map(names.index, request.seats or [request.player]))


def counted_consents(game: "Game", request: Request) -> list[Consent]:
    """Those of people who are still there, and still have the key that they agreed with."""
    keys = {seat.name: seat.key or None for seat in game.seats if not seat.bot}
    return [consent for consent in request.consents if keys.get(consent.player, "") == consent.key]


def is_anchored(game: "Game", request: Request) -> bool:
    """Whether it was made on this history, and not on another side of a fork."""
    events = game.events
    if request.after > len(events):
        return False
    return request.head == (game.head if request.after == len(events) else events[request.after].found.head)


def _has_lapsed(game: "Game", request: Request, asker: int, subjects: tuple[int, ...]) -> bool:
    since = game.events[request.after :]
    # Whoever acts with their own key is neither absent nor locked out.
    if any(
        event.author in subjects and not isinstance(event.entry, GrantEntry | RekeyEntry) for event in since
    ):
        return True
    for seats in (*(event.found.seats for event in since), game.seats):
        if any(seats[seat] != game.seats[seat] or seats[seat].bot for seat in (asker, *subjects)):
            return True
    if request.kind == "rekey":
        return any(request.key in keys for keys in game.keys_ever())
    return request.key != (game.seats[asker].key or None)


def is_disputed(game: "Game", request: PendingRequest) -> bool:
    return any(request.rivals(other) for other in waiting_in(game))
