from datetime import date

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.notation.values import read_date

TODAY = date(2026, 12, 31)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-01-10", "20270110", "2027. 1. 10.", "10.1.2027", "1/10", "10/1/27", "in 10 days"),
        *("Jan 10", "10 January", "Sunday, January 10th, 2027", "the 10th of Jan.", "1월 10일(일)까지"),
        *("2027년 1월 10일", "10일 동안"),
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert read_date(text, TODAY) == date(2027, 1, 10)


@pytest.mark.parametrize("text", ["next Thursday", "thu", "a week", "다음 주 목요일"])
def test_a_weekday_is_the_next_such_day(text):
    assert read_date(text, TODAY) == date(2027, 1, 7)


@pytest.mark.parametrize("text", ["3/4", "Feb 30", "2026-01-01", "soon"])
def test_what_is_no_one_day_from_today_on_is_refused(text):
    with pytest.raises(OrbisError):
        read_date(text, TODAY)
