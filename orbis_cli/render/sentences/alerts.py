"""What a game has to tell someone who is not looking at it. It holds only what everyone may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Term, Words
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.pace import due_for, is_away
from orbis_cli.record.phase import Agreeing, Joining
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.sentences.notices import request_with_code
from orbis_cli.render.sentences.sayings import due_told, moment, saying_told
from orbis_cli.render.sentences.story import game_over, state_after


class Alert(NamedTuple):
    kind: Literal["turn", "due", "request", "fork", "result", "word", "news", "invitation"]
    about: str  # tells it from the game's other alerts of that kind
    words: Words

    @property
    def key(self) -> str:
        return f"{self.kind} {self.about}"


def title_of(game: Game) -> Words:
    return Term("title of an alert", "Orbis: {game}", game=game.name)


def alerts_for(game: Game, seats: Sequence[int], now: str) -> Iterator[Alert]:
    """All that the holder of these seats should know by now, whether or not they have been told."""
    for saying in game.sayings:
        if saying.player not in game.names(seats):
            about = digest("alert", saying.model_dump(exclude_defaults=True))[:16]
            yield Alert("word", about, saying_told(game, saying))
    for request in game.waiting:
        if not set(seats).isdisjoint((*request.awaited, *request.subjects)):
            yield Alert("request", request.id[:16], request_with_code(game, request))
    for seat in () if game.over else set(seats) & set(game.handed_over):
        since = max(index for index, event in enumerate(game.events) if not event.found.seats[seat].bot)
        taken = Message(
            "A bot now plays for you, {name}. You can take the seat back.", name=game.seats[seat].name
        )
        yield Alert("request", f"{seat} {game.events[since].entry.hash[:16]}", taken)
    if game.over:
        yield Alert("result", game.head[:16], Lines(_last_entry(game), game_over(public_sight(game))))
    for seat in () if isinstance(game.phase, Agreeing) else game.awaited:
        if seat in seats:
            yield from _turn_alerts(game, seat, now)


def _turn_alerts(game: Game, seat: int, now: str) -> Iterator[Alert]:
    name = game.seats[seat].name
    if isinstance(game.phase, Joining):
        yield Alert("turn", f"{seat} join", Message("The game waits for {name} to join.", name=name))
        return
    # Not the log's head, which a resignation or a new key moves in the middle of a turn.
    about = f"{seat} {game.turns[-1].entry.hash[:16] if game.turns else 'first'}"
    yours = Message("It is your turn, {name}.", name=name)
    time = due_for(game, seat)
    is_due = time is not None and time <= now and not is_away(game, seat, now)
    yield Alert(
        "turn", about, Lines(_last_entry(game), yours, None if is_due else due_told(public_sight(game)))
    )
    if time and is_due:
        yield Alert(
            "due", about, Message("Your turn was due by {time}, {name}.", time=moment(time), name=name)
        )


def news_alert(game: Game) -> Alert:
    """After an undo, and for a machine with no seat, where any turn may be the player's cue."""
    return Alert("news", game.head[:16], Lines(_last_entry(game), state_after(public_sight(game))))


def fork_alert(number: int) -> Alert:
    see = Remedy(
        "Two copies of the game disagree, and one must be chosen. See: {command}", command=Command("status")
    )
    return Alert("fork", str(number), see)


def invitation_alert(game: Game) -> Alert:
    take = Command("fetch", "--accept", game.id[:8])
    return Alert(
        "invitation", "", Remedy("You are invited to this game. To take it: {command}", command=take)
    )


def announcement(game: Game) -> Alert:
    """For the whole table."""
    said = [saying_told(game, saying) for saying in game.sayings[-1:] if saying.after == len(game.events)]
    asked = [request_with_code(game, request) for request in game.waiting]
    sight = public_sight(game)
    latest = Lines(*said) if said else _last_entry(game)
    return Alert("news", game.hash[:16], Lines(latest, *asked, state_after(sight), due_told(sight)))


def _last_entry(game: Game) -> Words | None:
    return told(game.events[-1]) if game.events else None


class Given(NamedTuple):
    game_id: str
    game_name: str
    alert: Alert


@dataclass
class Round:
    """What one round of watching came to."""

    given: list[Given] = field(default_factory=list)
    errors: list[OrbisError] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)  # only those that the last round did not have
