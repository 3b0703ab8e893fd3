"""Saying something to the table, and stopping one's clock."""

from datetime import date, timedelta

from orbis_cli import facts as f
from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.notation.values import read_date
from orbis_cli.record.beside import with_sayings
from orbis_cli.record.game import Game
from orbis_cli.record.pace import MOST_AWAY, time_away
from orbis_cli.record.save import Saying
from orbis_cli.record.signed import has_present_key, with_signature
from orbis_cli.saves.actions.action import Change
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import checked_note


def say(game: Game, actor: Actor, words: str = "", away: str | None = None) -> Change:
    text = checked_note(words)
    until = None if away is None else read_date(away, date.fromisoformat(actor.now[:10]))
    if text is None and until is None:
        example = Remedy("For example: {command}", command=Command("say", actor.file, "Hello"))
        raise OrbisError("usage", Message("There is nothing to say."), remedy=example)
    seat = _speaker(game, actor)
    name = game.seats[seat].name
    if (
        sum(each.player == name and has_present_key(game, each) for each in game.sayings)
        >= limits.SAYINGS_A_SEAT
    ):
        cause = Message("A player can say {most} things in a game.", most=limits.SAYINGS_A_SEAT)
        raise OrbisError("no-room", cause, remedy=Remedy("A move can still have a note."))
    saying = Saying(
        player=name,
        time=actor.now,
        number=len(game.sayings),
        after=len(game.events),
        text=text,
        away=str(until) if until else None,
        via=actor.via,
        by=actor.acting_for(game, seat),
    )
    keys = actor.held.keys_of(game, seat) or actor.keys_for(game, seat)
    game = with_sayings(game, [with_signature(game, saying, keys)])
    if until and (excess := time_away(game, seat) - MOST_AWAY) > timedelta():
        raise _too_long_away(until - timedelta(days=excess.days + bool(excess.seconds)), actor)
    return Change(game, [f.Said(saying), f.ToPassOn()])


def _speaker(game: Game, actor: Actor) -> int:
    """Whoever has resigned, or has a bot play for them, may still talk."""
    if actor.held.secrets:
        return actor.own_seat(game)
    named = actor.named_seat(game)
    if named is None:
        return next(iter([*game.awaited, *game.people]), 0)
    return actor.acting_person(game, named) if game.setup.players[named].bot else named


def _too_long_away(latest: date, actor: Actor) -> OrbisError:
    cause = Message("A player's clock can be stopped for {most} days in a game.", most=limits.DAYS_AWAY)
    if str(latest) <= actor.now[:10]:
        return OrbisError("no-room", cause, remedy=Remedy("Those are used up. Ask the others to wait."))
    return OrbisError("no-room", cause, remedy=Remedy("The latest date is {date}.", date=str(latest)))
