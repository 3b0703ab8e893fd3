"""When a turn is due. It follows from the times in the save, and no clock is read."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from orbis_cli import limits
from orbis_cli.record.game import Game
from orbis_cli.record.signed import has_present_key

MOST_AWAY = timedelta(days=limits.DAYS_AWAY)


class Absence(NamedTuple):
    start: datetime
    end: datetime


def absences(game: Game, seat: int) -> list[Absence]:
    """Each lasts until its date begins in UTC, or until the player gives another date."""
    own = [each for each in game.sayings if each.away and each.player == game.seats[seat].name]
    own = [each for each in own if has_present_key(game, each)]
    said = [datetime.fromisoformat(each.time) for each in own]
    spans = pairwise([*said, datetime.max.replace(tzinfo=UTC)])
    return [
        Absence(start, max(start, min(replaced, datetime.fromisoformat(f"{saying.away}T00:00:00Z"))))
        for saying, (start, replaced) in zip(own, spans, strict=True)
    ]


def time_away(game: Game, seat: int) -> timedelta:
    return sum((end - start for start, end in absences(game, seat)), timedelta())


def counted_absences(game: Game, seat: int) -> list[Absence]:
    """As far as the allowance goes, which two copies that cross could overdraw."""
    counted, left = [], MOST_AWAY
    for start, end in absences(game, seat):
        length = min(end - start, left)
        counted.append(Absence(start, start + length))
        left -= length
    return counted


def due_for(game: Game, seat: int) -> str | None:
    """When the seat's time is up, if the game has waited for it since the last entry."""
    if game.setup.pace is None or game.over or game.unjoined:
        return None
    began = datetime.fromisoformat(game.last_time)
    due = began + timedelta(seconds=game.setup.pace)
    for start, end in counted_absences(game, seat):
        if start <= due and end > began:
            due += end - max(start, began)
    return f"{due:%Y-%m-%dT%H:%M:%SZ}"


def due(game: Game) -> str | None:
    """For whoever is waited for. Of several, the last."""
    return max(filter(None, (due_for(game, seat) for seat in game.awaited)), default=None)


def is_away(game: Game, seat: int, now: str) -> bool:
    return any(start <= datetime.fromisoformat(now) < end for start, end in counted_absences(game, seat))
