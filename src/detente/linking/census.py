"""How often each actor is named in full in the corpus, month by month."""

import datetime
import math
from collections import defaultdict
from collections.abc import Iterable

_FADE_MONTHS = 8
# A story is often captured a year or two after it ran.
_CAPTURE_FADE_MONTHS = 18
# What a sighting at any distance, or with no date, still counts for.
_LASTING_SHARE = 0.08
_SMALL_CORPUS = 600
_EVERYONE = ""


def month_of(date: datetime.date | None) -> int | None:
    return None if date is None else date.year * 12 + date.month - 1


class Census:
    """Sightings by subject: a QID, or a surname that was seen on a stranger or on a place."""

    def __init__(self, sightings: Iterable[tuple[str, datetime.date | None, int]] = ()) -> None:
        self._counts: dict[str, dict[int | None, int]] = defaultdict(dict)
        for subject, date, count in sightings:
            month = month_of(date)
            for counts in (self._counts[subject], self._counts[_EVERYONE]):
                counts[month] = counts.get(month, 0) + count
        self._sizes: dict[int | None, float] = {}

    def size(self, month: int | None) -> float:
        """How many times larger than a small corpus this one is near `month`; at least one."""
        if month not in self._sizes:
            self._sizes[month] = max(1, self.near(_EVERYONE, month) / _SMALL_CORPUS)
        return self._sizes[month]

    def near(self, subject: str, month: int | None, *, is_capture: bool = False) -> float:
        """The subject's sightings, each weighted by how close to `month` it is."""
        counts = self._counts.get(subject, {})
        if month is None:
            return sum(counts.values())
        fade_before = _CAPTURE_FADE_MONTHS if is_capture else _FADE_MONTHS

        def closeness(seen: int | None) -> float:
            if seen is None:
                return _LASTING_SHARE
            fade = fade_before if seen < month else _FADE_MONTHS
            return _LASTING_SHARE + math.exp(-abs(month - seen) / fade)

        # fsum is exact, so the order in which sightings came cannot tip a decision.
        return math.fsum(count * closeness(seen) for seen, count in counts.items())
