"""What the event model finds. A class is known by its index in `EventClasses.classes`."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detente.analysis.observations import Dyad


class TopPath(NamedTuple):
    path: str
    """As a reader would say it, with the source before and the receiver after: "meet with"."""
    probability: float
    """Of the path, given the class."""


@dataclass(frozen=True, slots=True, kw_only=True)
class EventClass:
    lang: str
    """Each language has classes of its own, since the two share no path."""
    paths: tuple[TopPath, ...]
    """The most probable first."""
    share: float
    """Of the events in its language."""


@dataclass(frozen=True, slots=True, kw_only=True)
class EventMonth:
    """What one actor did to another in one month."""

    mix: NDArray[np.float32]
    """A share for each class, summing to 1; those of another language's classes are 0."""
    count: int
    """How many events there were."""

    @property
    def leading(self) -> int:
        return int(self.mix.argmax())


@dataclass(frozen=True, slots=True, kw_only=True)
class EventClasses:
    classes: tuple[EventClass, ...]
    """By language, then largest first."""
    months: Mapping[tuple[Dyad, datetime.date], EventMonth]
    """By (source, receiver) and month, in the pair's main language. Only months with events."""
    passages: Mapping[tuple[str, Dyad], int]
    """The most probable class of each event, by passage and (source, receiver)."""
