"""A pace, a date or a language, as someone has typed it."""

import re
from contextlib import suppress
from datetime import date, timedelta

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Either, Message, Remedy, Sentences
from orbis_cli.messages.language import language_named, languages
from orbis_cli.text import excerpt, folded

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_PACE = 365 * DAY
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": 7 * DAY}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def read_pace(text: str) -> int:
    """In seconds."""
    if typed := re.fullmatch(r"([0-9]{1,6}) ?([a-z]+)", folded(text).strip()):
        for unit, seconds in _UNITS.items():
            if unit.startswith(typed[2]) and 0 < int(typed[1]) * seconds <= LONGEST_PACE:
                return int(typed[1]) * seconds
    cause = Message("'{text}' is no time for a turn, from a minute to a year.", text=excerpt(text))
    raise OrbisError("usage", cause, remedy=Remedy("For example: --pace 3d, --pace 12h or --pace 1w"))


def read_date(text: str, today: date) -> date:
    """The name of a weekday, or a Korean date with no year, is the next such day."""
    word = folded(text).strip()
    if word in ("today", "tomorrow"):
        return today + timedelta(days=word == "tomorrow")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(word) >= 3 and weekday.startswith(word):
            return today + timedelta(days=(number - today.weekday() - 1) % 7 + 1)
    with suppress(ValueError):
        if in_korean := re.fullmatch(korean.MONTH_AND_DAY, word):
            month, number = map(int, in_korean.groups())
            return date(today.year + ((month, number) < (today.month, today.day)), month, number)
        if today <= (day := date.fromisoformat(word)) and day.year < 9000:
            return day
    cause = Message("'{text}' is no date from today on.", text=excerpt(text))
    remedy = Remedy("Give a weekday, or a date such as {date}.", date=str(today + timedelta(days=7)))
    raise OrbisError("usage", cause, remedy=remedy)


def read_language(text: str) -> str:
    if language := language_named(text):
        return language
    cause = Message("Orbis does not speak '{text}'.", text=excerpt(text))
    choices = Message("The language can be {languages}.", languages=Either(languages()))
    raise OrbisError("usage", Sentences(cause, choices))
