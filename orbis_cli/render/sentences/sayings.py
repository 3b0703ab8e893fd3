"""What players have said, and when a turn is due, in sentences."""

from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.record.pace import due
from orbis_cli.record.save import Saying
from orbis_cli.record.sight import Sight
from orbis_cli.record.signed import has_present_key

_MOST_RECENT = 6


def saying_told(game: Game, saying: Saying) -> Words:
    said = _said(saying)
    if not has_present_key(game, saying):
        return Message("Signed with a replaced key, so it does not count: {saying}", saying=said)
    return Message("Written for them by {name}: {saying}", name=saying.by, saying=said) if saying.by else said


def _said(saying: Saying) -> Words:
    if saying.away is None:
        return Message("{name} says: {text}", name=saying.player, text=saying.text)
    if saying.away <= saying.time[:10]:
        if saying.text is None:
            return Message("{name} is back.", name=saying.player)
        return Message("{name} is back, and says: {text}", name=saying.player, text=saying.text)
    if saying.text is None:
        return Message("{name} is away until {date}.", name=saying.player, date=saying.away)
    return Message(
        "{name} is away until {date}, and says: {text}",
        name=saying.player,
        date=saying.away,
        text=saying.text,
    )


def sayings_of_late(game: Game) -> list[Saying]:
    """Those of the last round, so that each player meets them, and absences that have not been played out."""
    recent = [
        saying
        for saying in game.sayings
        if saying.after + len(game.seats) >= len(game.events) or (saying.away or "") > game.last_time[:10]
    ]
    return recent[-_MOST_RECENT:]


def recent_sayings(game: Game) -> list[Words]:
    return [saying_told(game, saying) for saying in sayings_of_late(game)]


def new_sayings(before: Game, after: Game) -> list[Saying]:
    return [saying for saying in after.sayings if saying not in before.sayings]


def moment(time: str) -> Words:
    return Term("moment", "{date} {time} UTC", date=time[:10], time=time[11:16])


def due_told(sight: Sight) -> Words | None:
    time = due(sight.game) if sight.current else None
    return Message("Due by {time}.", time=moment(time)) if time else None
