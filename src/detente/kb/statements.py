"""One fact about an entity, and the kinds of value that it can have."""

import builtins
import datetime
from calendar import monthrange
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum

GREGORIAN = "Q1985727"
JULIAN = "Q1985786"
YEAR, MONTH, DAY = 9, 10, 11

START_TIME = "P580"
END_TIME = "P582"


class Item(str):
    """The id of another entity, such as "Q45"."""

    __slots__ = ()


class Image(str):
    """The name of a file on Wikimedia Commons."""

    __slots__ = ()


class Url(str):
    __slots__ = ()


class Absent(Enum):
    """Wikidata's two ways of giving no value."""

    UNKNOWN = "somevalue"
    NONE = "novalue"


@dataclass(frozen=True, slots=True)
class Text:
    """Words in one language."""

    text: str
    lang: str


@dataclass(frozen=True, slots=True)
class Quantity:
    amount: str
    """A signed decimal, such as "+42"."""
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Coordinate:
    latitude: float
    longitude: float


@dataclass(frozen=True, slots=True)
class Time:
    """A day, month, year or longer span, as Wikidata states it."""

    year: int
    """Negative before the common era, with no year zero."""
    month: int = 0
    """Zero where not given; so is `day`. Beyond `precision`, neither means anything."""
    day: int = 0
    precision: int = DAY
    calendar: str = GREGORIAN

    @property
    def earliest(self) -> datetime.date | None:
        """The first day that this may mean, or None if `datetime` has no such year."""
        return self._date(default_month=1, default_day=1)

    @property
    def latest(self) -> datetime.date | None:
        """The last day that this may mean: a term that ends "in 2011" may last to December."""
        return self._date(default_month=12, default_day=31)

    def _date(self, *, default_month: int, default_day: int) -> datetime.date | None:
        if not datetime.MINYEAR < self.year < datetime.MAXYEAR:
            return None
        month = self.month if self.month and self.precision >= MONTH else default_month
        exact = self.day > 0 and self.precision >= DAY
        if exact and self.calendar == JULIAN:
            march_year = self.year - (month < 3)
            lag = march_year // 100 - march_year // 400 - 2
            return datetime.date(self.year, month, 1) + datetime.timedelta(self.day - 1 + lag)
        day = min(self.day if exact else default_day, monthrange(self.year, month)[1])
        return datetime.date(self.year, month, day)


Value = Item | Image | Url | Time | Text | Quantity | Coordinate | Absent | str


class Rank(StrEnum):
    PREFERRED = "preferred"
    NORMAL = "normal"
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    id: str
    """Wikidata's, such as "Q76$188E6772-…"; a hash of the content where a file gives none."""
    property: str
    value: Value
    rank: Rank = Rank.NORMAL
    qualifiers: Mapping[str, tuple[Value, ...]] = field(default_factory=dict, hash=False)

    # The field called `property` hides the decorator of that name.
    @builtins.property
    def start(self) -> datetime.date | None:
        """The first day on which this may have held, where Wikidata dates it."""
        return earliest(self.qualifiers.get(START_TIME, ()))

    @builtins.property
    def end(self) -> datetime.date | None:
        """The last such day."""
        return latest(self.qualifiers.get(END_TIME, ()))

    def holds_on(self, date: datetime.date) -> bool:
        """Whether the dates allow it; an undated statement always holds."""
        return (self.start or date) <= date <= (self.end or date)


def earliest(values: Iterable[Value]) -> datetime.date | None:
    """The first day that any of the times among these values may mean."""
    days = (value.earliest for value in values if isinstance(value, Time))
    return min(filter(None, days), default=None)


def latest(values: Iterable[Value]) -> datetime.date | None:
    """The last such day."""
    days = (value.latest for value in values if isinstance(value, Time))
    return max(filter(None, days), default=None)
