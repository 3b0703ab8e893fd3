"""A pace, a date or a language, as someone has typed it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from orbis_cli import korean
from orbis_cli.errors import OrbisError
from orbis_cli.limits import DAYS_AWAY
from orbis_cli.messages import Either, Message, Remedy, Sentences
from orbis_cli.messages.language import language_named, languages
from orbis_cli.text import excerpt, folded

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_PACE = 365 * DAY
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": 7 * DAY}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_AROUND_A_DATE = (
    r"\b(?:until|till|next|this|the|of|in|for|on)\b|(?<=[0-9])(?:st|nd|rd|th)\b|" + korean.AROUND_A_DATE
)
_DAY, _MONTH, _YEAR = "(?P<day>[0-9]{1,2})", r"(?P<month>[0-9]{1,2}|[a-z]+)", "(?P<year>[0-9]{4}|[0-9]{2})"
_GAP = "(?:[-./] ?| )"
_DATE_FORMS = (
    f"(?P<year>[0-9]{{4}}){_GAP}?{_MONTH}{_GAP}?(?P<day>(?<![0-9])[0-9]|[0-9]{{2}})",
    f"{_DAY}{_GAP}{_MONTH}(?:{_GAP}{_YEAR})?",
    f"{_MONTH}{_GAP}{_DAY}(?:{_GAP}{_YEAR})?",
    korean.MONTH_AND_DAY,
)


def read_pace(text: str) -> int:
    """In seconds."""
    if typed := re.fullmatch(r"([0-9]{1,6}) ?([a-z]+)", folded(text).strip()):
        for unit, seconds in _UNITS.items():
            if unit.startswith(typed[2]) and 0 < int(typed[1]) * seconds <= LONGEST_PACE:
                return int(typed[1]) * seconds
    cause = Message("'{text}' is no time for a turn, from a minute to a year.", text=excerpt(text))
    raise OrbisError("usage", cause, remedy=Remedy("For example: --pace 3d, --pace 12h or --pace 1w"))


def read_date(text: str, today: date) -> date:
    """A weekday, or a date with no year, is the next such day."""
    words = _date_words(text)
    if words in ("today", "tomorrow"):
        return today + timedelta(days=words == "tomorrow")
    if weekday := _number_of(words, _WEEKDAYS):
        return today + timedelta(days=(weekday - today.weekday() - 2) % 7 + 1)
    if span := re.fullmatch(r"([0-9]{1,3}) ?(?:(days?|일)|weeks?|주일?)", words):
        return today + timedelta(days=int(span[1]) * (1 if span[2] else 7))
    days = sorted({day for day in _days_meant(words, today) if today <= day and day.year < 9000})
    # 3/4 is read either way, but nobody is away for so long as the later one.
    if len(days) == 1 or (days and (days[0] - today).days <= DAYS_AWAY < (days[1] - today).days):
        return days[0]
    if days:
        cause = Message("'{text}' can be {dates}.", text=excerpt(text), dates=Either(map(str, days)))
        raise OrbisError("usage", cause, remedy=Remedy("Give one of those."))
    cause = Message("'{text}' is no date from today on.", text=excerpt(text))
    remedy = Remedy("Give a weekday, or a date such as {date}.", date=str(today + timedelta(days=7)))
    raise OrbisError("usage", cause, remedy=remedy)


def is_like_a_date(text: str) -> bool:
    words = _date_words(text)
    is_named = words in ("today", "tomorrow") or _number_of(words, _WEEKDAYS)
    return bool(is_named or (re.search("[0-9]", words) and len(words.split()) <= 3))


def _date_words(text: str) -> str:
    words = re.sub(
        _AROUND_A_DATE, " ", re.sub(r"(?<=[0-9]) (?=[년월일주]\b|일까지)", "", folded(text)).replace(",", " ")
    )
    words = " ".join(re.sub(r"\ba (?=week|day)", "1 ", words).split()).rstrip(".")
    first, _, rest = words.partition(" ")
    return rest if rest and _number_of(first, _WEEKDAYS) else korean.DAYS.get(words, words)


def _number_of(word: str, names: Sequence[str]) -> int:
    """From 1, or 0 for none. Three letters are enough."""
    short = word.rstrip(".")
    return next((n for n, name in enumerate(names, 1) if len(short) >= 3 and name.startswith(short)), 0)


def _days_meant(words: str, today: date) -> Iterator[date]:
    for form in _DATE_FORMS:
        if found := re.fullmatch(form, words):
            month = int(found["month"]) if found["month"].isdigit() else _number_of(found["month"], _MONTHS)
            day = int(found["day"])
            year = int(found["year"] or today.year + ((month, day) < (today.month, today.day)))
            with suppress(ValueError):
                yield date(year + 2000 * (year < 100), month, day)


def read_language(text: str) -> str:
    if language := language_named(text):
        return language
    cause = Message("Orbis does not speak '{text}'.", text=excerpt(text))
    choices = Message("The language can be {languages}.", languages=Either(languages()))
    raise OrbisError("usage", Sentences(cause, choices))
