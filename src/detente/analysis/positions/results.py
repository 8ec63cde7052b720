"""What the model of sentiment and positions finds. A month is its first day."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from detente.analysis.observations import Dyad
from detente.records import MOST_SENTIMENT


class Estimate(NamedTuple):
    """The sentiment of a pair in a month in which passages name it."""

    sentiment: float
    """From -5 to 5."""
    uncertainty: float
    """The posterior standard deviation, on the same scale."""
    passages: int


class Intercepts(NamedTuple):
    """What an actor adds to the sentiment of any pair, wherever the two stand."""

    giving: float
    """As the source."""
    receiving: float
    """As the target."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Positions:
    mean: float
    """The sentiment between two actors of whom nothing is known."""
    intercepts: dict[str, Intercepts]
    places: dict[str, dict[datetime.date, tuple[float, float]]]
    """Each actor's position in the months in which it is named, earliest first."""
    pairs: dict[tuple[Dyad, datetime.date], Estimate]
    """Both ways together, keyed by `Observation.pair`."""
    directed: dict[tuple[Dyad, datetime.date], Estimate]
    """One way, keyed by source and target."""
    inferred: dict[tuple[Dyad, datetime.date], float]
    """For pairs that no passage names, so never to be mixed with `pairs`."""

    def expected(self, source: str, target: str, month: datetime.date) -> float:
        """The sentiment of one actor on another from their intercepts and positions alone."""
        unknown = Intercepts(0.0, 0.0)
        (x, y), (other_x, other_y) = self.place(source, month), self.place(target, month)
        sentiment = (
            self.mean
            + self.intercepts.get(source, unknown).giving
            + self.intercepts.get(target, unknown).receiving
            + x * other_x
            + y * other_y
        )
        return max(-MOST_SENTIMENT, min(MOST_SENTIMENT, sentiment))

    def place(self, actor: str, month: datetime.date) -> tuple[float, float]:
        """Its position in the nearest month that names it, or the origin if none does."""
        path = self.places.get(actor, {month: (0.0, 0.0)})
        return path.get(month) or path[min(path, key=lambda named: abs(named - month))]
