import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.errors import InputError
from detente.news.dates import AmbiguousDateError, parse_date


@pytest.mark.parametrize(
    "value",
    [
        "2019-03-09T23:30:00-05:00",
        "2019-03-09 00:10:00+09:00",
        "2019/3/9",
        "20190309T101500Z",
        "Sat, 09 Mar 2019 23:30:00 EST",
        "March 9th, 2019",
        "9 Mar 2019 10:30:15",
        "09-Mar-19",
        "sábado, 9 de março de 2019 às 10h30",
        "1552125600",
        "1552125600000",
        "43533",
    ],
)
def test_spellings_of_one_day(value):
    assert parse_date(value) == datetime.date(2019, 3, 9)


@pytest.mark.parametrize(
    "value", ["2019", "March 2019", "9 March", "2019-02-30", "5909-01-01", "01 02 2019", "soon"]
)
def test_what_is_not_a_whole_likely_date_is_refused(value):
    with pytest.raises(InputError, match=value):
        parse_date(value)


@pytest.mark.parametrize("value", ["01/02/2019", "1.2.19", "10:30 01-02-2019", "Fri 1/2/2019 9:00"])
def test_an_unclear_order_is_not_guessed(value):
    with pytest.raises(AmbiguousDateError):
        parse_date(value)


@pytest.mark.parametrize("value", ["N/A", "NaT", "-", "null"])
def test_a_placeholder_is_no_date(value):
    assert parse_date(value) is None


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31)))
def test_every_day_is_read_back(day):
    assert parse_date(f"{day:%d/%m/%Y}", "dmy") == parse_date(f"{day:%m/%d/%Y}", "mdy") == day
    assert parse_date(f"{day:%d %B %Y}") == day
