"""Dates as files spell them, in English and Portuguese."""

import datetime
import re
from functools import lru_cache
from typing import Literal

from dateutil import parser

from detente.errors import InputError
from detente.text import name_key

DateOrder = Literal["dmy", "mdy"]

YEARS = range(1800, 2100)

_NUMERIC = re.compile(r"(?:\d\d?:[\d:]+)?\D*(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)(?!\d)")
_DAY_AND_TIME = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]|$)|((?:18|19|20)\d{6})(?:T?\d{6}Z?)?$")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_NO_DATE = {"", "n a", "na", "nan", "nat", "none", "null", "unknown", "s d"}


class AmbiguousDateError(InputError):
    """A date such as 01/02/2024 was met before anything told which number is the day."""


_PORTUGUESE_MONTHS = """janeiro fevereiro março abril maio junho julho agosto setembro outubro
    novembro dezembro"""
_PORTUGUESE_FILLERS = """de às º segunda terça quarta quinta sexta feira sábado domingo
    seg ter qua qui sex sáb dom"""


class _Words(parser.parserinfo):
    """The English that dateutil knows, and Portuguese."""

    def __init__(self) -> None:
        months = zip(self.MONTHS, _PORTUGUESE_MONTHS.split(), strict=True)
        self.MONTHS = [(*english, name, name[:3]) for english, name in months]  # type: ignore[misc]
        self.JUMP = [*self.JUMP, *_PORTUGUESE_FILLERS.split()]
        super().__init__()


@lru_cache(maxsize=16_384)
def parse_date(value: str, order: DateOrder | None = None) -> datetime.date | None:
    """The day as written, in the writer's time zone; None for "N/A" and the like."""
    try:
        day = _parse(value.strip(), order)
    except (ValueError, OverflowError):
        if name_key(value) in _NO_DATE:
            return None
        raise InputError(f"{value[:40]!r} is not a whole date; write it as 2024-01-31") from None
    if day.year not in YEARS:
        raise InputError(f"{value[:40]!r} is not in the years {YEARS[0]} to {YEARS[-1]}")
    return day


def order_shown_by(value: str) -> DateOrder | None:
    """The only order in which a date such as 31/01/2024 can be read, if there is just one."""
    if match := _NUMERIC.match(value):
        first, second = int(match[1]), int(match[2])
        if second <= 12 < first <= 31:
            return "dmy"
        if first <= 12 < second <= 31:
            return "mdy"
    return None


def _parse(value: str, order: DateOrder | None) -> datetime.date:
    if match := _DAY_AND_TIME.match(value):
        return datetime.date.fromisoformat(match[1] or match[2])
    if match := _UNIX_TIME.fullmatch(value):
        return datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC).date()
    if match := _SPREADSHEET_DAY.fullmatch(value):
        return datetime.date(1899, 12, 30) + datetime.timedelta(days=int(match[1]))
    if match := _NUMERIC.match(value):
        first, second, year = map(int, match.groups())
        order = order or order_shown_by(value)
        if order is None and first != second and max(first, second) <= 12:
            raise AmbiguousDateError(f"{value[:40]!r} may have the day or the month first")
        day, month = (first, second) if order == "dmy" else (second, first)
        if year < 100:
            year += 1900 if year >= 69 else 2000  # As POSIX has it.
        return datetime.date(year, month, day)
    # dateutil guesses what is missing or unclear, so it is asked twice, with other guesses.
    guesses = [
        (datetime.datetime(2000, 1, 1), False),
        (datetime.datetime(2004, 3, 3), not value[:4].isdigit()),
    ]
    one, other = (
        parser.parse(value, _Words(), default=default, dayfirst=day_first, ignoretz=True).date()
        for default, day_first in guesses
    )
    if one != other:
        raise ValueError(value)
    return one
